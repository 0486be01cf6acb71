import { fileNameOf } from '../../../code/files/file-kinds.js'
import { contentWords } from '../../../ranking/task/task.js'
import { shortened } from '../../../util/text.js'
import type { Concept, ConceptLocation } from '../model/concepts.js'
import { describes, holdsRun, partsOfName, unscoped } from '../model/names.js'
import type { ResolvedMap } from '../model/resolved-map.js'

export const MATCH_KINDS = ['domain', 'workspace', 'flow', 'role', 'landmark', 'definition', 'file'] as const

export interface WhereMatch {
  kind: (typeof MATCH_KINDS)[number]
  /** The id, the role or the symbol; absent for a landmark and a file. */
  id?: string
  /** Of a domain its first boundary, and of a flow its first step. */
  path?: string
  line?: number
  /** The domain that holds the path. */
  domain?: string
  description?: string
}

/** How well an entry fits: by its description, by a name within the concept, by a name that holds it, or by its very name. */
export const Fit = { none: 0, described: 1, inConcept: 2, inName: 3, named: 4 } as const

const LONGEST_DESCRIPTION = 200

/** What fits a concept in the map and the markers, and the best fit. A fit by name pushes the weaker ones aside. */
export function mapMatches(
  resolvedMap: ResolvedMap,
  concepts: readonly Concept[],
  text: string,
): { matches: WhereMatch[]; fit: number } {
  const fitOf = fitterFor(text)
  const ofConcepts = concepts.flatMap((concept) => {
    const fit = fitOf(concept.names, concept.description)
    return fit === Fit.none ? [] : matchesOf(concept, fit === Fit.named).map((match) => ({ fit, match }))
  })
  const names = new Set(concepts.flatMap((concept) => concept.names))
  const ofWorkspaces = resolvedMap.workspaces
    .filter(({ id }) => !names.has(id))
    .map(({ id, path }) => ({ fit: fitOf([id, unscoped(id)]), match: at('workspace', { path }, id) }))
  const ofLandmarks = resolvedMap.domains
    .flatMap(({ landmarks }) => landmarks)
    .map((landmark) => ({
      fit: fitOf([fileNameOf(landmark.path)], landmark.description),
      match: at('landmark', landmark),
    }))
  const found = [...ofConcepts, ...ofWorkspaces, ...ofLandmarks].filter(({ fit }) => fit > Fit.none)
  const best = found.reduce<number>((most, { fit }) => Math.max(most, fit), Fit.none)
  const listed = new Set<string | undefined>()
  const isNew = ({ kind, path }: WhereMatch): boolean =>
    (kind !== 'role' && kind !== 'landmark') || listed.size < listed.add(path).size || kind === 'role'
  const matches = found
    .filter(({ fit }) => fit >= Math.min(best, Fit.inName))
    .sort((a, b) => MATCH_KINDS.indexOf(a.match.kind) - MATCH_KINDS.indexOf(b.match.kind) || b.fit - a.fit)
    .map(({ match }) => match)
  return { matches: matches.filter(isNew), fit: best }
}

function fitterFor(text: string): (names: readonly string[], description?: string) => number {
  const asked = partsOfName(contentWords(text).join(' '))
  const spellings = [partsOfName(text).join(''), asked.join('')]
  return (names, description = '') => {
    const runs = names.map(partsOfName)
    if (names.includes(text) || runs.some((run) => run.length > 0 && spellings.includes(run.join('')))) return Fit.named
    if (runs.some((run) => holdsRun(run, asked))) return Fit.inName
    if (runs.some((run) => holdsRun(asked, run) && 2 * run.length >= asked.length)) return Fit.inConcept
    // `caddytls` is one word to us.
    const isEnding = asked.length === 1 && asked[0]!.length > 2 && runs.flat().some((part) => part.endsWith(asked[0]!))
    return isEnding || describes(`${names.join(' ')}. ${description}`, asked) ? Fit.described : Fit.none
  }
}

/** A domain or a flow that is asked for by name brings its landmarks or steps along. */
function matchesOf({ kind, id, description, domain, spots }: Concept, isNamed: boolean): WhereMatch[] {
  if (kind === 'role') return spots.map((spot) => at(kind, spot, id))
  const path = domain?.boundaries[0] ?? spots[0]?.path
  return [at(kind, { path, description }, id), ...(isNamed ? spots.map((spot) => at('landmark', spot)) : [])]
}

function at(kind: WhereMatch['kind'], { path, line, description }: Partial<ConceptLocation>, id?: string): WhereMatch {
  return {
    kind,
    ...(id !== undefined && { id }),
    ...(path !== undefined && { path }),
    ...(line !== undefined && { line }),
    ...(description && { description: shortened(description, LONGEST_DESCRIPTION) }),
  }
}

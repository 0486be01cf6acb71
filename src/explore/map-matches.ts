import { fileNameOf } from '../indexing/fields.js'
import type { Atlas } from '../map/atlas.js'
import { holdsRun, partsOfName, type Concept, type Spot } from '../map/concepts.js'
import { shortened } from '../receipt/clip.js'
import { contentWords } from '../retrieval/task/task.js'

export const MATCH_KINDS = ['domain', 'workspace', 'flow', 'role', 'landmark', 'definition', 'file'] as const

export interface Match {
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

/** How a concept matches: by one of its names, by a part of one, or by its description alone. */
export const Fit = { none: 0, described: 1, partly: 2, named: 3 } as const

const LONGEST_DESCRIPTION = 200

/** What fits a concept best in the map and the markers, and how well it fits. */
export function mapMatches(
  atlas: Atlas,
  concepts: readonly Concept[],
  text: string,
): { matches: Match[]; fit: number } {
  const whole = partsOfName(text).join('')
  const asked = partsOfName(contentWords(text).join(' '))
  const fitOf = (names: readonly string[], description = ''): number => {
    const runs = names.map(partsOfName)
    if (names.includes(text) || runs.some((run) => run.length > 0 && [whole, asked.join('')].includes(run.join(''))))
      return Fit.named
    if (runs.some((run) => holdsRun(run, asked) || (holdsRun(asked, run) && 2 * run.length >= asked.length)))
      return Fit.partly
    const described = new Set([...runs.flat(), ...partsOfName(description)])
    return asked.length > 0 && asked.every((part) => described.has(part)) ? Fit.described : Fit.none
  }
  const found = [
    ...concepts
      .map((concept) => ({ fit: fitOf(concept.names, concept.description), concept }))
      .flatMap(({ fit, concept }) =>
        fit === Fit.none ? [] : matchesOf(concept, fit === Fit.named).map((match) => ({ fit, match })),
      ),
    ...atlas.workspaces
      .filter(({ id, domain }) => !concepts.some((concept) => concept.id === domain && concept.names.includes(id)))
      .map(({ id, path }) => ({
        fit: fitOf([id, id.replace(/^@[^/]+\//, '')]),
        match: { kind: 'workspace' as const, id, path },
      })),
    ...atlas.domains.flatMap(({ landmarks }) =>
      landmarks.map((landmark) => ({
        fit: fitOf([fileNameOf(landmark.path)], landmark.description),
        match: at('landmark', landmark),
      })),
    ),
  ]
  const fit = found.reduce<number>((best, each) => Math.max(best, each.fit), Fit.none)
  const matches = found
    .filter((each) => each.fit > Fit.none && each.fit === fit)
    .sort((a, b) => MATCH_KINDS.indexOf(a.match.kind) - MATCH_KINDS.indexOf(b.match.kind))
    .map(({ match }): Match => match)
  const isRepeated = ({ kind, path }: Match, position: number): boolean =>
    kind === 'landmark' &&
    matches.slice(0, position).some((other) => ['role', kind].includes(other.kind) && other.path === path)
  return { matches: matches.filter((match, position) => !isRepeated(match, position)), fit }
}

/** A domain or a flow that is asked for by name brings its landmarks or steps along. */
function matchesOf({ kind, id, description, domain, spots }: Concept, isNamed: boolean): Match[] {
  if (kind === 'role') return spots.map((spot) => at(kind, spot, id))
  const path = domain?.boundaries[0] ?? spots[0]?.path
  return [at(kind, { path, description }, id), ...(isNamed ? spots.map((spot) => at('landmark', spot)) : [])]
}

function at(kind: Match['kind'], { path, line, description }: Partial<Spot>, id?: string): Match {
  return {
    kind,
    ...(id !== undefined && { id }),
    ...(path !== undefined && { path }),
    ...(line !== undefined && { line }),
    ...(description && { description: shortened(description, LONGEST_DESCRIPTION) }),
  }
}

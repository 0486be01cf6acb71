import type { Problem } from '../../../output/problems.js'
import { errorAt } from '../../../repo/config/problems.js'
import type { Listing } from '../../../repo/files/listing.js'
import { isTooComplex, SIMPLER_GLOBS } from '../../../util/glob-limits.js'
import { holds, resolveFrom, ROOT } from '../../../util/paths.js'
import type { AuthoredMap, MapReference } from '../format/authored.js'
import type { MapWorkspace } from '../format/types.js'
import { unscoped } from '../model/names.js'
import type { ResolvedMap } from '../model/resolved-map.js'

const WORDING: Record<MapReference['kind'], [code: Problem['code'], what: string]> = {
  boundary: ['missing_boundary', 'A boundary of the domain'],
  landmark: ['missing_landmark', 'A landmark of the domain'],
  step: ['missing_step', 'A step of the flow'],
  workspace: ['missing_workspace', 'The folder of the workspace'],
}

/** A path that is gone, or that no longer holds the workspace that it did. */
export interface OutdatedReference extends MapReference {
  movedTo?: string
}

/** What git ignores is not there, so the answer is the same before and after a build, here and in CI. */
export function outdatedReferences(
  { references }: AuthoredMap,
  resolvedMap: ResolvedMap,
  listing: Listing,
): OutdatedReference[] {
  const displaced = [...displacedWorkspaces(resolvedMap)]
  return references.flatMap((reference): OutdatedReference[] => {
    const { kind, path, owner } = reference
    for (const [workspace, to] of displaced) {
      const isIts = kind === 'workspace' ? owner === workspace.id : kind === 'step' || owner === workspace.domain
      if (!isIts || workspace.path === ROOT || !holds(workspace.path, path)) continue
      const movedTo = resolveFrom(to, `.${path.slice(workspace.path.length)}`)
      if (listing.has(fixedPartOf({ kind, path: movedTo }))) return [{ ...reference, movedTo }]
    }
    const isThere = kind === 'boundary' ? resolvedMap.domainIndex.placesOf(path).length > 0 : listing.has(path)
    return isThere ? [] : [reference]
  })
}

/** The folder that a boundary's glob starts with; all of any other path. */
export function fixedPartOf({ kind, path }: Pick<MapReference, 'kind' | 'path'>): string {
  return kind === 'boundary' ? path.replace(/\/[^/]*[*?{].*/, '') : path
}

export function outdatedPathProblem(
  { placeOf }: AuthoredMap,
  { kind, path, owner, at, movedTo }: OutdatedReference,
): Problem {
  const [code, what] = WORDING[kind]
  if (kind === 'boundary' && isTooComplex(path))
    return errorAt(code, placeOf(at), `${what} ${owner} is too complex a glob: ${path}`, SIMPLER_GLOBS)
  const message = `${what} ${owner} is missing: ${path}${movedTo ? ` was moved to ${movedTo}` : ''}`
  const byHand =
    kind === 'workspace' ? 'Run `map sync` to remove it, or correct the path.' : 'Correct the path, or remove it.'
  return errorAt(code, placeOf(at), message, movedTo ? 'Run `map sync`.' : byHand)
}

/** The workspaces whose package, known by its name, is in another folder now. Their old folder may well hold another. */
function displacedWorkspaces(resolvedMap: ResolvedMap): Map<MapWorkspace, string> {
  const isNamed = (id: string, name: string): boolean => name === id || unscoped(name) === id
  const displaced = new Map<MapWorkspace, string>()
  const listed = resolvedMap.document.workspaces ?? []
  for (const workspace of listed) {
    // A package in its folder is its own, under whatever name, unless the map has that name for another workspace.
    const found = resolvedMap.manifestsAt(workspace.path)?.id
    if (found !== undefined && (isNamed(workspace.id, found) || !listed.some(({ id }) => isNamed(id, found)))) continue
    const [namesake, second] = resolvedMap.layout.workspaces.filter(({ id }) => isNamed(workspace.id, id))
    if (namesake && !second) displaced.set(workspace, namesake.path)
  }
  // A folder that the map gives to a workspace which stays is taken, and the likeness of the names is chance.
  for (let size = Infinity; displaced.size < size;) {
    size = displaced.size
    for (const [workspace, to] of displaced) {
      const holder = resolvedMap.workspaceAt(to)
      if (holder && !displaced.has(holder)) displaced.delete(workspace)
    }
  }
  return displaced
}

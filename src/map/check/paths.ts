import { errorAt, type Problem } from '../../receipt/problems.js'
import { holds, resolveFrom, ROOT } from '../../repo/folders.js'
import { isTooComplex, SIMPLER_GLOBS } from '../../repo/glob-limits.js'
import type { Listing } from '../../repo/listing.js'
import type { Atlas } from '../atlas.js'
import type { AuthoredMap, Reference } from '../authored.js'
import { displacedWorkspaces } from './displaced.js'

const WORDING: Record<Reference['kind'], [code: Problem['code'], what: string]> = {
  boundary: ['missing_boundary', 'A boundary of the domain'],
  landmark: ['missing_landmark', 'A landmark of the domain'],
  step: ['missing_step', 'A step of the flow'],
  workspace: ['missing_workspace', 'The folder of the workspace'],
}

/** A path that is gone, or that no longer holds the workspace that it did. */
export interface Outdated extends Reference {
  movedTo?: string
}

/** What git ignores is not there, so the answer is the same before and after a build, here and in CI. */
export function outdatedReferences({ references }: AuthoredMap, atlas: Atlas, listing: Listing): Outdated[] {
  const displaced = [...displacedWorkspaces(atlas)]
  return references.flatMap((reference): Outdated[] => {
    const { kind, path, owner } = reference
    for (const [workspace, to] of displaced) {
      const isIts = kind === 'workspace' ? owner === workspace.id : kind === 'step' || owner === workspace.domain
      if (!isIts || workspace.path === ROOT || !holds(workspace.path, path)) continue
      const movedTo = resolveFrom(to, `.${path.slice(workspace.path.length)}`)
      if (listing.has(fixedPartOf({ kind, path: movedTo }))) return [{ ...reference, movedTo }]
    }
    const isThere = kind === 'boundary' ? atlas.territory.placesOf(path).length > 0 : listing.has(path)
    return isThere ? [] : [reference]
  })
}

/** The folder that a boundary's glob starts with; all of any other path. */
export function fixedPartOf({ kind, path }: Pick<Reference, 'kind' | 'path'>): string {
  return kind === 'boundary' ? path.replace(/\/[^/]*[*?{].*/, '') : path
}

export function outdatedPathProblem({ placeOf }: AuthoredMap, { kind, path, owner, at, movedTo }: Outdated): Problem {
  const [code, what] = WORDING[kind]
  if (kind === 'boundary' && isTooComplex(path))
    return errorAt(code, placeOf(at), `${what} ${owner} is too complex a glob: ${path}`, SIMPLER_GLOBS)
  const message = `${what} ${owner} is missing: ${path}${movedTo ? ` was moved to ${movedTo}` : ''}`
  const byHand =
    kind === 'workspace' ? 'Run `map sync` to remove it, or correct the path.' : 'Correct the path, or remove it.'
  return errorAt(code, placeOf(at), message, movedTo ? 'Run `map sync`.' : byHand)
}

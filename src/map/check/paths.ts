import { errorAt, type Problem } from '../../receipt/problems.js'
import type { Listing } from '../../repo/listing.js'
import type { AuthoredMap, Reference } from '../authored.js'
import type { Territory } from '../territory.js'

const WORDING: Record<Reference['kind'], [code: Problem['code'], what: string]> = {
  boundary: ['missing_boundary', 'A boundary of the domain'],
  landmark: ['missing_landmark', 'A landmark of the domain'],
  step: ['missing_step', 'A step of the flow'],
  workspace: ['missing_workspace', 'The folder of the workspace'],
}

/** What git ignores is not there, so the answer is the same before and after a build, here and in CI. */
export function missingReferences({ references }: AuthoredMap, territory: Territory, listing: Listing): Reference[] {
  return references.filter(({ kind, path }) =>
    kind === 'boundary' ? territory.placesOf(path).length === 0 : !listing.has(path),
  )
}

export function missingPathProblem(
  { placeOf }: AuthoredMap,
  { kind, path, owner, at }: Reference,
  movedTo?: string,
): Problem {
  const [code, what] = WORDING[kind]
  const message = `${what} ${owner} is missing: ${path}${movedTo ? ` was moved to ${movedTo}` : ''}`
  const byHand =
    kind === 'workspace' ? 'Run `map sync` to remove it, or correct the path.' : 'Correct the path, or remove it.'
  return errorAt(code, placeOf(at), message, movedTo ? 'Run `map sync`.' : byHand)
}

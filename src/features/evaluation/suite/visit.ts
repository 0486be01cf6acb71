import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { pathMatcher } from '../../../repo/files/path-matcher.js'
import { isSearchedIn, type SearchSpace } from '../../context/search-space.js'
import type { Case } from '../shared/cases.js'
import type { Revisions } from '../shared/revisions.js'
import type { SuiteTarget } from './read.js'

const MOST_CASES_NAMED = 3

/** Runs each case at its revision. One that names a file which is not there is scored as it stands, with a warning. */
export async function visitTarget<Result>(
  { id, cases }: SuiteTarget,
  revisions: Revisions,
  use: (space: SearchSpace, one: Case) => Promise<Result>,
): Promise<Result[]> {
  const slips = new Set<string>()
  const results = await revisions.visit(cases, async (space, one) => {
    const [absent] = await absentPaths(space, one)
    if (absent !== undefined) slips.add(`${one.id} (${absent})`)
    return use(space, one)
  })
  const rest = slips.size - MOST_CASES_NAMED
  const list = [...slips].slice(0, MOST_CASES_NAMED).join(', ') + (rest > 0 ? ` and ${rest} more` : '')
  if (list) revisions.warnings.add(`In ${id}, these cases name a file that is not searched at their revision: ${list}.`)
  return [...results.values()]
}

async function absentPaths(space: SearchSpace, one: Case): Promise<string[]> {
  const { root, listing } = space.indexed.snapshot
  const absent = [...one.expectedPaths, ...one.expectedTests].filter((path) => !isSearchedIn(space, path))
  // A file that git ignores is a good one to forbid, though no listing has it.
  for (const pattern of one.forbiddenPaths.filter((path) => !existsSync(join(root, path))))
    if (![...listing.files.keys(), ...listing.leftOut.keys()].some(await pathMatcher(root, [pattern])))
      absent.push(pattern)
  return absent
}

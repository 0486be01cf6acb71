import { isDeclared } from '../../syntax/outline.js'
import { NameLookup } from '../../ranking/neighbours/name-lookup.js'
import { namesUsedIn } from '../../ranking/chunks/used-names.js'
import type { LineRange } from '../../util/lines.js'
import type { FileCandidate, QueryContext } from './query-context.js'

const MOST_NAMES = 60
const MOST_HELPER_FILES = 2

/** A helper's chance of mattering, as a share of its user's. */
const HELPER_SHARE = 0.04

/** The types and functions that a candidate's best lines use, where a name leads to one file. */
export function helpersOf(query: QueryContext, candidate: FileCandidate): FileCandidate[] {
  const { index } = query.corpus
  const lookup = new NameLookup(query.corpus, index.fileOf(candidate.path)!)
  const keyRanges = query.keyRangesOf(candidate)
  const used = keyRanges.flatMap((range) => namesUsedIn(query.open(candidate.path), range))
  const helpers = new Map<string, FileCandidate>()
  for (const use of used.filter((name) => lookup.isDeclaredFor(name)).slice(0, MOST_NAMES)) {
    const files = lookup.resolve(use)
    if (files.length !== 1) continue
    const path = index.paths[files[0]!]!
    const isOwn = path === candidate.path
    if (!isOwn && !helpers.has(path) && helpers.size - Number(helpers.has(candidate.path)) >= MOST_HELPER_FILES)
      continue
    // The last of several is the one that the overloads lead up to.
    const namesakes = query
      .open(path)
      .named(use.name)
      .filter((known) => isDeclared(known) && known.depth === 0 && known.kind !== 'method')
    const definition = namesakes[0]?.kind === 'function' ? namesakes.at(-1) : namesakes[0]
    const isShown = (known: LineRange): boolean =>
      keyRanges.some(({ start, end }) => known.start <= end && start <= known.end)
    if (!definition || (isOwn && namesakes.some(isShown))) continue
    helpers.set(path, {
      path,
      reasons: isOwn ? [] : ['definition'],
      weight: candidate.weight * HELPER_SHARE,
      standing: 'optional',
      ranges: [...new Set([...(helpers.get(path)?.ranges ?? []), definition])],
    })
  }
  return [...helpers.values()]
}

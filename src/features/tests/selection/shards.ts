import { groupedBy, sumOf } from '../../../util/collections.js'
import { byText } from '../../../util/paths.js'

/** The K and the N of `--shard K/N`. */
export type Shard = [number: number, of: number]

/**
 * The tests of one shard, in their order. The longest test goes first to the shard that has the least to do, so the
 * same tests and times give the same split on every machine. Tests with the same `unitOf` can only be run together.
 */
export function shardOf(
  tests: readonly string[],
  [number, count]: Shard,
  times: ReadonlyMap<string, number>,
  unitOf: (test: string) => string,
): string[] {
  const known = tests.flatMap((test) => times.get(test) ?? []).sort((a, b) => a - b)
  const usual = known[known.length >> 1] ?? 1
  const units = [...groupedBy(tests, unitOf)].map(([key, own]) => ({
    key,
    own,
    time: sumOf(own, (test) => Math.max(times.get(test) ?? usual, 1)),
  }))
  const loads = Array.from({ length: Math.min(count, units.length) }, () => 0)
  const taken = new Set<string>()
  for (const { own, time } of units.sort((a, b) => b.time - a.time || byText(a.key, b.key))) {
    const at = loads.indexOf(Math.min(...loads))
    loads[at]! += time
    if (at === number - 1) for (const test of own) taken.add(test)
  }
  return tests.filter((test) => taken.has(test))
}

/** A stable counting sort: group `g` is `values` from `starts[g]` up to `starts[g + 1]`. */
export function groupBy(
  groups: Int32Array,
  items: Int32Array,
  groupCount: number,
): { starts: Int32Array; values: Int32Array } {
  const starts = new Int32Array(groupCount + 1)
  for (let at = 0; at < groups.length; at++) starts[groups[at]! + 1]!++
  for (let group = 0; group < groupCount; group++) starts[group + 1]! += starts[group]!
  const next = starts.slice()
  const values = new Int32Array(items.length)
  for (let at = 0; at < groups.length; at++) values[next[groups[at]!]!++] = items[at]!
  return { starts, values }
}

/** Items without a key are left out. */
export function groupedBy<Item>(
  items: readonly Item[],
  keyOf: (item: Item) => string | undefined,
): Map<string, Item[]> {
  const groups = new Map<string, Item[]>()
  for (const item of items) {
    const key = keyOf(item)
    if (key !== undefined) (groups.get(key) ?? groups.set(key, []).get(key)!).push(item)
  }
  return groups
}

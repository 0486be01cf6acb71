/** Groups items by a key. Items without one are left out. */
export function groupedBy<Item, Key = string>(
  items: readonly Item[],
  keyOf: (item: Item) => NoInfer<Key> | undefined,
): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>()
  for (const item of items) {
    const key = keyOf(item)
    if (key !== undefined) (groups.get(key) ?? groups.set(key, []).get(key)!).push(item)
  }
  return groups
}

export function memoised<Value, Key = string>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>()
  return (key) => (known.has(key) ? known : known.set(key, compute(key))).get(key) as Value
}

export function sumOf<Item>(items: ArrayLike<Item>, valueOf: (item: Item) => number = Number): number {
  let sum = 0
  for (let at = 0; at < items.length; at++) sum += valueOf(items[at]!)
  return sum
}

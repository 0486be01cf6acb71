export function sumOf<Item>(items: ArrayLike<Item>, valueOf: (item: Item) => number = Number): number {
  let sum = 0
  for (let at = 0; at < items.length; at++) sum += valueOf(items[at]!)
  return sum
}

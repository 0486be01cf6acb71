export function firstNotBefore(sorted: readonly string[], text: string): number {
  let [low, high] = [0, sorted.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if (sorted[middle]! < text) low = middle + 1
    else high = middle
  }
  return low
}

export function startingWith(sorted: readonly string[], prefix: string): string[] {
  return sorted.slice(firstNotBefore(sorted, prefix), firstNotBefore(sorted, `${prefix}\uffff`))
}

/** The largest count up to `most` that is accepted, or 0. It starts small, so that counts far past that are never tried. */
export function mostAccepted(most: number, accepts: (count: number) => boolean): number {
  let bound = Math.min(8, most)
  while (bound < most && accepts(bound)) bound = Math.min(2 * bound, most)
  return bound - firstAccepted(bound + 1, (fewer) => accepts(bound - fewer))
}

/** Of `count` positions, where all after an accepted one are accepted too, the first that is; else the last, untried. */
export function firstAccepted(count: number, accepts: (position: number) => boolean): number {
  let [low, high] = [0, count - 1]
  while (low < high) {
    const middle = (low + high) >> 1
    if (accepts(middle)) high = middle
    else low = middle + 1
  }
  return low
}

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

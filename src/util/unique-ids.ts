/** An id for each pair: the short name, or the long one where several share it; numbered if that is taken too. */
export function uniqueIds(names: readonly [short: string, long: string][], taken: Iterable<string> = []): string[] {
  const used = new Set(taken)
  const counts = new Map<string, number>()
  for (const [short] of names) counts.set(short, (counts.get(short) ?? 0) + 1)
  return names.map(([short, long]) => {
    // The root has no longer name.
    const name = long === '.' || (counts.get(short) === 1 && !used.has(short)) ? short : long
    let id = name
    for (let number = 2; used.has(id); number++) id = `${name}-${number}`
    used.add(id)
    return id
  })
}

/** Cuts the lists of one answer to a length, and counts what they lose. */
export class Lists {
  omitted = 0

  constructor(private readonly limit: number) {}

  bounded<Item>(items: readonly Item[], limit = this.limit): Item[] {
    this.omitted += Math.max(items.length - limit, 0)
    return items.slice(0, limit)
  }
}

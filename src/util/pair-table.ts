/** A hash table from two 32-bit hashes to a number, so that a word can be looked up without making a string of it. */
export class PairTable {
  /** Three integers a slot: both hashes, then the value plus one. */
  private slots = new Int32Array(3 << 12)
  private mask = (1 << 12) - 1
  private size = 0

  /** The value of a pair, or -1. */
  get(first: number, second: number): number {
    return this.slots[this.slotOf(first, second) + 2]! - 1
  }

  /** Adds a pair that the table does not hold yet. */
  add(first: number, second: number, value: number): void {
    if (++this.size * 2 > this.mask) this.grow()
    this.place(first, second, value + 1)
  }

  private place(first: number, second: number, stored: number): void {
    const slot = this.slotOf(first, second)
    this.slots[slot] = first
    this.slots[slot + 1] = second
    this.slots[slot + 2] = stored
  }

  private slotOf(first: number, second: number): number {
    const { slots, mask } = this
    for (let probe = (first ^ (first >>> 15)) & mask; ; probe = (probe + 1) & mask) {
      const slot = probe * 3
      if (slots[slot + 2] === 0 || (slots[slot] === first && slots[slot + 1] === second)) return slot
    }
  }

  private grow(): void {
    const old = this.slots
    this.slots = new Int32Array(old.length * 4)
    this.mask = this.mask * 4 + 3
    for (let slot = 0; slot < old.length; slot += 3) {
      if (old[slot + 2] !== 0) this.place(old[slot]!, old[slot + 1]!, old[slot + 2]!)
    }
  }
}

/** A list of 32-bit integers that grows, at a quarter of an array's memory and none of its collection cost. */
export class IntList {
  values: Int32Array
  length = 0

  constructor(capacity = 1024) {
    this.values = new Int32Array(capacity)
  }

  push(value: number): void {
    if (this.length === this.values.length) this.reserve(1)
    this.values[this.length++] = value
  }

  /** Makes room for `count` more, to be written straight into `values`. */
  reserve(count: number): void {
    if (this.length + count <= this.values.length) return
    const larger = new Int32Array(Math.max(this.values.length * 2, this.length + count))
    larger.set(this.view())
    this.values = larger
  }

  view(): Int32Array {
    return this.values.subarray(0, this.length)
  }
}

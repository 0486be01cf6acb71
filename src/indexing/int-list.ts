/** A list of 32-bit integers that grows, at a quarter of an array's memory and none of its collection cost. */
export class IntList {
  values: Int32Array
  length = 0

  constructor(capacity = 1024) {
    this.values = new Int32Array(capacity)
  }

  push(value: number): void {
    if (this.length === this.values.length) {
      const larger = new Int32Array(this.length * 2)
      larger.set(this.values)
      this.values = larger
    }
    this.values[this.length++] = value
  }

  view(): Int32Array {
    return this.values.subarray(0, this.length)
  }
}

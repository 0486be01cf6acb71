export const K1 = 1.2

/** How rare a term is that `having` of `total` documents hold. Always positive. */
export function rarity(having: number, total: number): number {
  return Math.log(1 + (total - having + 0.5) / (having + 0.5))
}

/** The part of BM25's denominator that depends on the document alone. `b` is how much its length matters. */
export function lengthNorm(length: number, averageLength: number, b = 0.75): number {
  return K1 * (1 - b + (b * length) / (averageLength || 1))
}

export function saturate(count: number, norm: number): number {
  return (count * (K1 + 1)) / (count + norm)
}

/** Chunks have a bounded number of lines, so one typical length, in terms, serves every repository. */
const TYPICAL_CHUNK = 80

export function chunkNorm(length: number): number {
  return lengthNorm(length, TYPICAL_CHUNK, 0.5)
}

import { readFileSync } from 'node:fs'
import { packageFile } from '../util/package-files.js'

/** The table of o200k ranks, which the build writes. */
export const RANKS_FILE = 'dist/o200k.ranks'

const BEYOND_ASCII = String.raw`\u00c0-\u1fff\u3040-\ud7ff`
const LETTER = `A-Za-z${BEYOND_ASCII}`

/**
 * The pieces that no token of o200k spans. The tokenizer's own pattern has Unicode classes, which are slow to compile,
 * and no bound on a piece, whose merging is quadratic.
 */
const PIECE = new RegExp(
  [
    String.raw`[^\r\n\d${LETTER}\ud800-\udfff]?(?:[A-Z]{0,99}[a-z${BEYOND_ASCII}]{1,99}|[A-Z]{1,99})(?:'(?:[stmd]|re|ve|ll))?`,
    String.raw`\d{1,3}`,
    String.raw` ?[^\s\d${LETTER}]{1,128}[\r\n/]{0,99}`,
    String.raw`\s{0,128}[\r\n]|\s{1,128}(?!\S)|\s`,
  ].join('|'),
  'g',
)

// eslint-disable-next-line no-control-regex -- a colour starts with an escape character
const COLOUR = /\x1b\[\d{1,3}m/g

let table: RankTable | undefined

/** Estimates o200k tokens without the tokenizer, to about 1%. Colours do not count, as no model is shown them. */
export function o200kEstimator(): (text: string) => number {
  const counts = new Map<string, number>()
  return (text) => {
    const ranks = (table ??= readTable())
    let total = 0
    for (const piece of text.replace(COLOUR, '').match(PIECE) ?? []) {
      let count = counts.get(piece)
      if (count === undefined) counts.set(piece, (count = ranks.count(bytesOf(piece))))
      total += count
    }
    return total
  }
}

/** The place of an ASCII word among o200k's tokens, which come in the order of how common they are. Infinity for a rare one. */
export function rankOfWord(word: string): number {
  return (table ??= readTable()).rankOf(` ${word}`, 0, word.length + 1)
}

function bytesOf(piece: string): string {
  return /[^\0-\x7f]/.test(piece) ? Buffer.from(piece).toString('latin1') : piece
}

function readTable(): RankTable {
  const { buffer, byteOffset, length } = readFileSync(packageFile(RANKS_FILE))
  return new RankTable(new Int32Array(buffer, byteOffset, length / 4))
}

/** Room for o200k's 200,000 tokens. A slot holds a rank plus one, below 14 bits of the token's hash. */
const RANK_BITS = 18
const MASK = (1 << RANK_BITS) - 1

/** The ranks of a tokenizer's tokens, by their hashes alone. It is read in a millisecond, where the tokenizer takes a second. */
export class RankTable {
  constructor(readonly slots: Int32Array = new Int32Array(1 << RANK_BITS)) {}

  /** `token` has one character for each byte. */
  add(token: string, rank: number): void {
    const hash = hashOf(token, 0, token.length)
    let slot = hash & MASK
    while (this.slots[slot] !== 0) slot = (slot + 1) & MASK
    this.slots[slot] = (hash & ~MASK) | (rank + 1)
  }

  /** How many tokens are left of the bytes once neighbours are merged, always the pair of the lowest rank first. */
  count(bytes: string): number {
    if (this.rankOf(bytes, 0, bytes.length) < Infinity) return 1
    const starts = Array.from({ length: bytes.length + 1 }, (_, at) => at)
    const pairAt = (part: number): number =>
      part + 2 < starts.length ? this.rankOf(bytes, starts[part]!, starts[part + 2]!) : Infinity
    const ranks = starts.map((part) => pairAt(part))
    for (let lowest; (lowest = Math.min(...ranks)) < Infinity;) {
      const part = ranks.indexOf(lowest)
      starts.splice(part + 1, 1)
      ranks.splice(part, 2, pairAt(part))
      if (part > 0) ranks[part - 1] = pairAt(part - 1)
    }
    return starts.length - 1
  }

  rankOf(bytes: string, from: number, to: number): number {
    const hash = hashOf(bytes, from, to)
    for (let slot = hash & MASK; this.slots[slot] !== 0; slot = (slot + 1) & MASK)
      if (((this.slots[slot]! ^ hash) & ~MASK) === 0) return this.slots[slot]! & MASK
    return Infinity
  }
}

/** FNV-1a, with its high bits folded into the low ones. */
function hashOf(bytes: string, from: number, to: number): number {
  let hash = 0x811c9dc5 | 0
  for (let at = from; at < to; at++) hash = Math.imul(hash ^ bytes.charCodeAt(at), 0x01000193)
  hash = Math.imul(hash ^ (hash >>> 15), 0x2545f491)
  return hash ^ (hash >>> 16)
}

import { readFileSync } from 'node:fs'
import { packageFile } from '../repo/installed.js'
import { RankTable } from './rank-table.js'

/** The build writes it. */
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

function bytesOf(piece: string): string {
  return /[^\0-\x7f]/.test(piece) ? Buffer.from(piece).toString('latin1') : piece
}

function readTable(): RankTable {
  const { buffer, byteOffset, length } = readFileSync(packageFile(RANKS_FILE))
  return new RankTable(new Int32Array(buffer, byteOffset, length / 4))
}

import { createHash } from 'node:crypto'
import { appendFileSync, mkdirSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { crc32 } from '../../repo/cache/checksum.js'
import { discard, readCacheFile, type Cache } from '../../repo/cache/private-state.js'
import { firstAccepted } from '../../util/bisect.js'
import { linesOf, type LineRange } from '../../util/lines.js'
import { BRIDGED_LINES, type Item } from './packing/items.js'

/** A window that was shown: where it started, and a checksum of each line. No text is kept. */
interface Shown {
  start: number
  sums: number[]
}

const KEPT_MS = 24 * 60 * 60 * 1000

/** Far more than any conversation holds. Of a longer session, the start is forgotten. */
const MOST_WINDOWS = 5000

/** A line may recur thousands of times. It is looked for at this many of its places on either side of where it was. */
const MOST_TRIED = 50

const RECORD = /^(\d+) (\d+) ([\d ]+)\.$/

/** What answers under one id have shown. Calls only append to its file, so that several may run at once. */
export class ShownLines {
  private readonly folder: string | undefined
  private readonly name: string
  /** By the checksum of a path. */
  private readonly shown = new Map<number, Shown[]>()

  constructor(cache: Cache, id: string) {
    this.folder = cache.writable && join(cache.writable, 'sessions')
    this.name = createHash('sha256').update(id).digest('hex').slice(0, 32)
    const file = this.folder && join(this.folder, this.name)
    const stored = file && !isOld(file) ? readCacheFile(file) : undefined
    for (const record of linesOf(stored?.toString() ?? '').slice(-MOST_WINDOWS)) {
      const [, path, start, sums] = RECORD.exec(record) ?? []
      if (!sums) continue
      const windows = this.shown.get(Number(path)) ?? []
      windows.push({ start: Number(start), sums: sums.split(' ').map(Number) })
      this.shown.set(Number(path), windows)
    }
  }

  /** Where the lines that were shown and have not changed are now, in order of line. */
  seenIn(path: string, lines: readonly string[]): LineRange[] {
    const windows = this.shown.get(crc32(path))
    if (!windows) return []
    const sums = lines.map((line) => crc32(line))
    const rows = new Map<number, number[]>()
    sums.forEach((sum, row) => (rows.get(sum) ?? rows.set(sum, []).get(sum)!).push(row))
    const isSeen = new Uint8Array(lines.length + 1)
    for (const window of windows) {
      for (let at = 0; at < window.sums.length; at++) {
        const { row, length } = longestRun(window, at, sums, rows.get(window.sums[at]!) ?? [])
        // A few equal lines elsewhere, such as closing braces, are other code.
        if (length <= BRIDGED_LINES && (length < window.sums.length || row !== window.start - 1)) continue
        isSeen.fill(1, row, row + length)
        at += length - 1
      }
    }
    const seen: LineRange[] = []
    for (let row = isSeen.indexOf(1); row >= 0; row = isSeen.indexOf(1, seen.at(-1)!.end))
      seen.push({ start: row + 1, end: isSeen.indexOf(0, row) })
    return seen
  }

  /** A clipped line has another checksum than its whole, and so is not taken as shown. */
  remember(items: readonly Item[]): void {
    if (!this.folder) return
    const records = items.flatMap(({ path, windows, outline }) =>
      // An outline is printed in place of its window.
      (outline ? [] : windows).map(
        ({ start, text }) => `${[crc32(path), start, ...text.split('\n').map((line) => crc32(line))].join(' ')}.\n`,
      ),
    )
    try {
      mkdirSync(this.folder, { recursive: true })
      for (const name of readdirSync(this.folder)) if (isOld(join(this.folder, name))) discard(join(this.folder, name))
      appendFileSync(join(this.folder, this.name), records.join(''))
    } catch {
      // The lines will be shown once more, which costs less than to lose this answer.
    }
  }
}

/** Of the `rows` where a window's line `at` recurs, the one where most of the next do too; of those, the nearest. */
function longestRun(
  window: Shown,
  at: number,
  sums: readonly number[],
  rows: readonly number[],
): { row: number; length: number } {
  const distance = (row: number): number => Math.abs(row - (window.start - 1 + at))
  const next = firstAccepted(rows.length + 1, (place) => rows[place]! >= window.start - 1 + at)
  let best = { row: -1, length: 0 }
  for (const row of rows.slice(Math.max(next - MOST_TRIED, 0), next + MOST_TRIED)) {
    let length = 1
    while (at + length < window.sums.length && sums[row + length] === window.sums[at + length]) length++
    if (length > best.length || (length === best.length && distance(row) < distance(best.row))) best = { row, length }
  }
  return best
}

function isOld(file: string): boolean {
  return Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Infinity) > KEPT_MS
}

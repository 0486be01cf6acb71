import { walkable } from '../walkable.js'
import type { FileKind } from './file-kind.js'
import type { Span } from './spans.js'

/** One way in which a secret shows. Every file is masked when it is indexed, so a rule only looks where its cues stand. */
export interface Rule {
  /** In lower case, and of three characters or more. They match in any case. */
  cues: readonly string[]
  /** Adds the secrets at a cue to the scan. Gives the position up to which it has read, where that is past the cue. */
  read(scan: Scan, at: number, cue: string): number | undefined
}

/** One text, and the secrets found in it so far. */
export interface Scan {
  text: string
  kind: FileKind
  spans: Span[]
  /** What is open at a position: a quote, `#` for a comment, or nothing. */
  openAt(position: number): string
}

const HASH_MASK = (1 << 15) - 1

/** Finds the cues of all rules in one pass, by a hash of their first three characters. */
export class RuleSet {
  private readonly slots = new Uint8Array(HASH_MASK + 1)
  private readonly entries: { cue: string; rule: number }[][] = [[]]

  constructor(private readonly rules: readonly Rule[]) {
    rules.forEach(({ cues }, rule) => {
      for (const cue of cues) {
        const hash = hashOf(cue.charCodeAt(0), cue.charCodeAt(1), cue.charCodeAt(2))
        this.entries[(this.slots[hash] ||= this.entries.push([]) - 1)]!.push({ cue, rule })
      }
    })
  }

  apply(scan: Scan): void {
    const { codes } = walkable(scan.text)
    const read = this.rules.map(() => 0)
    for (let at = nextSlot(codes, 0, this.slots); at >= 0; at = nextSlot(codes, at + 1, this.slots))
      for (const { cue, rule } of this.entries[this.slots[hashOf(codes[at]!, codes[at + 1]!, codes[at + 2]!)]!]!)
        if (at >= read[rule]! && standsAt(codes, at, cue)) read[rule] = this.rules[rule]!.read(scan, at, cue) ?? 0
  }
}

/** Five bits of a letter are the same in both cases. */
function hashOf(first: number, second: number, third: number): number {
  return ((first & 31) << 10) | ((second & 31) << 5) | (third & 31)
}

function nextSlot(codes: Uint16Array, from: number, slots: Uint8Array): number {
  if (from + 2 >= codes.length) return -1
  let hash = hashOf(0, codes[from]!, codes[from + 1]!)
  for (let at = from + 2; at < codes.length; at++) {
    hash = ((hash << 5) | (codes[at]! & 31)) & HASH_MASK
    if (slots[hash] !== 0) return at - 2
  }
  return -1
}

function standsAt(codes: Uint16Array, at: number, cue: string): boolean {
  if (at + cue.length > codes.length) return false
  for (let same = cue.length - 1; same >= 0; same--)
    if ((codes[at + same]! | 32) !== (cue.charCodeAt(same) | 32)) return false
  return true
}

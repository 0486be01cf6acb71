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
        const hash = [0, 1, 2].reduce((sum, at) => (sum << 5) | (cue.charCodeAt(at) & 31), 0)
        this.entries[(this.slots[hash] ||= this.entries.push([]) - 1)]!.push({ cue, rule })
      }
    })
  }

  apply(scan: Scan): void {
    const { text } = scan
    const read = this.rules.map(() => 0)
    for (let at = nextSlot(text, 0, this.slots); at >= 0; at = nextSlot(text, at + 1, this.slots)) {
      const hash = ((text.charCodeAt(at) & 31) << 10) | ((text.charCodeAt(at + 1) & 31) << 5)
      for (const { cue, rule } of this.entries[this.slots[hash | (text.charCodeAt(at + 2) & 31)]!]!)
        if (at >= read[rule]! && standsAt(text, at, cue)) read[rule] = this.rules[rule]!.read(scan, at, cue) ?? 0
    }
  }
}

function nextSlot(text: string, from: number, slots: Uint8Array): number {
  let hash = ((text.charCodeAt(from) & 31) << 5) | (text.charCodeAt(from + 1) & 31)
  for (let at = from + 2; at < text.length; at++) {
    hash = ((hash << 5) | (text.charCodeAt(at) & 31)) & HASH_MASK
    if (slots[hash] !== 0) return at - 2
  }
  return -1
}

function standsAt(text: string, at: number, cue: string): boolean {
  let same = 0
  while (same < cue.length && (text.charCodeAt(at + same) | 32) === (cue.charCodeAt(same) | 32)) same++
  return same === cue.length
}

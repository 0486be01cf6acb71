import { walkable } from '../../util/walkable.js'
import type { FileKind } from './file-kind.js'
import type { TextSpan } from './spans.js'

/** One way in which a secret shows. Every file is masked when it is indexed, so a rule only looks where its cues stand. */
export interface MaskingRule {
  /** In lower case, and of three characters or more. They match in any case. */
  cues: readonly string[]
  /** Adds the secrets at a cue to the scan. Gives the position up to which it has read, where that is past the cue. */
  read(scan: Scan, at: number, cue: string): number | undefined
}

/** One text, and the secrets found in it so far. */
export interface Scan {
  text: string
  kind: FileKind
  spans: TextSpan[]
  /** What is open at a position: a quote, `#` for a comment, or nothing. */
  openAt(position: number): string
}

/** A cue, and where it starts from the window that it was found in. */
interface Entry {
  cue: string
  rule: number
  offset: number
}

/**
 * Finds the cues of all rules in one pass, but for one that ends the text, where no secret can follow. It looks at a
 * window of four characters at every second position, so each cue is entered twice: for an even start and an odd one.
 */
export class RuleSet {
  private readonly entries = new Map<number, Entry[]>()
  /** A bit for each key of `entries`. */
  private readonly entered = new Int32Array(1 << 15)

  constructor(private readonly rules: readonly MaskingRule[]) {
    rules.forEach(({ cues }, rule) => {
      for (const cue of cues) for (const offset of [0, cue.length > 4 ? -1 : 1]) this.enter({ cue, rule, offset })
    })
    for (const entries of this.entries.values()) entries.sort((a, b) => a.offset - b.offset)
  }

  apply(scan: Scan): void {
    const { codes } = walkable(scan.text)
    const pairs = new Int32Array(codes.buffer, codes.byteOffset, codes.length >> 1)
    const read = new Array<number>(this.rules.length).fill(0)
    for (let pair = nextWindow(pairs, 0, this.entered); pair >= 0; pair = nextWindow(pairs, pair + 1, this.entered))
      for (const { cue, rule, offset } of this.entries.get(keyOf(pairs[pair]!, pairs[pair + 1]!))!) {
        const at = 2 * pair + offset
        if (at >= read[rule]! && standsAt(codes, at, cue)) read[rule] = this.rules[rule]!.read(scan, at, cue) ?? 0
      }
  }

  /** A window that reaches past a short cue may have any character there. */
  private enter(entry: Entry): void {
    const { cue, offset } = entry
    for (let other = 0; other < (offset > 0 || cue.length < 4 ? 32 : 1); other++) {
      const unit = (at: number): number => cue.charCodeAt(at - offset) || other
      const key = keyOf(unit(0) | (unit(1) << 16), unit(2) | (unit(3) << 16))
      this.entries.set(key, [...(this.entries.get(key) ?? []), entry])
      this.entered[key >> 5]! |= 1 << key
    }
  }
}

/** Each number is two characters. The key has five bits of each, which for a letter are the same in both cases. */
function keyOf(first: number, second: number): number {
  const bits = (first & 0x1f001f) | ((second & 0x1f001f) << 5)
  return ((bits >> 6) & 0xffc00) | (bits & 0x3ff)
}

function nextWindow(pairs: Int32Array, from: number, entered: Int32Array): number {
  for (let pair = from; pair < pairs.length - 1; pair++) {
    // This is `keyOf`, which a short run would not inline.
    const bits = (pairs[pair]! & 0x1f001f) | ((pairs[pair + 1]! & 0x1f001f) << 5)
    const key = ((bits >> 6) & 0xffc00) | (bits & 0x3ff)
    if ((entered[key >> 5]! & (1 << key)) !== 0) return pair
  }
  return -1
}

function standsAt(codes: Uint16Array, at: number, cue: string): boolean {
  if (at + cue.length > codes.length) return false
  for (let same = cue.length - 1; same >= 0; same--)
    if ((codes[at + same]! | 32) !== (cue.charCodeAt(same) | 32)) return false
  return true
}

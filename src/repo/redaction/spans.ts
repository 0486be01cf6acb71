export const MASK = '[masked]'

/** A part of a text, up to but without `end`. */
export interface TextSpan {
  start: number
  end: number
}

/** Replaces the spans, which may overlap. One that covers several lines leaves a mask on each, so no line moves. */
export function withMasks(text: string, spans: readonly TextSpan[]): string {
  if (spans.length === 0) return text
  let masked = ''
  let done = 0
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (end <= done) continue
    const from = Math.max(start, done)
    const secret = text.slice(from, end)
    const rest = start < done ? secret.replace(/^[^\n]+/, '') : secret
    masked += text.slice(done, from) + rest.replace(/\S[^\n]*/g, MASK)
    done = end
  }
  return masked + text.slice(done)
}

/** Tries a sticky pattern at one position. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at
  return pattern.exec(text)
}

/** The span of a match's last group, which has to stand at its end. */
export function lastGroupOf(match: RegExpExecArray): TextSpan {
  const end = match.index + match[0].length
  return { start: end - match.at(-1)!.length, end }
}

const LONGEST_LEAD = 200

/** What stands before a position on its line. Of a long line, only the last part. */
export function leadOf(text: string, at: number): string {
  const before = text.slice(Math.max(at - LONGEST_LEAD, 0), at)
  return before.slice(before.lastIndexOf('\n') + 1)
}

export function lineEndOf(text: string, at: number): number {
  const end = text.indexOf('\n', at)
  return end < 0 ? text.length : end
}

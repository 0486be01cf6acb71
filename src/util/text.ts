const CLIP_MARK = '…[clipped]'

/** In a window of source, and where one line stands for a file or a hit. */
export const LONGEST_SHOWN_LINE = 500
export const LONGEST_LISTED_LINE = 160

/** The first `length` UTF-16 units, or one fewer where that would split a character. */
export function head(text: string, length: number): string {
  return text.slice(0, boundary(text, length))
}

/** Shortens an over-long line and marks each cut. The part around `focus` is the one that stays. */
export function clipLine(line: string, length: number, focus = 0): string {
  if (line.length <= length) return line
  const from = focus < length * 0.7 ? 0 : boundary(line, Math.min(focus - (length >> 2), line.length - length))
  const kept = head(line.slice(from), length)
  return `${from > 0 ? '[clipped]…' : ''}${kept}${from + kept.length < line.length ? CLIP_MARK : ''}`
}

/** Prose that is cut at a word, with an ellipsis. */
export function shortened(text: string, length: number): string {
  if (text.length <= length) return text
  return `${head(text, length - 1).replace(/(?<![ ,;:])[ ,;:]+\S{0,20}$/, '')}…`
}

function boundary(text: string, position: number): number {
  const unit = text.charCodeAt(position)
  return unit >= 0xdc00 && unit <= 0xdfff ? position - 1 : position
}

/** A Markdown fence that is longer than any run of backticks in the text. */
export function fenceFor(text: string): string {
  return '`'.repeat((text.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2) + 1)
}

/** The source of a regular expression that matches just this text. */
export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
}

/** A template with its `{names}` replaced. Other braces are the shell's. */
export function filled(template: string, values: Partial<Record<string, string>>): string {
  return template.replace(/(?<!\$)\{(\w+)\}/g, (whole, name: string) => entryOf(values, name) ?? whole).trim()
}

/** Never what every object inherits, such as `constructor`. */
export function entryOf<Value>(table: Partial<Record<string, Value>>, key: string): Value | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined
}

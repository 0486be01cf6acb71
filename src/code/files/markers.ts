import { commentsOf } from '../../languages/lookup.js'

export const MARKER_KINDS = ['domain', 'role', 'flow'] as const

/** A comment's `@<prefix>:<kind> <name>`. */
export interface Marker {
  prefix: string
  kind: (typeof MARKER_KINDS)[number]
  name: string
  line: number
}

const MAY_BE_ONE = /@[\w.-]{1,60}:(?:domain|role|flow)[ \t]/y

/** After a quote, a comment only speaks of a marker. */
const MARKER =
  /(?<![\w`'"])@([\w.-]{1,60}):(domain|role|flow)[ \t]+((?:(?!\s)[\w@/.:\u00c0-\ud7ff-]){0,120}(?!\s)[\w\u00c0-\ud7ff])/g

/** The markers of every prefix, so that the index does not depend on the config. */
export function markersOf(path: string, text: string, lines: readonly string[]): Marker[] {
  if (!mayHaveOne(text)) return []
  const markers: Marker[] = []
  let comments: number[] | undefined
  let [comment, row, rowEnd] = [0, 0, lines[0]!.length]
  for (const { 1: prefix, 2: kind, 3: name, index } of text.matchAll(MARKER)) {
    comments ??= commentsOf(path, lines)
    while ((comments[comment + 1] ?? Infinity) <= index) comment += 2
    while (rowEnd < index) rowEnd += lines[++row]!.length + 1
    if ((comments[comment] ?? Infinity) <= index)
      markers.push({ prefix: prefix!, kind: kind as Marker['kind'], name: name!, line: row + 1 })
  }
  return markers
}

/** Every file is asked, and `indexOf` is far quicker than a pattern. */
function mayHaveOne(text: string): boolean {
  for (let at = text.indexOf('@'); at >= 0; at = text.indexOf('@', at + 1)) {
    MAY_BE_ONE.lastIndex = at
    if (MAY_BE_ONE.test(text)) return true
  }
  return false
}

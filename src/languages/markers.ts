import { commentsOf } from './comments.js'

export const MARKER_KINDS = ['domain', 'role', 'flow'] as const

/** A comment's `@<prefix>:<kind> <name>`. */
export interface Marker {
  prefix: string
  kind: (typeof MARKER_KINDS)[number]
  name: string
  line: number
}

const MAY_HAVE_ONE = /:(?:domain|role|flow)[ \t]/

/** After a quote, a comment only speaks of a marker. */
const MARKER =
  /(?<![\w`'"])@([\w.-]{1,60}):(domain|role|flow)[ \t]+((?:(?!\s)[\w@/.:\u00c0-\ud7ff-]){0,120}(?!\s)[\w\u00c0-\ud7ff])/g

/** The markers of every prefix, so that the index does not depend on the config. */
export function markersOf(path: string, text: string, lines: readonly string[]): Marker[] {
  if (!MAY_HAVE_ONE.test(text)) return []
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

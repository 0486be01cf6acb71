import { MOST_LINES } from '../../../code/files/chunks.js'
import type { SourceFile } from '../../../code/files/source-file.js'
import { passagesOf } from '../../../ranking/chunks/passages.js'
import { LineKind, type Definition } from '../../../syntax/outline.js'
import type { LineRange } from '../../../util/lines.js'
import type { Excerpt } from './items.js'
import { trimmed, within } from './windows.js'

/** Each further chunk of a range that was asked for is worth this much of the one before. */
const DECAY = 0.7

/** What a range that is set aside, such as a licence, is worth beside code. */
const ASIDE = 0.02

const MOST_OUTLINE_ENTRIES = 30
const SIZEABLE_LINES = 5

/** Given ranges, cut into chunks so that a long one can be shown in part, from its start. */
export function excerptsOfRanges(
  file: SourceFile,
  ranges: readonly (LineRange & { line?: number; isAside?: boolean })[],
  asides: readonly LineRange[],
): Excerpt[] {
  let chunks: LineRange[] | undefined
  const excerpts = ranges.flatMap((range, position) => {
    const parts = range.end - range.start < MOST_LINES ? [range] : within(range, (chunks ??= passagesOf(file, asides)))
    // A long comment may come first, but the part with the name is the one to start from.
    const candidate = Math.max(
      parts.findIndex(({ end }) => end >= (range.line ?? 0)),
      0,
    )
    return parts.flatMap((part, at) => {
      const line = at === candidate ? range.line : undefined
      const value =
        (DECAY ** (at < candidate ? candidate - at + 2 : at - candidate) / (1 + position / 4)) *
        (range.isAside ? ASIDE : 1)
      const excerpt = excerptOf(file, part, value, file.enclosing(line ?? part.start))
      return excerpt ? [{ ...excerpt, anchor: line ?? excerpt.anchor }] : []
    })
  })
  return excerpts.sort((a, b) => b.value - a.value)
}

/** One excerpt for each definition, for an outline: outer and larger ones first, and those that hold the best of `excerpts`. */
export function excerptsOfOutline(file: SourceFile, excerpts: readonly Excerpt[]): Excerpt[] {
  const definitions = file.outline.definitions
    .filter(({ depth, kind }) => depth === 0 || (depth <= 2 && kind !== 'value'))
    .filter((definition) => !file.isInlineTest(definition))
  const leading = excerpts.slice(0, MOST_OUTLINE_ENTRIES)
  return definitions
    .map(({ start, end, line, depth, kind, qualifiedName }) => {
      const held = leading.find(({ anchor }) => start <= anchor && anchor <= end)?.value ?? 0
      return {
        start,
        end,
        anchor: line,
        symbol: qualifiedName,
        value: 3 * held + (kind === 'value' ? 0.01 : 0.1 / (1 + 2 * depth)) * (1 + Math.log1p(end - start) / 10),
      }
    })
    .sort((a, b) => b.value - a.value)
    .slice(0, MOST_OUTLINE_ENTRIES)
}

/** With no terms to go by, a file is read from the line that holds `text`, or from its first sizeable definition. */
export function excerptsInOrder(file: SourceFile, text: string, asides: readonly LineRange[]): Excerpt[] {
  const definitions = file.outline.definitions.filter(({ kind }) => kind !== 'value')
  const first = definitions.find(({ start, end }) => end - start >= SIZEABLE_LINES) ?? definitions[0]
  const line = text === '' ? (first?.line ?? 0) : file.lines.findIndex((known) => known.includes(text)) + 1
  const excerpts = excerptsOfRanges(file, [{ start: 1, end: file.lines.length, line: line || undefined }], asides)
  // The licence and the imports come last.
  const [before, after] = [excerpts.filter(({ end }) => end < line), excerpts.filter(({ end }) => end >= line)]
  return [...after, ...before].map((excerpt, at) => ({ ...excerpt, value: 1 / (1 + at) }))
}

/** Undefined where the range is blank. */
export function excerptOf(
  file: SourceFile,
  range: LineRange,
  value: number,
  owner: Definition | undefined,
): Excerpt | undefined {
  const kept = trimmed(file, range)
  if (!kept) return undefined
  const { start, end } = kept
  const { lineKinds } = file.outline
  const firstCode = lineKinds.subarray(0, end).indexOf(LineKind.code, start - 1) + 1
  const anchor = owner && owner.line >= start && owner.line <= end ? owner.line : firstCode || start
  return { start, end, value, anchor, symbol: owner?.qualifiedName }
}

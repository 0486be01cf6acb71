import { chunksOf, type LineRange } from '../indexing/chunks.js'
import { isDeclared, LineKind, type Definition } from '../languages/types.js'
import { softmax, weigh } from '../retrieval/linear.js'
import type { Task } from '../retrieval/task/task.js'
import { chunkSignals, type Chunk } from './chunk-signals.js'
import { CHUNK_WEIGHTS } from './chunk-weights.js'
import type { Excerpt } from './items.js'
import type { LineTerms, TaskMatcher } from './line-terms.js'
import type { SourceFile } from './source-file.js'

/** Each further chunk of a range that was asked for is worth this much of the one before. */
const DECAY = 0.7

/**
 * The weights for short tasks are fitted on issue titles, whose fixes also touch imports and nearby code.
 * Someone who asks a question wants the definition that is named for it.
 */
const FOR_QUESTIONS = { nameInTitle: 1.5, imports: -1.5, neighbours: -0.5 }
const UNRELATED = -3

const MOST_OUTLINE_ENTRIES = 30
const SIZEABLE_LINES = 5

/** The chunks of a file, best first, each with the chance that the task is about it. */
export function excerptsForTask(file: SourceFile, matcher: TaskMatcher): Excerpt[] {
  if (matcher.task.terms.size === 0) return excerptsInOrder(file, matcher.task.text)
  const found = matcher.scan(file.lines)
  const chunks = chunkSignals(file, matcher, found)
  const chances = softmax(chunks.map(({ signals }) => scoreOf(signals, matcher.task)))
  const scored = chunks.flatMap(({ range, owner }, chunk) => {
    const excerpt = excerptOf(file, range, chances[chunk]!, owner)
    return excerpt ? [{ ...excerpt, anchor: tellingLine(file, excerpt, owner, matcher, found) }] : []
  })
  const defined = definitionsOf(file, matcher.task.identifier)
  if (defined.length === 0) return scored.sort((a, b) => b.value - a.value)
  const others = scored.filter(({ anchor }) => !defined.some(({ start, end }) => start <= anchor && anchor <= end))
  return [...excerptsOfRanges(file, defined), ...others.map((other) => ({ ...other, value: other.value / 20 }))].sort(
    (a, b) => b.value - a.value,
  )
}

function scoreOf(signals: Chunk['signals'], task: Task): number {
  if (task.long) return weigh(signals, CHUNK_WEIGHTS.long)
  const isUnrelated = signals.ownerMatch + signals.joined + signals.linkedLine === 0
  return weigh(signals, CHUNK_WEIGHTS.short) + weigh(signals, FOR_QUESTIONS) + (isUnrelated ? UNRELATED : 0)
}

/** Given ranges, cut into chunks so that a long one can be shown in part, from its start. */
export function excerptsOfRanges(file: SourceFile, ranges: readonly (LineRange & { line?: number })[]): Excerpt[] {
  const chunks = chunksOf(file.outline)
  const excerpts = ranges.flatMap((range, position) => {
    const inside = chunks.filter(({ start, end }) => start <= range.end && end >= range.start)
    const parts =
      range.end - range.start < 30
        ? [range]
        : inside.map(({ start, end }) => ({ start: Math.max(start, range.start), end: Math.min(end, range.end) }))
    // A long comment may come first, but the part with the name is the one to start from.
    const lead = Math.max(
      parts.findIndex(({ end }) => end >= (range.line ?? 0)),
      0,
    )
    return parts.flatMap((part, at) => {
      const line = at === lead ? range.line : undefined
      const value = DECAY ** (at < lead ? lead - at + 2 : at - lead) / (1 + position / 4)
      const excerpt = excerptOf(file, part, value, file.enclosing(line ?? part.start))
      return excerpt ? [{ ...excerpt, anchor: line ?? excerpt.anchor }] : []
    })
  })
  return excerpts.sort((a, b) => b.value - a.value)
}

/** One excerpt for each definition, for an outline: outer ones first, and those that hold the best of `excerpts`. */
export function excerptsOfOutline(file: SourceFile, excerpts: readonly Excerpt[]): Excerpt[] {
  const definitions = file.outline.definitions.filter(
    ({ depth, kind }) => depth === 0 || (depth <= 2 && kind !== 'value'),
  )
  return definitions
    .map(({ start, end, line, depth, kind, qualifiedName }) => {
      const held = excerpts.find(({ anchor }) => start <= anchor && anchor <= end)?.value ?? 0
      return {
        start,
        end,
        anchor: line,
        symbol: qualifiedName,
        value: held + (kind === 'value' ? 0.01 : 0.1 / (1 + 2 * depth)),
      }
    })
    .sort((a, b) => b.value - a.value)
    .slice(0, MOST_OUTLINE_ENTRIES)
}

/** With no terms to go by, a file is read from the line that holds `text`, or from its first sizeable definition. */
function excerptsInOrder(file: SourceFile, text: string): Excerpt[] {
  const definitions = file.outline.definitions.filter(({ kind }) => kind !== 'value')
  const first = definitions.find(({ start, end }) => end - start >= SIZEABLE_LINES) ?? definitions[0]
  const line = text === '' ? (first?.line ?? 0) : file.lines.findIndex((known) => known.includes(text)) + 1
  const excerpts = excerptsOfRanges(file, [{ start: 1, end: file.lines.length, line: line || undefined }])
  // The licence and the imports come last.
  const [before, after] = [excerpts.filter(({ end }) => end < line), excerpts.filter(({ end }) => end >= line)]
  return [...after, ...before].map((excerpt, at) => ({ ...excerpt, value: 1 / (1 + at) }))
}

/** Types before their constructors and other namesakes. */
function definitionsOf(file: SourceFile, identifier: readonly string[] | undefined): Definition[] {
  if (!identifier) return []
  const qualified = file.named(identifier.slice(-2).join('.'))
  const named = (qualified.length > 0 ? qualified : file.named(identifier.at(-1)!)).filter(isDeclared)
  return named
    .sort((a, b) => a.depth - b.depth)
    .filter((inner, at) => !named.slice(0, at).some((outer) => outer.start <= inner.start && inner.end <= outer.end))
}

/** Without blank lines and a notebook's JSON at its edges; undefined when nothing else is there. */
function excerptOf(
  file: SourceFile,
  range: LineRange,
  value: number,
  owner: Definition | undefined,
): Excerpt | undefined {
  const { lineKinds } = file.outline
  const isFiller = (line: number): boolean =>
    lineKinds[line - 1] === LineKind.blank || lineKinds[line - 1] === LineKind.scaffolding
  let { start, end } = range
  while (start <= end && isFiller(start)) start++
  while (end > start && isFiller(end)) end--
  if (start > end) return undefined
  const firstCode = lineKinds.subarray(0, end).indexOf(LineKind.code, start - 1) + 1
  const anchor = owner && owner.line >= start && owner.line <= end ? owner.line : firstCode || start
  return { start, end, value, anchor, symbol: owner?.qualifiedName }
}

/** The line with the rarest of the task's terms. Code beats comments, and the line that names the definition beats both. */
function tellingLine(
  file: SourceFile,
  excerpt: Excerpt,
  owner: Definition | undefined,
  matcher: TaskMatcher,
  found: LineTerms,
): number {
  let best = { line: excerpt.anchor, score: 0 }
  for (let line = excerpt.start; line <= excerpt.end; line++) {
    let score = 0
    for (let at = found.starts[line - 1]!; at < found.starts[line]!; at++) {
      const term = found.terms[at]!
      const { all, title, joined } = matcher.weights[term]!
      if (found.terms.indexOf(term, found.starts[line - 1]) === at)
        score += matcher.rarities[term]! * (Math.min(all, 1) + 2 * Math.min(title + joined, 1))
    }
    score *= line === owner?.line ? 2.5 : file.outline.lineKinds[line - 1] === LineKind.code ? 1 : 0.6
    if (score > best.score) best = { line, score }
  }
  return best.line
}

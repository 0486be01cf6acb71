import type { SourceFile } from '../../../code/files/source-file.js'
import { bestInGroup, isFunction } from '../../../ranking/chunks/chunk-owners.js'
import type { RankedChunks } from '../../../ranking/chunks/ranked-chunks.js'
import type { Task } from '../../../ranking/task/task.js'
import { isDeclared, LineKind, withoutNested, type Definition } from '../../../syntax/outline.js'
import { sumOf } from '../../../util/collections.js'
import { overlapping, type LineRange } from '../../../util/lines.js'
import { excerptOf, excerptsOfRanges } from './excerpts.js'
import type { Excerpt } from './items.js'
import { within } from './windows.js'

const WHOLE_LINES = 60
const REST_OF_FUNCTION = 0.5

/** What a chunk is worth beside the definition or the very text that was asked for. */
const BESIDE_EXACT = 0.03

/** Only the leading excerpts are ever shown in part, or by one line. */
const WITH_TELLING_LINE = 12

/** The chunks of a file, best first, each with the chance that the task is about it. */
export function excerptsForTask(ranked: RankedChunks): Excerpt[] {
  const { file, chunks } = ranked
  const { task } = ranked.matcher
  const chances = completingFunctions(ranked)
  const scored = [...chunks.keys()]
    .sort((a, b) => chances[b]! - chances[a]!)
    .flatMap((chunk, position) => {
      const { range, owner } = chunks[chunk]!
      const excerpt = excerptOf(file, range, chances[chunk]!, owner)
      if (excerpt && position < WITH_TELLING_LINE) excerpt.anchor = tellingLine(ranked, excerpt, owner)
      return excerpt ?? []
    })
  const defined = definitionsOf(file, task.symbol)
  const excerpts =
    defined.length > 0 ? withDefinitionsFirst(ranked, defined, scored) : withQuotationFirst(file, task, scored)
  return excerpts.sort((a, b) => b.value - a.value)
}

/** A reader is better served by all of a function than by its best part. Of a very long one, by what follows its opening. */
function completingFunctions(ranked: RankedChunks): number[] {
  const { chunks, asides } = ranked
  const chances = ranked.chances()
  const lengthOf = ({ start, end }: LineRange): number => end - start + 1
  const isShort = (owner: Definition): boolean =>
    lengthOf(owner) - sumOf(within(owner, asides), lengthOf) <= WHOLE_LINES
  const functions = chunks.map(({ owner }) => (isFunction(owner) && isShort(owner) ? owner : undefined))
  return bestInGroup(chances, functions).map((best, at) => {
    const [before, { owner }] = [chunks[at - 1], chunks[at]!]
    const followsOpening = isFunction(owner) && before?.owner === owner && before.range.start <= owner.line
    return Math.max(chances[at]!, Math.max(best, followsOpening ? chances[at - 1]! : 0) * REST_OF_FUNCTION)
  })
}

function withDefinitionsFirst(
  { file, asides }: RankedChunks,
  defined: readonly Definition[],
  excerpts: Excerpt[],
): Excerpt[] {
  const others = excerpts.filter(({ anchor }) => !defined.some(({ start, end }) => start <= anchor && anchor <= end))
  return [
    ...excerptsOfRanges(file, implementationsOf(defined, asides), asides),
    ...others.map((other) => ({ ...other, value: other.value * BESIDE_EXACT })),
  ]
}

/** Without the overloads that lead up to them. */
function implementationsOf(defined: readonly Definition[], asides: readonly LineRange[]): Definition[] {
  const isAside = overlapping(asides)
  return defined.filter(({ line }) => !isAside({ start: line, end: line }))
}

function withQuotationFirst(file: SourceFile, { quotation }: Task, excerpts: Excerpt[]): Excerpt[] {
  if (quotation === undefined) return excerpts
  const lines = excerpts.map(({ start, end }) =>
    file.lines.slice(start - 1, end).findIndex((line) => quotation.test(line)),
  )
  const quoting = excerpts.reduce((sum, { value }, at) => sum + (lines[at]! < 0 ? 0 : value), 0)
  if (quoting === 0) return excerpts
  return excerpts.map((excerpt, at) =>
    lines[at]! < 0
      ? { ...excerpt, value: excerpt.value * BESIDE_EXACT }
      : { ...excerpt, value: excerpt.value / quoting, anchor: excerpt.start + lines[at]! },
  )
}

/** Types before their constructors and other namesakes. */
function definitionsOf(file: SourceFile, identifier: readonly string[] | undefined): Definition[] {
  if (!identifier) return []
  const qualified = file.named(identifier.slice(-2).join('.'))
  const named = (qualified.length > 0 ? qualified : file.named(identifier.at(-1)!)).filter(isDeclared)
  return withoutNested(named.sort((a, b) => a.depth - b.depth))
}

/** The line with the rarest of the task's terms. Code beats comments, and the line that names the definition beats both. */
function tellingLine(
  { file, matcher, found, asides }: RankedChunks,
  excerpt: Excerpt,
  owner: Definition | undefined,
): number {
  const isAside = overlapping(within(excerpt, asides))
  let best = { line: excerpt.anchor, score: isAside({ start: excerpt.anchor, end: excerpt.anchor }) ? -1 : 0 }
  for (let line = excerpt.start; line <= excerpt.end; line++) {
    if (isAside({ start: line, end: line })) continue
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

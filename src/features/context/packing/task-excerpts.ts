import type { SourceFile } from '../../../code/files/source-file.js'
import { softmax, weigh } from '../../../ranking/scoring/formulas.js'
import type { LineTerms, TaskMatcher } from '../../../ranking/task/line-terms.js'
import type { Task } from '../../../ranking/task/task.js'
import { isDeclared, LineKind, withoutNested, type Definition } from '../../../syntax/outline.js'
import { bestInGroup, isFunction } from './chunk-owners.js'
import { chunkSignals, type Chunk } from './chunk-signals.js'
import { CHUNK_WEIGHTS } from './chunk-weights.js'
import { excerptOf, excerptsInOrder, excerptsOfRanges } from './excerpts.js'
import type { Excerpt } from './items.js'

/**
 * The weights for short tasks are fitted on issue titles, whose fixes also touch imports and nearby code.
 * Someone who asks a question wants the definition that is named for it.
 */
const FOR_QUESTIONS = { nameInTitle: 2, imports: -1, neighbours: -0.5 }
const UNRELATED = -3
const INLINE_TEST = -3

const WHOLE_LINES = 60
const REST_OF_FUNCTION = 0.5

/** What a chunk is worth beside the definition or the very text that was asked for. */
const BESIDE_EXACT = 0.03

/** Only the leading excerpts are ever shown in part, or by one line. */
const WITH_TELLING_LINE = 12

/** The chunks of a file, best first, each with the chance that the task is about it. */
export function excerptsForTask(file: SourceFile, matcher: TaskMatcher): Excerpt[] {
  const { task } = matcher
  if (task.terms.size === 0) return excerptsInOrder(file, task.text)
  const found = matcher.scan(file.lines)
  const chunks = chunkSignals(file, matcher, found)
  const isAside = (owner: Definition | undefined): boolean => !task.asks.has('test') && file.isInlineTest(owner)
  const scores = chunks.map(({ signals, owner }) => scoreOf(signals, task) + (isAside(owner) ? INLINE_TEST : 0))
  const chances = completingFunctions(chunks, softmax(scores))
  const scored = [...chunks.keys()]
    .sort((a, b) => chances[b]! - chances[a]!)
    .flatMap((chunk, position) => {
      const { range, owner } = chunks[chunk]!
      const excerpt = excerptOf(file, range, chances[chunk]!, owner)
      if (excerpt && position < WITH_TELLING_LINE) excerpt.anchor = tellingLine(file, excerpt, owner, matcher, found)
      return excerpt ?? []
    })
  const defined = definitionsOf(file, task.identifier)
  const excerpts =
    defined.length > 0 ? withDefinitionsFirst(file, defined, scored) : withQuotationFirst(file, task, scored)
  return excerpts.sort((a, b) => b.value - a.value)
}

function scoreOf(signals: Chunk['signals'], task: Task): number {
  if (task.long) return weigh(signals, CHUNK_WEIGHTS.long)
  const isUnrelated = signals.ownerMatch + signals.joined + signals.linkedLine === 0
  return weigh(signals, CHUNK_WEIGHTS.short) + weigh(signals, FOR_QUESTIONS) + (isUnrelated ? UNRELATED : 0)
}

/** A reader is better served by all of a function than by its best part, unless it is very long. */
function completingFunctions(chunks: readonly Chunk[], chances: readonly number[]): number[] {
  const functions = chunks.map(({ owner }) =>
    isFunction(owner) && owner.end - owner.start < WHOLE_LINES ? owner : undefined,
  )
  return bestInGroup(chances, functions).map((best, chunk) => Math.max(chances[chunk]!, best * REST_OF_FUNCTION))
}

function withDefinitionsFirst(file: SourceFile, defined: readonly Definition[], excerpts: Excerpt[]): Excerpt[] {
  const others = excerpts.filter(({ anchor }) => !defined.some(({ start, end }) => start <= anchor && anchor <= end))
  return [
    ...excerptsOfRanges(file, defined),
    ...others.map((other) => ({ ...other, value: other.value * BESIDE_EXACT })),
  ]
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

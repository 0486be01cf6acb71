import { answerIn, type AnswerFormat } from '../../features/context/answer.js'
import { ranksWithMap, type ContextData, type Question } from '../../features/context/data.js'
import type { Item, Window } from '../../features/context/packing/items.js'
import { labelOf } from '../../features/knowledge/notes/note.js'
import { usableMap } from '../../features/map/format/usable.js'
import type { Reference } from '../../features/references/data.js'
import { fenceLanguageOf } from '../../languages/lookup.js'
import { Budget } from '../../output/budget.js'
import type { Discovery } from '../../output/receipt.js'
import type { Reason } from '../../ranking/reasons.js'
import { parseTask } from '../../ranking/task/task.js'
import { taskWarnings } from '../../ranking/task/text.js'
import { overlapping } from '../../util/lines.js'
import type { Call } from '../shared/command.js'
import { referenceLines } from '../shared/references-view.js'
import { counted, fenced, oneLine, type DiffLine, type Style } from '../shared/style.js'
import { unsearchedRemarks } from '../shared/unsearched-view.js'
import { withCalibration } from './calibration.js'
import type { ContextInput } from './command.js'
import { questionOf } from './question.js'

type Result = Discovery<ContextData>

export function run(call: Call<Result>, input: ContextInput): Promise<Result> {
  return answerAs(call, input, (result) => result)
}

/** Answers `context` in the format that `present` makes, with the same ranking for all. */
export function answerAs<Shown>(
  call: Call<Shown>,
  input: ContextInput,
  present: AnswerFormat<Shown>['present'],
): Promise<Shown> {
  return withCalibration(call.repository, input.strategy, (approach, warnings) =>
    answer(call, input, questionOf(input, approach), present, warnings),
  )
}

async function answer<Shown>(
  call: Call<Shown>,
  input: ContextInput,
  question: Question,
  present: AnswerFormat<Shown>['present'],
  earlierWarnings: readonly string[],
): Promise<Shown> {
  const { repository, tree, spell } = call
  const budget = await Budget.of(input.budget, input.tokenizer, call.render)
  const usesMap = input.map === true || ranksWithMap(question)
  const task = parseTask(question.task)
  const { authored, warnings } = usesMap ? await usableMap(repository) : { warnings: [] }
  const indexed = await tree.indexed()
  indexed.warnings.push(...warnings, ...taskWarnings(input.task), ...earlierWarnings)
  const inScope = await repository.scope(indexed.snapshot, input.profile, [input.in ?? []].flat())
  const draw = input.map
    ? await (await import('../../features/context/diagrams.js')).diagramsWithin(indexed, authored, budget.tokens)
    : undefined
  const { shown } = await answerIn({ repository, indexed, inScope, authored }, question, task, {
    budget,
    present,
    spell,
    draw,
  })

  return shown
}

const IN_WORDS: Record<Reason, string> = {
  exact_match: 'exact text',
  term_match: 'terms',
  definition: 'definition',
  path_match: 'path',
  mentioned: 'mentioned',
  stack_frame: 'stack trace',
  import_neighbor: 'imports',
  history: 'history',
  changed_file: 'changed',
  test_file: 'test',
  config_file: 'config',
  landmark: 'landmark',
  focus: 'focus',
  caller: 'caller',
  callee: 'callee',
}

export function view({ status, data, confidence, next }: Discovery<ContextData>, style: Style): string {
  const notes = [
    status === 'empty' ? 'Nothing here is about that' : `confidence ${confidence}`,
    ...(data.calibrated ? ['calibrated'] : []),
    ...(data.unknownWords ? [`no file has ${data.unknownWords.map((word) => `"${word}"`).join(', ')}`] : []),
    ...(data.omitted > 0 ? [`${counted(data.omitted, 'more file')} not shown`] : []),
    ...(data.omittedLines ? [`${counted(data.omittedLines, 'changed line')} not shown`] : []),
    ...(data.omittedReferences
      ? [`${counted(data.omittedReferences, 'more use')} of what changed (raise --budget)`]
      : []),
    ...(data.omittedNotes ? [`${counted(data.omittedNotes, 'more note')} on these files`] : []),
    ...(status === 'empty' ? unsearchedRemarks(data) : []),
  ]
  const blocks = data.items.map((item) => itemLines(item, style).join('\n'))
  const spaced = blocks.map((block, at) =>
    isOneLiner(data.items[at]) && isOneLiner(data.items[at + 1]) ? block : `${block}\n`,
  )
  const diagram = data.mermaid === undefined ? [] : [`${fenced(data.mermaid, 'mermaid')}\n`]
  const governing = (data.notes ?? []).map(
    (note) =>
      `${style.colors.yellow(`${labelOf(note)}:`)} ${oneLine(note.title)} ${style.colors.dim(`[${oneLine(note.ref)}]`)}`,
  )
  const uses = (heading: string, references: readonly Reference[] = []): string[] =>
    references.length > 0
      ? [style.colors.yellow(heading), ...referenceLines(references, style, ({ target }) => `of ${target!.symbol}`), '']
      : []
  const unseen = [
    ...uses('Removed or renamed, and still used:', data.stale),
    ...uses('Unchanged uses of changed signatures:', data.callers),
  ]
  return [...spaced, ...unseen, ...diagram, ...governing, style.colors.dim(notes.join('; ')), ...style.next(next)].join(
    '\n',
  )
}

function isOneLiner(item: Item | undefined): boolean {
  return (
    item !== undefined &&
    !item.outline &&
    item.windows.length < 2 &&
    item.windows.every(({ start, end, removed }) => start === end && !removed)
  )
}

function itemLines({ path, reasons, windows, outline = [], deleted }: Item, style: Style): string[] {
  const { bold, dim, green } = style.colors
  // A caller or a callee says more than the wider reason that comes with it.
  const told = reasons.filter(
    (reason) =>
      !(reason === 'import_neighbor' && reasons.includes('caller')) &&
      !(reason === 'definition' && reasons.includes('callee')),
  )
  const why = dim(`  [${[...(deleted ? ['deleted'] : []), ...told.map((reason) => IN_WORDS[reason])].join(', ')}]`)
  const heading = ({ start, end, symbol }: Window): string =>
    style.place(path, start, end) + (symbol ? `  ${bold(oneLine(symbol))}` : '')
  const body = (window: Window): string => {
    const { start, end, text, added, removed } = window
    if (start === end && !removed) return `  ${added ? '+' : ' '} ${oneLine(text.trim())}`
    return (added ?? removed) ? style.diff(diffLinesOf(window)) : style.source(text, start, fenceLanguageOf(path))
  }
  const entries = outline.map(({ start, end, symbol }) => `    ${green(`${start}-${end}`)} ${oneLine(symbol)}`)
  if (windows.length === 0) return [style.place(path) + why]
  if (entries.length > 0) return [heading(windows[0]!) + why, ...entries]
  return windows.flatMap((window, at) => [heading(window) + (at === 0 ? why : ''), body(window)])
}

function diffLinesOf({ start, end, text, added = [], removed = [] }: Window): DiffLine[] {
  const isAdded = overlapping(added)
  const before = new Map(
    removed.map((part) => [part.before, part.text.split('\n').map((old): DiffLine => ({ sign: '-', text: old }))]),
  )
  const lines = text.split('\n').flatMap((own, at): DiffLine[] => {
    const line = start + at
    return [...(before.get(line) ?? []), { sign: isAdded({ start: line, end: line }) ? '+' : ' ', line, text: own }]
  })
  return [...lines, ...(before.get(end + 1) ?? [])]
}

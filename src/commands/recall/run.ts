import { Catalogue } from '../../features/knowledge/notes/catalogue.js'
import type { KnowledgeHit, RecallData, RecalledNote } from '../../features/knowledge/recall/data.js'
import { takingTurns } from '../../features/knowledge/recall/hits.js'
import { packNotes } from '../../features/knowledge/recall/note-pack.js'
import { notesByWords } from '../../features/knowledge/recall/rank-notes.js'
import { recallAll, recallRelevant, type Recalled } from '../../features/knowledge/recall/recall.js'
import { Relevance } from '../../features/knowledge/recall/relevance.js'
import { Budget, LEAST_FOR_NEXT } from '../../output/budget.js'
import { RepoContextError } from '../../output/errors.js'
import type { Discovery } from '../../output/receipt.js'
import { parseTask } from '../../ranking/task/task.js'
import { taskTextOf, taskWarnings } from '../../ranking/task/text.js'
import { sourceOf } from '../../repo/files/snapshot.js'
import { asArgument } from '../../util/shell.js'
import type { Call, Viewing } from '../shared/command.js'
import { hitSections } from '../shared/knowledge-view.js'
import { oneLine, plain, type Style } from '../shared/style.js'
import type { RecallInput } from './command.js'

type Result = Discovery<RecallData>

/** The default budget of each level. */
const USUAL_BUDGETS = [1200, 4000] as const

export async function run(call: Call<Result>, input: RecallInput): Promise<Result> {
  const { repository, tree } = call
  const { scope, level } = input
  const text = taskTextOf(input.task)
  if (text === '' && scope === 'relevant')
    throw new RepoContextError(
      'usage',
      'The task is missing.',
      'Say what you are about to do, or use --scope full or minimal.',
    )
  const budget = await Budget.of(input.budget ?? USUAL_BUDGETS[level], input.tokenizer, call.render)
  const task = parseTask(text)
  const answer = (catalogue: Catalogue, recalled: Recalled): Result => {
    const warnings = [...taskWarnings(input.task), ...catalogue.warnings(), ...recalled.warnings]
    return budget.require(withinBudget(call, scope, catalogue, { ...recalled, warnings }, budget))
  }
  const open = async (): Promise<Catalogue> => Catalogue.open(await tree.snapshot(), repository.config)
  if (scope === 'minimal' || (scope === 'full' && text === '')) {
    const catalogue = await open()
    return answer(catalogue, recallAll(catalogue, scope, level > 0))
  }
  const indexed = await tree.indexed()
  const [catalogue, relevance] = [await open(), new Relevance(indexed, task)]
  if (scope === 'relevant') return answer(catalogue, await recallRelevant(repository, catalogue, relevance, level > 0))
  const onTask = notesByWords(catalogue, relevance).map(({ note }) => note)
  return answer(catalogue, recallAll(catalogue, scope, level > 0, onTask))
}

function withinBudget(
  call: Call<Result>,
  scope: RecallData['scope'],
  catalogue: Catalogue,
  recalled: Recalled,
  budget: Budget<Result>,
): Result {
  const { rankedBy, confidence, evidence, warnings } = recalled
  const hitCount = recalled.hits.flat().length
  const total = recalled.notes.length + hitCount
  const resultOf = (notes: RecalledNote[], hits: KnowledgeHit[]): Result => {
    const omitted = total - notes.length - hits.length
    // An adapter may give a ref that only people can follow, such as a URL.
    const toRead = notes.length > 0 ? notes.find(({ truncated }) => truncated) : hits.find(({ adapter }) => !adapter)
    const next = total === 0 ? ['note', 'list'] : toRead && ['read', ...asArgument(toRead.ref)]
    return {
      status: total > 0 ? 'ok' : 'empty',
      data: { scope, ...(rankedBy && { rankedBy }), notes, hits, omitted },
      source: sourceOf(catalogue.snapshot),
      confidence: total > 0 ? confidence : 'none',
      evidence,
      truncated: omitted > 0 || notes.some(({ truncated }) => truncated),
      next: next && budget.tokens >= LEAST_FOR_NEXT ? [call.spell(...next)] : [],
      warnings,
    }
  }
  const forHits = recalled.notes.length > 0 ? budget.narrowed(budget.tokens / 4) : budget
  const hits = takingTurns(
    recalled.hits,
    forHits.mostFitting(hitCount, (count) => resultOf([], takingTurns(recalled.hits, count))),
  )
  return packNotes(catalogue, recalled.notes, budget, (notes) => resultOf(notes, hits))
}

export function view(
  { status, data, next }: Discovery<RecallData>,
  style: Style,
  { input }: Viewing<RecallInput>,
): string {
  const { scope, rankedBy, notes, hits, omitted } = data
  const standsIn = input.level === 1 && notes.length === 0 && hits.length > 0
  const remarks = [
    ...(status === 'empty' ? [scope === 'relevant' ? 'Nothing is written about that' : 'There is no active note'] : []),
    ...(standsIn ? ['No note of the tree is about that'] : []),
    ...(rankedBy ? [rankedBy === 'words' ? 'ranked by words' : 'ranked by words and meaning'] : []),
    ...(omitted > 0 ? [`${omitted} more not shown`] : []),
  ]
  const footer = [
    ...hitSections(hits, style),
    ...(remarks.length > 0 ? [style.colors.dim(remarks.join('; '))] : []),
    ...style.next(next),
  ]
  return [...notes.map((note) => noteView(note, style)), footer.join('\n')].filter(Boolean).join('\n\n')
}

function noteView(
  { title, kind, status, confidence, date, ref, text, truncated }: RecalledNote,
  { colors }: Style,
): string {
  const facts = [
    kind,
    `confidence ${confidence}`,
    ...(status === 'active' ? [] : [status]),
    ...(date ? [date] : []),
    ref,
  ]
  return [
    colors.bold(`## ${oneLine(title)}`),
    colors.dim(oneLine(`${facts.join(', ')}${truncated ? ' (cut short)' : ''}`)),
    ...(text ? ['', plain(text)] : []),
  ].join('\n')
}

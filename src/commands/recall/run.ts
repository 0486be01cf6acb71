import { withIndex } from '../../indexing/with-index.js'
import { Catalogue } from '../../knowledge/notes/catalogue.js'
import type { Hit, RecallData, RecalledNote } from '../../knowledge/recall/data.js'
import { takingTurns } from '../../knowledge/recall/hits.js'
import { packNotes } from '../../knowledge/recall/note-pack.js'
import { notesByWords } from '../../knowledge/recall/rank-notes.js'
import { recallAll, recallRelevant, type Recalled } from '../../knowledge/recall/recall.js'
import { Relevance } from '../../knowledge/recall/relevance.js'
import { Budget, LEAST_FOR_NEXT } from '../../receipt/budget.js'
import { RepoContextError } from '../../receipt/errors.js'
import type { Discovery } from '../../receipt/receipt.js'
import { asArgument } from '../../receipt/shell.js'
import { sourceOf } from '../../repo/snapshot.js'
import { parseTask } from '../../retrieval/task/task.js'
import type { Call } from '../command.js'
import { taskTextOf, taskWarnings } from '../../retrieval/task/text.js'
import type { RecallInput } from './command.js'

export { view } from './view.js'

type Result = Discovery<RecallData>

/** By level. */
const USUAL_BUDGETS = [1200, 4000] as const

export async function run(call: Call<Result>, input: RecallInput): Promise<Result> {
  const { repository } = call
  const { scope, level } = input
  const text = taskTextOf(input.task)
  if (text === '' && scope === 'relevant')
    throw new RepoContextError(
      'usage',
      'The task is missing.',
      'Say what you are about to do, or use --scope full or minimal.',
    )
  const budget = await Budget.of(input.budget ?? USUAL_BUDGETS[level], input.tokenizer, call.render)
  const [tree, task] = await repository.lookWhile(() => parseTask(text))
  const answer = (catalogue: Catalogue, recalled: Recalled): Result => {
    const warnings = [...taskWarnings(input.task), ...catalogue.warnings(), ...recalled.warnings]
    return budget.require(withinBudget(call, scope, catalogue, { ...recalled, warnings }, budget))
  }
  const open = async (): Promise<Catalogue> => Catalogue.open(await tree.snapshot, repository.config)
  if (scope === 'minimal' || (scope === 'full' && text === '')) {
    const catalogue = await open()
    return answer(catalogue, recallAll(catalogue, scope, level > 0))
  }
  return withIndex(
    tree,
    async (indexed) => {
      const [catalogue, relevance] = [await open(), new Relevance(indexed, task)]
      if (scope === 'relevant')
        return answer(catalogue, await recallRelevant(repository, catalogue, relevance, level > 0))
      const onTask = notesByWords(catalogue, relevance).map(({ note }) => note)
      return answer(catalogue, recallAll(catalogue, scope, level > 0, onTask))
    },
    call.onProgress,
  )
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
  const resultOf = (notes: RecalledNote[], hits: Hit[]): Result => {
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

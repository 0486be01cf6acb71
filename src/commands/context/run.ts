import { answerIn, type Format } from '../../context/answer.js'
import { isGated, ranksWithMap, type ContextData } from '../../context/data.js'
import type { Draw } from '../../context/diagrams.js'
import { withIndex, type Indexed } from '../../indexing/with-index.js'
import { usableMap } from '../../map/usable.js'
import { Budget } from '../../receipt/budget.js'
import type { Discovery } from '../../receipt/receipt.js'
import { parseTask } from '../../retrieval/task/task.js'
import { taskWarnings } from '../../retrieval/task/text.js'
import type { Call } from '../command.js'
import type { ContextInput } from './command.js'
import { questionOf } from './question.js'

export { view } from './view.js'

type Result = Discovery<ContextData>

export function run(call: Call<Result>, input: ContextInput): Promise<Result> {
  return answerAs(call, input, (result) => result)
}

/** The same ranking in any format. */
export async function answerAs<Shown>(
  call: Call<Shown>,
  input: ContextInput,
  present: Format<Shown>['present'],
): Promise<Shown> {
  const { repository, spell } = call
  const question = questionOf(input, repository)
  const budget = await Budget.of(input.budget, input.tokenizer, call.render)
  const usesMap = input.map === true || ranksWithMap(question)
  const [tree, [task, { authored, warnings }]] = await repository.lookWhile(
    async () => [parseTask(question.task), usesMap ? await usableMap(repository) : { warnings: [] }] as const,
  )
  const drawer = async ({ snapshot }: Indexed): Promise<Draw> => {
    const { diagramsWithin } = await import('../../context/diagrams.js')
    return diagramsWithin(repository, snapshot, authored, budget.tokens)
  }
  const answer = async (indexed: Indexed): Promise<Shown> => {
    indexed.warnings.push(...warnings, ...taskWarnings(input.task))
    if (question.strategy === 'calibrated' && !question.policy)
      indexed.warnings.push('No policy is adopted here, so this is the gated answer. `calibrate` looks for one.')
    const inScope = await repository.scope(indexed.snapshot, input.profile, [input.in ?? []].flat())
    const format = { budget, present, spell, draw: input.map ? await drawer(indexed) : undefined }
    return (await answerIn({ repository, indexed, inScope, authored }, question, task, format)).shown
  }
  const shown = await withIndex(tree, answer, call.onProgress)
  if (repository.config.calibration?.auto && isGated(question) && input.strategy !== 'gated')
    await (await import('../../evidence/calibration/auto.js')).advanceCalibration(repository)
  return shown
}

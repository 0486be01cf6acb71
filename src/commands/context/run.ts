import { ranksWithMap, type ContextData } from '../../context/data.js'
import type { Draw } from '../../context/diagrams.js'
import { findOffers, type Findings } from '../../context/find.js'
import { usableMap } from '../../context/map-evidence.js'
import { withIndex, type Indexed } from '../../indexing/with-index.js'
import { pack, type Limits, type Pack } from '../../packing/pack.js'
import { Budget } from '../../receipt/budget.js'
import type { Discovery } from '../../receipt/receipt.js'
import { sourceOf } from '../../repo/snapshot.js'
import { parseTask } from '../../retrieval/task/task.js'
import type { Call } from '../command.js'
import { skippedOf } from '../skipped.js'
import type { ContextInput } from './command.js'
import { nextSteps } from './next.js'
import { LONGEST_TASK, questionOf, windowLimitOf } from './question.js'

export { view } from './view.js'

type Result = Discovery<ContextData>

/** Below this many tokens the room goes to files, not to suggestions. */
const LEAST_FOR_NEXT = 300

export async function run(call: Call<Result>, input: ContextInput): Promise<Result> {
  const { repository } = call
  const question = questionOf(input)
  const budget = await Budget.of(input.budget, input.tokenizer, call.render)
  const usesMap = input.map === true || ranksWithMap(question)
  const [tree, [task, { authored, warnings }]] = await repository.lookWhile(
    async () => [parseTask(question.task), usesMap ? await usableMap(repository) : { warnings: [] }] as const,
  )
  const drawer = async ({ snapshot }: Indexed): Promise<Draw> => {
    const { diagramsWithin } = await import('../../context/diagrams.js')
    return diagramsWithin(repository, snapshot, authored, budget.tokens)
  }
  const answer = async (indexed: Indexed): Promise<Result> => {
    indexed.warnings.push(...warnings)
    if (input.task.length > LONGEST_TASK)
      indexed.warnings.push(`Only the first ${LONGEST_TASK} characters of the task were read.`)
    const inScope = await repository.scope(indexed.snapshot, input.profile, [input.in ?? []].flat())
    const findings = await findOffers(repository, indexed, inScope, question, task, authored)
    const next = nextSteps(question, findings.offers).map((args) => call.spell(...args))
    const brief = !task.long && question.stage === 'implement' && question.focus.length === 0
    const draw = input.map ? await drawer(indexed) : undefined
    return withinBudget({ ...findings, draw }, indexed, next, budget, { windows: windowLimitOf(input), brief })
  }
  return withIndex(tree, answer, call.onProgress)
}

function withinBudget(
  { offers, confidence, evidence, unknownWords, omittedFrom, draw }: Findings & { draw: Draw | undefined },
  indexed: Indexed,
  suggested: string[],
  budget: Budget<Result>,
  limits: Pick<Limits, 'windows' | 'brief'>,
): Result {
  const { snapshot, warnings } = indexed
  const pinned = offers.filter(({ standing }) => standing === 'pinned').length
  const skipped = skippedOf(indexed)
  const resultOf = ({ items, cut }: Pack, next: string[], isDrawn: boolean): Result => ({
    status: offers.length > 0 ? 'ok' : 'empty',
    data: {
      items,
      omitted: omittedFrom(items),
      ...skipped,
      ...(unknownWords.length > 0 && items.length > 0 && { unknownWords }),
      ...(isDrawn && draw?.(items.map(({ path }) => path))),
    },
    source: sourceOf(snapshot),
    confidence,
    evidence,
    truncated: cut || omittedFrom(items) > 0,
    next,
    warnings: items.length < pinned ? [...warnings, 'The budget cannot list every --focus file.'] : warnings,
  })
  const packWith = (next: string[], isDrawn: boolean): Result => {
    const fits = (draft: Pack): boolean => budget.fits(resultOf(draft, next, isDrawn))
    return resultOf(pack(offers, { ...limits, tokens: budget.tokens, fits }), next, isDrawn)
  }
  const full = packWith(budget.tokens >= LEAST_FOR_NEXT || offers.length === 0 ? suggested : [], true)
  const isEnough = budget.fits(full) && full.data.items.length >= Math.min(Math.max(pinned, 1), offers.length)
  return isEnough ? full : budget.require(packWith([], false))
}

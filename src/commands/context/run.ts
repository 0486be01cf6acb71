import type { ContextData } from '../../context/data.js'
import { findOffers } from '../../context/find.js'
import { withIndex } from '../../indexing/with-index.js'
import { pack, type Pack } from '../../packing/pack.js'
import { Budget } from '../../receipt/budget.js'
import type { Discovery } from '../../receipt/receipt.js'
import { sourceOf } from '../../repo/snapshot.js'
import { parseTask } from '../../retrieval/task/task.js'
import type { Call } from '../command.js'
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
  const tree = repository.look()
  // Git is at work meanwhile.
  const task = parseTask(question.task)
  return withIndex(
    tree,
    async (indexed) => {
      const { snapshot, index, warnings } = indexed
      if (input.task.length > LONGEST_TASK)
        warnings.push(`Only the first ${LONGEST_TASK} characters of the task were read.`)
      const inScope = await repository.scope(snapshot, input.profile, [input.in ?? []].flat())
      const { offers, confidence, evidence, omittedFrom } = await findOffers(
        repository,
        indexed,
        inScope,
        question,
        task,
      )
      const pinned = offers.filter(({ standing }) => standing === 'pinned').length
      const unreadable = [...snapshot.listing.leftOut.values(), ...index.leftOut.values()].filter((reason) =>
        SKIPPED.includes(reason),
      )
      const resultOf = ({ items, cut }: Pack, next: string[]): Result => ({
        status: offers.length > 0 ? 'ok' : 'empty',
        data: { items, omitted: omittedFrom(items), ...(unreadable.length > 0 && { skipped: unreadable.length }) },
        source: sourceOf(snapshot),
        confidence,
        evidence,
        truncated: cut || omittedFrom(items) > 0,
        next,
        warnings: items.length < pinned ? [...warnings, 'The budget cannot list every --focus file.'] : warnings,
      })
      const suggested = nextSteps(question, offers).map((args) => call.spell(...args))
      const packWith = (next: string[]): Result => {
        const fits = (draft: Pack): boolean => budget.fits(resultOf(draft, next))
        return resultOf(pack(offers, { tokens: input.budget, windows: windowLimitOf(input), fits }), next)
      }
      const full = packWith(input.budget >= LEAST_FOR_NEXT || offers.length === 0 ? suggested : [])
      const isEnough = budget.fits(full) && full.data.items.length >= Math.min(Math.max(pinned, 1), offers.length)
      return isEnough ? full : budget.firstFitting(packWith([]))
    },
    call.onProgress,
  )
}

const SKIPPED = ['binary', 'minified', 'too_large', 'unreadable']

import { ranksWithMap, type ContextData } from '../../context/data.js'
import type { Draw } from '../../context/diagrams.js'
import { findOffers, type Findings } from '../../context/find.js'
import { notesGoverning, type GoverningNotes } from '../../context/notes.js'
import { withIndex, type Indexed } from '../../indexing/with-index.js'
import type { Note } from '../../knowledge/notes/note.js'
import { usableMap } from '../../map/usable.js'
import type { Offer } from '../../packing/items.js'
import { pack, type Limits, type Pack } from '../../packing/pack.js'
import { Budget } from '../../receipt/budget.js'
import type { Discovery } from '../../receipt/receipt.js'
import type { Reader } from '../../repo/reader.js'
import { sourceOf } from '../../repo/snapshot.js'
import { parseTask } from '../../retrieval/task/task.js'
import type { Call } from '../command.js'
import { LEAST_FOR_NEXT } from '../fitting.js'
import { skippedOf } from '../skipped.js'
import { taskWarnings } from '../task-text.js'
import type { ContextInput } from './command.js'
import { nextSteps } from './next.js'
import { questionOf, windowLimitOf } from './question.js'

export { view } from './view.js'

type Result = Discovery<ContextData>

/** What a result was made from, for a format that shows more of it. */
export interface Sources {
  offers: readonly Offer[]
  notes: readonly Note[]
  reader: Reader
}

export function run(call: Call<Result>, input: ContextInput): Promise<Result> {
  return answerAs(call, input, (result) => result)
}

/** The same ranking in any format: it is what `present` makes of a draft that has to fit the budget. */
export async function answerAs<Shown>(
  call: Call<Shown>,
  input: ContextInput,
  present: (result: Result, sources: Sources) => Shown,
): Promise<Shown> {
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
  const answer = async (indexed: Indexed): Promise<Shown> => {
    indexed.warnings.push(...warnings, ...taskWarnings(input.task))
    const inScope = await repository.scope(indexed.snapshot, input.profile, [input.in ?? []].flat())
    const findings = await findOffers(repository, indexed, inScope, question, task, authored)
    const next = nextSteps(question, findings.offers).map((args) => call.spell(...args))
    const brief = !task.long && question.stage === 'implement' && question.focus.length === 0
    const draw = input.map ? await drawer(indexed) : undefined
    const notesOn = await notesGoverning(repository.config, indexed, findings.offers, budget.tokens)
    const sources = { offers: findings.offers, notes: notesOn?.all ?? [], reader: indexed.snapshot.reader }
    const show = (result: Result): Shown => present(result, sources)
    const limits = { windows: windowLimitOf(input), brief }
    return show(withinBudget({ ...findings, draw, notesOn }, indexed, next, budget.through(show), limits))
  }
  return withIndex(tree, answer, call.onProgress)
}

function withinBudget(
  {
    offers,
    confidence,
    evidence,
    unknownWords,
    omittedFrom,
    draw,
    notesOn,
  }: Findings & { draw: Draw | undefined; notesOn: GoverningNotes | undefined },
  indexed: Indexed,
  suggested: string[],
  budget: Budget<Result>,
  limits: Pick<Limits, 'windows' | 'brief'>,
): Result {
  const { snapshot, warnings } = indexed
  const pinned = offers.filter(({ standing }) => standing === 'pinned').length
  const skipped = skippedOf(indexed)
  const resultOf = ({ items, cut }: Pack, next: string[], hasExtras: boolean): Result => {
    const paths = items.map(({ path }) => path)
    const { data: governed, warnings: retired = [] } = notesOn?.of(paths, hasExtras) ?? {}
    return {
      status: offers.length > 0 ? 'ok' : 'empty',
      data: {
        items,
        omitted: omittedFrom(items),
        ...skipped,
        ...(unknownWords.length > 0 && items.length > 0 && { unknownWords }),
        ...governed,
        ...(hasExtras && draw?.(paths)),
      },
      source: sourceOf(snapshot),
      confidence,
      evidence: governed?.notes ? [...evidence, 'notes'] : evidence,
      truncated: cut || omittedFrom(items) > 0 || governed?.omittedNotes !== undefined,
      next,
      warnings: [
        ...warnings,
        ...retired,
        ...(items.length < pinned ? ['The budget cannot list every --focus file.'] : []),
      ],
    }
  }
  const packWith = (next: string[], hasExtras: boolean): Result => {
    const fits = (draft: Pack): boolean => budget.fits(resultOf(draft, next, hasExtras))
    return resultOf(pack(offers, { ...limits, tokens: budget.tokens, fits }), next, hasExtras)
  }
  const full = packWith(budget.tokens >= LEAST_FOR_NEXT || offers.length === 0 ? suggested : [], true)
  const isEnough = budget.fits(full) && full.data.items.length >= Math.min(Math.max(pinned, 1), offers.length)
  return isEnough ? full : budget.require(packWith([], false))
}

import type { Note } from '../knowledge/notes/note.js'
import type { Offer } from '../packing/items.js'
import { pack, type Pack } from '../packing/pack.js'
import { LEAST_FOR_NEXT, type Budget } from '../receipt/budget.js'
import type { Discovery } from '../receipt/receipt.js'
import type { Reader } from '../repo/reader.js'
import { sourceOf } from '../repo/snapshot.js'
import type { Task } from '../retrieval/task/task.js'
import { unsearchedOf } from '../search/unsearched.js'
import type { ContextData, Question } from './data.js'
import type { Draw } from './diagrams.js'
import { findOffers, type Findings } from './find.js'
import { nextSteps } from './next.js'
import { notesGoverning } from './notes.js'
import type { SearchSpace } from './search-space.js'

type Result = Discovery<ContextData>

/** What a result was made from, for a format that shows more of it. */
export interface Sources {
  offers: readonly Offer[]
  notes: readonly Note[]
  reader: Reader
}

/** It is what `present` makes of a draft that has to fit the budget. */
export interface Format<Shown> {
  budget: Budget<Shown>
  present: (result: Result, sources: Sources) => Shown
  spell: (...args: string[]) => string
  draw?: Draw
}

/** The answer of `context`, for the command and for all that measures it. */
export async function answerIn<Shown>(
  space: SearchSpace,
  question: Question,
  task: Task,
  { budget: ceiling, present, spell, draw }: Format<Shown>,
): Promise<{ shown: Shown; findings: Findings }> {
  const { repository, indexed } = space
  const findings = await findOffers(space, question, task)
  const { offers, confidence, evidence, unknownWords, omittedFrom } = findings
  const notesOn = await notesGoverning(repository.config, indexed, offers, ceiling.tokens)
  const sources = { offers, notes: notesOn?.all ?? [], reader: indexed.snapshot.reader }
  const budget = ceiling.through((result: Result) => present(result, sources))
  const pinned = offers.filter(({ standing }) => standing === 'pinned').length
  const skipped = unsearchedOf(indexed, offers.length === 0)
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
        ...(question.policy && { calibrated: true }),
        ...governed,
        ...(hasExtras && draw?.(paths)),
      },
      source: sourceOf(indexed.snapshot),
      confidence,
      evidence: governed?.notes ? [...evidence, 'notes'] : evidence,
      truncated: cut || omittedFrom(items) > 0 || governed?.omittedNotes !== undefined,
      next,
      warnings: [
        ...indexed.warnings,
        ...retired,
        ...(items.length < pinned ? ['The budget cannot list every --focus file.'] : []),
      ],
    }
  }
  const brief = !task.long && question.stage === 'implement' && question.focus.length === 0
  const packWithin = (limit: Budget<Result>, next: string[], hasExtras: boolean, some = offers): Result => {
    const fits = (draft: Pack): boolean => limit.fits(resultOf(draft, next, hasExtras))
    return resultOf(pack(some, { windows: question.windowLimit, brief, tokens: limit.tokens, fits }), next, hasExtras)
  }
  const suggested = nextSteps(question, offers).map((args) => spell(...args))
  const next = budget.tokens >= LEAST_FOR_NEXT || offers.length === 0 ? suggested : []
  const needed = Math.min(Math.max(pinned, 1), offers.length)
  const attempts = [
    () => packWithin(budget.rough, next, true),
    () => packWithin(budget, next, true),
    () => packWithin(budget, [], false),
  ]
  for (const attempt of attempts) {
    const result = attempt()
    if (result.data.items.length >= needed && budget.fits(result)) return { shown: present(result, sources), findings }
  }
  // The files that have to be listed are not given up for an estimate.
  const barest = offers
    .filter(({ standing }, at) => at === 0 || standing === 'pinned')
    .map((offer): Offer => ({ ...offer, shows: 'line' }))
  return { shown: present(budget.require(packWithin(budget.rough, [], false, barest)), sources), findings }
}

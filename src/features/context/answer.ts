import { WORD } from '../../code/index/terms/terms.js'
import { languageOf } from '../../languages/lookup.js'
import { LEAST_FOR_NEXT, type Budget } from '../../output/budget.js'
import type { Discovery } from '../../output/receipt.js'
import type { Task } from '../../ranking/task/task.js'
import type { Reader } from '../../repo/files/reader.js'
import { sourceOf } from '../../repo/files/snapshot.js'
import { maskText } from '../../repo/redaction/mask.js'
import { isDeclared } from '../../syntax/outline.js'
import type { Note } from '../knowledge/notes/note.js'
import { writeFileRef } from '../read/ref.js'
import { unsearchedOf } from '../search/unsearched.js'
import type { ContextData, Question } from './data.js'
import type { Draw } from './diagrams.js'
import { findCandidates, type Findings } from './find.js'
import { notesGoverning } from './notes.js'
import type { PackCandidate } from './packing/items.js'
import { pack, type Pack } from './packing/pack.js'
import type { ReviewData, ReviewFields } from './review-fields.js'
import type { SearchSpace } from './search-space.js'

type Result = Discovery<ContextData>

/** What a result was made from, for a format that shows more of it. */
export interface AnswerSources {
  packCandidates: readonly PackCandidate[]
  notes: readonly Note[]
  reader: Reader
}

/** It is what `present` makes of a draft that has to fit the budget. */
export interface AnswerFormat<Shown> {
  budget: Budget<Shown>
  present: (result: Result, sources: AnswerSources) => Shown
  spell: (...args: string[]) => string
  draw?: Draw
}

/** The answer of `context`, for the command and for all that measures it. */
export async function answerIn<Shown>(
  space: SearchSpace,
  question: Question,
  task: Task,
  { budget: ceiling, present, spell, draw }: AnswerFormat<Shown>,
): Promise<{ shown: Shown; findings: Findings }> {
  const { repository, indexed } = space
  const findings = await findCandidates(space, question, task)
  const { packCandidates, confidence, evidence, unknownWords, omittedFrom, review } = findings
  const notesOn = await notesGoverning(repository.config, indexed, packCandidates, ceiling.tokens)
  const sources = { packCandidates, notes: notesOn?.all ?? [], reader: indexed.snapshot.reader }
  const budget = ceiling.through((result: Result) => present(result, sources))
  const pinned = packCandidates.filter(({ standing }) => standing === 'pinned').length
  const skipped = unsearchedOf(indexed, packCandidates.length === 0)
  let reviewFields: ReviewFields | undefined = undefined
  const resultOf = (
    { items, cut }: Pack,
    next: string[],
    hasExtras: boolean,
    unseen = reviewFields?.(items, hasExtras),
  ): Result => {
    const paths = items.map(({ path }) => path)
    const { data: governed, warnings: retired = [] } = notesOn?.of(paths, hasExtras) ?? {}

    return {
      status: packCandidates.length > 0 ? 'ok' : 'empty',
      data: {
        items,
        omitted: omittedFrom(items),
        ...skipped,
        ...(unknownWords.length > 0 && items.length > 0 && { unknownWords }),
        ...(question.policy && { calibrated: true }),
        ...governed,
        ...unseen,
        ...(hasExtras && draw?.(paths)),
      },
      source: sourceOf(indexed.snapshot),
      confidence,
      evidence: governed?.notes ? [...evidence, 'notes'] : evidence,
      truncated:
        cut ||
        (unseen?.omittedLines ?? unseen?.omittedReferences) !== undefined ||
        omittedFrom(items) > 0 ||
        governed?.omittedNotes !== undefined,
      next,
      warnings: [
        ...indexed.warnings,
        ...retired,
        ...(items.length < pinned ? ['The budget cannot list every --focus file.'] : []),
      ],
    }
  }
  if (review) {
    const measure = (data: ReviewData): number =>
      budget.rough.measure(resultOf({ items: [], cut: true }, [], false, data))
    const bare = measure({})
    reviewFields = (await import('./review-fields.js')).fieldsWithin(
      review,
      ceiling.tokens,
      (data) => measure(data) - bare,
    )
  }
  const brief = !task.long && question.stage === 'implement' && question.focus.length === 0
  const packWithin = (limit: Budget<Result>, next: string[], hasExtras: boolean, some = packCandidates): Result => {
    const fits = (draft: Pack): boolean => limit.fits(resultOf(draft, next, hasExtras))
    return resultOf(pack(some, { windows: question.windowLimit, brief, tokens: limit.tokens, fits }), next, hasExtras)
  }
  const suggested = nextSteps(question, packCandidates).map((args) => spell(...args))
  const next = budget.tokens >= LEAST_FOR_NEXT || packCandidates.length === 0 ? suggested : []
  const needed = Math.min(Math.max(pinned, 1), packCandidates.length)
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
  const barest = packCandidates
    .filter(({ standing }, at) => at === 0 || standing === 'pinned')
    .map((packCandidate): PackCandidate => ({ ...packCandidate, shows: 'line' }))
  return { shown: present(budget.require(packWithin(budget.rough, [], false, barest)), sources), findings }
}

const LONGEST_ECHO = 80

/** The arguments of the commands worth running next. Each costs budget, so there are few. */
function nextSteps(
  { task, strategy, commit, showsSource }: Question,
  packCandidates: readonly PackCandidate[],
): string[][] {
  const top = packCandidates.find(({ excerpts }) => excerpts.length > 0)
  if (top) {
    const { file, excerpts } = top
    const definition = file.enclosing(excerpts[0]!.anchor)
    const isCode =
      definition &&
      isDeclared(definition) &&
      languageOf(file.path) !== undefined &&
      /^[\w.]+$/.test(definition.qualifiedName)
    const callers =
      isCode && /^(?!__|constructor$)\w{4,60}$/.test(definition.name) ? [['refs', definition.qualifiedName]] : []
    // The commit has its message too, and the lines as they were then.
    if (commit) return [['read', `git:${commit}`, '--level', '2'], ...callers]
    return [['read', writeFileRef({ path: file.path, range: showsSource ? undefined : definition })], ...callers]
  }
  const overview = ['context', '--stage', 'plan']
  if (task === '' || maskText(task) !== task) return [overview]
  const longestWord = task.match(WORD)?.reduce((longest, word) => (word.length > longest.length ? word : longest))
  const isShort = task.length <= LONGEST_ECHO && /^\w.*$/.test(task)
  return [
    ...(longestWord && longestWord.length <= LONGEST_ECHO ? [['search', longestWord.toLowerCase()]] : []),
    ...(isShort && strategy !== 'ranked' && strategy !== 'map' ? [['context', task, '--strategy', 'ranked']] : []),
    overview,
  ]
}

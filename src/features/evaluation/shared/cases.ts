import { USUAL_BUDGET } from '../../context/data.js'
import { rateOf, type Rate } from './statistics.js'

export const CASE_KINDS = ['positive', 'negative', 'ambiguous', 'safety'] as const

/** A query, and what a right answer to it holds. */
export interface Case {
  id: string
  kind: (typeof CASE_KINDS)[number]
  query: string
  budget: number
  expectedPaths: string[]
  expectedTests: string[]
  forbiddenPaths: string[]
  /** The full id of the revision to search; absent for the work tree. */
  commit?: string
}

/** What the measures need to know of an answer. */
export interface Answered {
  /** The files of the answer, best first. */
  paths: readonly string[]
  isEmpty: boolean
  isConfident: boolean
  /** The files of the answer that the case forbids. */
  forbidden: readonly string[]
}

/** Path recall: the share of the expected paths that are among the files. */
export function pathRecallOf(expected: readonly string[], files: readonly string[]): number {
  return expected.filter((path) => files.includes(path)).length / expected.length
}

/** A hit: at least one expected path is among the files. */
export function isHit(expected: readonly string[], files: readonly string[]): boolean {
  return expected.some((path) => files.includes(path))
}

/** Case success: the answer does all that its case asks. */
export function succeeds({ kind, expectedPaths, expectedTests }: Case, answer: Answered): boolean {
  if (answer.forbidden.length > 0) return false
  if (kind === 'negative') return answer.isEmpty
  if (kind === 'ambiguous') return expectedPaths.length > 0 ? isHit(expectedPaths, answer.paths) : !answer.isConfident
  return [...expectedPaths, ...expectedTests].every((path) => answer.paths.includes(path))
}

/** Of two answers to a case, one that succeeds wins; else the one that puts an expected path higher. */
export function meritOf(one: Case, answer: Answered): number {
  const position = answer.paths.findIndex((path) => one.expectedPaths.includes(path))
  return Number(succeeds(one, answer)) + (position < 0 ? 0 : 1 / (position + 2))
}

/** A rate is null where there is no case that it applies to. */
export interface AnswerRates {
  /** Over the cases with expected paths: of the pack, and of its first file alone. */
  hitRate: Rate | null
  firstFileHitRate: Rate | null
  caseSuccess: Rate | null
  /** Negative cases that were answered `empty`. */
  abstention: Rate | null
  /** Cases with forbidden paths whose pack has none of them. */
  safety: Rate | null
}

export function answerRates(answers: readonly { one: Case; answer: Answered }[]): AnswerRates {
  const over = (applies: (one: Case) => boolean, holds: (one: Case, answer: Answered) => boolean): Rate | null =>
    rateOf(answers.filter(({ one }) => applies(one)).map(({ one, answer }) => holds(one, answer)))
  const expects = (one: Case): boolean => one.expectedPaths.length > 0
  return {
    hitRate: over(expects, (one, { paths }) => isHit(one.expectedPaths, paths)),
    firstFileHitRate: over(expects, (one, { paths }) => isHit(one.expectedPaths, paths.slice(0, 1))),
    caseSuccess: over(() => true, succeeds),
    abstention: over(
      ({ kind }) => kind === 'negative',
      (_, { isEmpty }) => isEmpty,
    ),
    safety: over(
      ({ forbiddenPaths }) => forbiddenPaths.length > 0,
      (_, { forbidden }) => forbidden.length === 0,
    ),
  }
}

/** A case that asks only for these files; without any, for an empty answer. */
export function caseFor(id: string, query: string, expectedPaths: string[], commit?: string): Case {
  const kind = expectedPaths.length > 0 ? 'positive' : 'negative'
  return { id, kind, query, budget: USUAL_BUDGET, expectedPaths, expectedTests: [], forbiddenPaths: [], commit }
}

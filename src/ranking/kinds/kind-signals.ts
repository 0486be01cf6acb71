import { WORD } from '../../code/index/terms/terms.js'
import type { Corpus } from '../scoring/corpus.js'
import type { FileHistory } from '../scoring/file-history.js'
import type { Task } from '../task/task.js'
import { kindsByHistory } from './by-history.js'
import { kindsByWords, type KindWeights } from './by-words.js'
import { KINDS, type Kind } from '../scoring/kind.js'

/** Signs that the task is about a kind of file. Each compares the kind with source, which has none of them. */
export const KIND_EVIDENCE = ['kindWords', 'kindProse', 'kindAlike'] as const

/** `isDocs` and the like are what each kind starts from. */
export const KIND_TRAITS = [
  ...(['kindCount', 'order', 'report', 'wordCount', 'long'] as const),
  ...(['isTest', 'isDocs', 'isChangelog', 'isCi', 'isConfig', 'isStyle', 'isOther'] as const),
]

export type KindSignal = (typeof KIND_EVIDENCE | typeof KIND_TRAITS)[number]

const ORDER =
  /^\W{0,4}(?:add|adjust|allow|bump|change|clarify|clean|correct|disable|document|drop|enable|fix|ignore|improve|make|mention|move|pin|remove|rename|replace|run|set|simplify|skip|switch|test|tweak|update|upgrade|use)(?:e?[sd])?\b/i
const REPORT =
  /\b(?:(?:does|do|is|are|can|wo)(?:n['’]?t| ?not)|fails?|errors?|exception|crash(?:es)?|panics?|raises?|throws?|incorrect(?:ly)?|wrong|unexpected|should|when|bug|broken)\b/i

const OPENING_CHARACTERS = 300

/** For each of `KINDS`. `subjects` says of each commit how well its subject matches the title. */
export function kindSignalsOf(
  corpus: Corpus,
  task: Task,
  changes: FileHistory,
  subjects: Float64Array,
  weights: KindWeights,
): Record<KindSignal, number>[] {
  const alike = kindsByHistory(changes.commitKinds, subjects)
  const byTitle = kindsByWords(task.title, weights)
  const byOpening = kindsByWords(task.text.slice(0, OPENING_CHARACTERS), weights)
  const counts = KINDS.map(() => 1)
  const { fileKinds } = changes
  for (let file = 0; file < fileKinds.length; file++) counts[fileKinds[file]!]! += corpus.inScope[file]!
  // Someone who orders a change has any file in mind; someone who reports a fault, or tells a long story, has code.
  const form = {
    order: Number(ORDER.test(task.title)),
    report: Number(REPORT.test(task.title)),
    wordCount: Math.log1p(task.text.match(WORD)?.length ?? 0) / 2,
    long: Number(task.long),
  }
  return KINDS.map((kind, at) => {
    const is = (other: Kind): number => Number(kind === other)
    return {
      kindWords: byTitle[at]! / 2,
      kindProse: byOpening[at]! / 4,
      kindAlike: alike[at]!,
      kindCount: Math.log(counts[at]! / counts[0]!) / 2,
      ...form,
      isTest: is('test'),
      isDocs: is('docs'),
      isChangelog: is('changelog'),
      isCi: is('ci'),
      isConfig: is('config'),
      isStyle: is('style'),
      isOther: is('other'),
    }
  })
}

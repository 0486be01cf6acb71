import type { Confidence } from '../output/receipt.js'
import { byText } from '../util/paths.js'
import { candidatesOf, type FileSignal, type RankingCandidate } from './candidates.js'
import { gatherFileSignals, type FileSignals } from './file-signals.js'
import { FILE_WEIGHTS } from './file-weights.js'
import { admit, standingIn, type MapGuide } from './guide.js'
import { DEFAULT_POLICY, weightsUnder, type Policy } from './policy.js'
import { applyRules } from './rules.js'
import type { Corpus } from './scoring/corpus.js'
import { softmax, weigh, type Signals } from './scoring/formulas.js'
import type { Task } from './task/task.js'
import { topicScore, topicScoreByMap, unknownWordsOf } from './topic.js'

export interface RankedFile extends RankingCandidate {
  /** That this is the file the task needs, if any is. The chances of a ranking add up to one. */
  chance: number
  byMap: ReturnType<typeof standingIn>
}

export interface Ranking extends Pick<FileSignals, 'match' | 'rough' | 'rarities' | 'changes'> {
  /** The leading files, best first. */
  files: RankedFile[]
  /** False when the repository has nothing on the subject. */
  onTopic: boolean
  unknownWords: string[]
  confidence: Confidence
}

/** The least chance of the top file for each level of confidence. */
export const HIGH = 0.7
const MEDIUM = 0.3

/** The chances compare files with each other, and cannot see that all of them miss a word of the task. */
const UNKNOWN_WORD_DOUBT = 0.5

export function rankFiles(corpus: Corpus, task: Task, guide?: MapGuide, policy = DEFAULT_POLICY): Ranking {
  return rankerFor(corpus, task, guide)(policy)
}

/** Gathers the evidence once. Weighing it under one more policy then costs next to nothing. */
export function rankerFor(corpus: Corpus, task: Task, guide: MapGuide | undefined): (policy: Policy) => Ranking {
  const fileSignals = gatherFileSignals(corpus, task)
  if (guide) admit(corpus, guide, fileSignals.rough)
  const candidates = candidatesOf(corpus, task, fileSignals)
  const unknownWords = unknownWordsOf(corpus, task).filter((word) => !guide || guide.rest.includes(word))
  const { match, rough, rarities, changes } = fileSignals
  const topic = Math.max(
    topicScore(corpus, task, candidates, rarities),
    guide ? topicScoreByMap(corpus, task, guide) : -Infinity,
  )
  return (policy) => {
    const weights = weightsUnder(policy, FILE_WEIGHTS[task.long ? 'long' : 'short'])
    const chances = chancesOf(candidates, task, corpus.changed, weights, guide)
    const files = candidates
      .map((candidate, at) => ({
        ...candidate,
        chance: chances[at]!,
        byMap: guide && standingIn(guide, candidate.path),
      }))
      .sort((a, b) => b.chance - a.chance || byText(a.path, b.path))
    const top = (files[0]?.chance ?? 0) * UNKNOWN_WORD_DOUBT ** unknownWords.length
    return {
      files,
      match,
      rough,
      rarities,
      changes,
      onTopic: topic >= policy.gate,
      unknownWords,
      confidence: top >= HIGH ? 'high' : top >= MEDIUM ? 'medium' : top > 0 ? 'low' : 'none',
    }
  }
}

export function chancesOf(
  candidates: readonly RankingCandidate[],
  task: Task,
  changed: ReadonlySet<string>,
  weights: Signals<FileSignal>,
  guide?: MapGuide,
): number[] {
  const fitted = candidates.map(({ signals }) => weigh(signals, weights))
  return softmax(applyRules(candidates, task, changed, fitted, guide))
}

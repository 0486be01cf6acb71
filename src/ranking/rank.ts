import type { Confidence } from '../output/receipt.js'
import { byText } from '../util/paths.js'
import type { RankingCandidate } from './candidates.js'
import { chancesOf } from './chances.js'
import type { Readings } from './chunks/readings.js'
import { CONFIDENCE_WEIGHTS } from './confidence-weights.js'
import { confidenceOf, confidenceSignals } from './confidence.js'
import { gatherEvidence } from './evidence.js'
import type { FileSignals } from './file-signals.js'
import { standingIn, type MapGuide } from './guide.js'
import { DEFAULT_POLICY, weightsUnder, type Policy } from './policy.js'
import type { Corpus } from './scoring/corpus.js'
import type { Task } from './task/task.js'
import { topicScore, topicScoreByMap, unknownWordsOf } from './topic.js'
import { fileWeightsFor } from './weights.js'

export interface RankedFile extends RankingCandidate {
  /** That this is the file the task needs, if any is. The chances of a ranking add up to one. */
  chance: number
  byMap: ReturnType<typeof standingIn>
}

export interface Ranking extends Pick<FileSignals, 'match' | 'rough' | 'changes'> {
  /** The leading files, best first. */
  files: RankedFile[]
  readings: Readings
  /** False when the repository has nothing on the subject. */
  onTopic: boolean
  unknownWords: string[]
  confidence: Confidence
}

export function rankFiles(corpus: Corpus, task: Task, guide?: MapGuide, policy = DEFAULT_POLICY): Ranking {
  return rankerFor(corpus, task, guide)(policy)
}

/** Gathers the evidence once. Weighing it under one more policy then costs next to nothing. */
export function rankerFor(corpus: Corpus, task: Task, guide: MapGuide | undefined): (policy: Policy) => Ranking {
  const evidence = gatherEvidence(corpus, task, guide)
  const { candidates, readings } = evidence
  const { match, rough, changes } = evidence.fileSignals
  const unknownWords = unknownWordsOf(corpus, task).filter((word) => !guide || guide.rest.includes(word))
  const topic = Math.max(topicScore(corpus, task, evidence), guide ? topicScoreByMap(corpus, task, guide) : -Infinity)
  return (policy) => {
    const weights = weightsUnder(policy, fileWeightsFor(task))
    const chances = chancesOf(candidates, task, corpus.changed, weights, guide)
    const files = candidates
      .map((candidate, at) => ({
        ...candidate,
        chance: chances[at]!,
        byMap: guide && standingIn(guide, candidate.path),
      }))
      .sort((a, b) => b.chance - a.chance || byText(a.path, b.path))
    const onTopic = topic >= policy.gate
    const signals = files[0] && confidenceSignals(files[0], files[1])
    const confidence = !signals
      ? 'none'
      : onTopic
        ? confidenceOf(signals, unknownWords.length, CONFIDENCE_WEIGHTS)
        : 'low'
    return { files, readings, match, rough, changes, onTopic, unknownWords, confidence }
  }
}

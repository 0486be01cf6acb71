import { FILE_EVIDENCE, FILE_TRAITS } from '../../src/ranking/candidates.js'
import { CHUNK_EVIDENCE, CHUNK_TRAITS } from '../../src/ranking/chunks/chunk-signals.js'
import { KINDS } from '../../src/ranking/scoring/kind.js'
import { TOPIC_EVIDENCE, TOPIC_TRAITS } from '../../src/ranking/topic.js'
import type { Length } from '../../src/ranking/weights.js'
import type { Observation } from './observe.js'
import { SoftmaxProblem, type Example } from './softmax.js'

export type Problem = SoftmaxProblem<Example & { repo: string; group?: string }>

/** What the tables of weights are fitted on. */
export interface Problems {
  /** Its tables are those of `FILE_TABLES`. */
  files: Problem
  chunks: Record<Length, Problem>
  topic: Problem
}

export const FILE_TABLES = ['long', 'short', 'other'] as const

/** A repository with more tasks than this counts for less with each, so that none of them sets the weights. */
export const FAIR_SHARE = 30

/** Titles stand in for short tasks, but their answers were labelled for the whole issue. */
const TITLE_WEIGHT = 0.6

/** Questions are the fewest tasks here, and the most in daily work. */
const QUESTION_WEIGHT = 1.6

/** Whoever wrote these knew the answer. */
const COMMIT_WEIGHT = 0.3
const WRITTEN_WEIGHT = 0.1

/** The tasks whose answer is not source are as many as they are by choice, and far more than in daily work. */
const CHORE_WEIGHT = 0.55

/** Someone who pastes a trace expects its files, though the other signals find them in these tasks. */
const FLOORS = { frame: 0.4 }

const isChore = ({ category }: Observation): boolean => KINDS.some((kind) => kind !== 'source' && kind === category)

export function problemsOf(observations: readonly Observation[]): Problems {
  const weightOf = weigher(observations)
  const positives = observations.filter(({ kind }) => kind !== 'negative')
  const files = positives.map((one) => ({
    repo: one.repo,
    group: isChore(one) ? 'other' : one.long ? 'long' : 'short',
    weight: weightOf(one),
    everyRight: one.long ? 0.05 : 0.15,
    options: one.candidates.map(({ path, kind, signals }) => ({
      signals,
      right: one.files.includes(path) || one.secondary.includes(path),
      table: FILE_TABLES.indexOf(kind !== 'source' ? 'other' : one.long ? 'long' : 'short'),
    })),
  }))
  const chunksOf = (long: boolean): Problem =>
    new SoftmaxProblem(
      positives
        .filter((one) => one.long === long && !isChore(one))
        .flatMap((one) =>
          one.chunks.map((options) => ({ repo: one.repo, weight: weightOf(one) / one.chunks.length, options })),
        ),
      { evidence: CHUNK_EVIDENCE, traits: CHUNK_TRAITS, l2: 0.5, everyRight: 0.1 },
    )
  const settings = {
    evidence: FILE_EVIDENCE,
    traits: FILE_TRAITS,
    floors: FLOORS,
    tables: FILE_TABLES.length,
    l2: 0.4,
    everyRight: 0,
  }
  return {
    files: new SoftmaxProblem(files, settings),
    chunks: { long: chunksOf(true), short: chunksOf(false) },
    topic: topicProblem(observations),
  }
}

/** A choice between answering, with the task's signals, and abstaining, with none. */
function topicProblem(observations: readonly Observation[]): Problem {
  const examples = observations.flatMap(({ repo, topic, kind, long }) => {
    if (!topic || long) return []
    const options = [
      { signals: topic, right: kind !== 'negative' },
      { signals: {}, right: kind === 'negative' },
    ]
    return [{ repo, weight: 1, options }]
  })
  return new SoftmaxProblem(examples, { evidence: TOPIC_EVIDENCE, traits: TOPIC_TRAITS, l2: 0.3, everyRight: 0 })
}

function weigher(observations: readonly Observation[]): (one: Observation) => number {
  const counts = new Map<string, number>()
  const groupOf = ({ set, repo }: Observation): string => `${set} ${repo}`
  for (const one of observations) counts.set(groupOf(one), (counts.get(groupOf(one)) ?? 0) + 1)
  return (one) =>
    Math.min(1, Math.sqrt(FAIR_SHARE / counts.get(groupOf(one))!)) *
    (one.kind === 'title' ? TITLE_WEIGHT : one.long || one.fromCommit || isChore(one) ? 1 : QUESTION_WEIGHT) *
    (one.written ? WRITTEN_WEIGHT : one.fromCommit ? COMMIT_WEIGHT : 1) *
    (isChore(one) ? CHORE_WEIGHT : 1)
}

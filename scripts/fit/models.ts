import { CHUNK_EVIDENCE, CHUNK_TRAITS } from '../../src/features/context/packing/chunk-signals.js'
import { FILE_EVIDENCE, FILE_TRAITS } from '../../src/ranking/candidates.js'
import type { Signals } from '../../src/ranking/scoring/formulas.js'
import { TOPIC_EVIDENCE, TOPIC_TRAITS } from '../../src/ranking/topic.js'
import type { Observation } from './observe.js'
import { fitSoftmax, type Example, type Settings } from './softmax.js'

export type ByLength = Record<'long' | 'short', Signals<string>>

export interface Models {
  files: ByLength
  chunks: ByLength
  topic: Signals<string>
}

/** A repository with more tasks than this counts for less with each, so that none of them sets the weights. */
export const FAIR_SHARE = 30

/** Titles stand in for short tasks, but their answers were labelled for the whole issue. */
const TITLE_WEIGHT = 0.3

/** A commit's message is written by someone who knows the answer. */
const COMMIT_WEIGHT = 0.4

/** What one table of weights is fitted on. */
export interface Problem {
  examples: (Example & { repo: string })[]
  settings: Settings
}

export interface Problems {
  files: Record<keyof ByLength, Problem>
  chunks: Record<keyof ByLength, Problem>
  topic: Problem
}

export function fitModels(observations: readonly Observation[]): Models {
  const { files, chunks, topic } = problemsOf(observations)
  const fit = ({ examples, settings }: Problem): Signals<string> => fitSoftmax(examples, settings)
  return {
    files: { long: fit(files.long), short: fit(files.short) },
    chunks: { long: fit(chunks.long), short: fit(chunks.short) },
    topic: fit(topic),
  }
}

export function problemsOf(observations: readonly Observation[]): Problems {
  const weightOf = weigher(observations)
  const positives = observations.filter(({ kind }) => kind !== 'negative')
  const [long, short] = [positives.filter((one) => one.long), positives.filter((one) => !one.long)]

  const fileExample = (one: Observation): Problem['examples'][number] => ({
    repo: one.repo,
    weight: weightOf(one),
    options: one.candidates.map(({ path, signals }) => ({
      signals,
      right: one.files.includes(path) || one.secondary.includes(path),
    })),
  })
  const chunkExamples = (one: Observation): Problem['examples'] =>
    one.chunks.map((options) => ({ repo: one.repo, weight: weightOf(one) / one.chunks.length, options }))
  const files = { evidence: FILE_EVIDENCE, traits: FILE_TRAITS }
  const chunks = { evidence: CHUNK_EVIDENCE, traits: CHUNK_TRAITS }
  return {
    files: {
      long: { examples: long.map(fileExample), settings: { ...files, l2: 1, everyRight: 0.2 } },
      short: { examples: short.map(fileExample), settings: { ...files, l2: 0.5, everyRight: 0.8 } },
    },
    chunks: {
      long: { examples: long.flatMap(chunkExamples), settings: { ...chunks, l2: 1, everyRight: 0.2 } },
      short: { examples: short.flatMap(chunkExamples), settings: { ...chunks, l2: 0.5, everyRight: 0.2 } },
    },
    topic: topicProblem(observations),
  }
}

/** A choice between answering, with the task's signals, and abstaining, with none. */
function topicProblem(observations: readonly Observation[]): Problem {
  const examples = observations.flatMap(({ repo, topic, kind, long, fromCommit }) => {
    if (!topic || long || fromCommit) return []
    const options = [
      { signals: topic, right: kind !== 'negative' },
      { signals: {}, right: kind === 'negative' },
    ]
    return [{ repo, weight: 1, options }]
  })
  return { examples, settings: { evidence: TOPIC_EVIDENCE, traits: TOPIC_TRAITS, l2: 0.3, everyRight: 0 } }
}

function weigher(observations: readonly Observation[]): (one: Observation) => number {
  const counts = new Map<string, number>()
  const groupOf = ({ set, repo }: Observation): string => `${set} ${repo}`
  for (const one of observations) counts.set(groupOf(one), (counts.get(groupOf(one)) ?? 0) + 1)
  return (one) =>
    Math.min(1, Math.sqrt(FAIR_SHARE / counts.get(groupOf(one))!)) *
    (one.kind === 'title' ? TITLE_WEIGHT : 1) *
    (one.fromCommit ? COMMIT_WEIGHT : 1)
}

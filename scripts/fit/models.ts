import { chancesOf } from '../../src/ranking/chances.js'
import {
  CONFIDENCE_EVIDENCE,
  CONFIDENCE_TRAITS,
  confidenceSignals,
  type ConfidenceSignal,
} from '../../src/ranking/confidence.js'
import type { Signals } from '../../src/ranking/scoring/formulas.js'
import { parseTask } from '../../src/ranking/task/task.js'
import { fileWeightsFor, type Weights } from '../../src/ranking/weights.js'
import type { Observation } from './observe.js'
import { FILE_TABLES, type Problem, type Problems } from './problems.js'
import { fitSoftmax } from './softmax.js'

export interface Models extends Omit<Weights, 'kinds'> {
  topic: Signals<string>
}

/** One question, as weights that never saw its repository answer it. */
export interface Outcome {
  repo: string
  observation: Observation
  /** Best first. */
  paths: string[]
  /** Undefined where there is no candidate. */
  doubts: Record<ConfidenceSignal, number> | undefined
}

export function fitModels({ files, chunks, topic }: Problems, accepts: (example: { repo: string }) => boolean): Models {
  const fit = (problem: Problem): Signals<string>[] => problem.tablesOf(problem.fit(problem.examples.filter(accepts)))
  const tables = fit(files)
  return {
    files: Object.fromEntries(FILE_TABLES.map((name, at) => [name, tables[at]])) as Weights['files'],
    chunks: { long: fit(chunks.long)[0]!, short: fit(chunks.short)[0]! },
    topic: fit(topic)[0]!,
  }
}

export function outcomeOf(observation: Observation, models: Models): Outcome {
  const { candidates, repo } = observation
  const task = parseTask(observation.text)
  const chances = chancesOf(candidates, task, new Set(), fileWeightsFor(task, models.files))
  const ranked = candidates.map((one, at) => ({ ...one, chance: chances[at]! })).sort((a, b) => b.chance - a.chance)
  const doubts = ranked[0] && confidenceSignals(ranked[0], ranked[1])
  return { repo, observation, paths: ranked.map(({ path }) => path), doubts }
}

/** Whether the first file is right. Tasks that were written with the answer in hand would make it too sure. */
export function fitConfidence(outcomes: readonly Outcome[]): Signals<string> {
  const examples = outcomes.flatMap(({ observation: { written, files }, paths, doubts }) => {
    if (!doubts || written) return []
    const right = files.includes(paths[0]!)
    const options = [
      { signals: doubts, right },
      { signals: {}, right: !right },
    ]
    return [{ weight: 1, options }]
  })
  return fitSoftmax(examples, { evidence: CONFIDENCE_EVIDENCE, traits: CONFIDENCE_TRAITS, l2: 0.5, everyRight: 0 })
}

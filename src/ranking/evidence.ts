import { candidateMaker, firstChoice, type RankingCandidate } from './candidates.js'
import { chancesOf } from './chances.js'
import { Readings } from './chunks/readings.js'
import { gatherFileSignals, type FileSignals } from './file-signals.js'
import { admit, type MapGuide } from './guide.js'
import { Neighbours } from './neighbours/follow.js'
import type { Corpus } from './scoring/corpus.js'
import { TaskMatcher } from './task/line-terms.js'
import type { Task } from './task/task.js'
import { fileWeightsFor, lengthOf, WEIGHTS, type Weights } from './weights.js'

/** All that is known of a task's files before they are weighed. */
export interface Gathered {
  fileSignals: FileSignals
  candidates: RankingCandidate[]
  readings: Readings
}

/** How many files may become candidates only by being one step from the best. */
const MOST_NEIGHBOURS = 24

/** Weighs the files by the task's words first, and then looks one step from the best of them. */
export function gatherEvidence(corpus: Corpus, task: Task, guide?: MapGuide, weights: Weights = WEIGHTS): Gathered {
  const fileSignals = gatherFileSignals(corpus, task)
  if (guide) admit(corpus, guide, fileSignals.rough)
  const readings = new Readings(corpus, new TaskMatcher(task, fileSignals.rarities), weights.chunks[lengthOf(task)])
  const files = firstChoice(corpus, task, fileSignals)
  if (files.length === 0) return { fileSignals, candidates: [], readings }
  const candidateOf = candidateMaker(corpus, task, fileSignals, files, weights.kinds)
  const candidates = files.map(candidateOf)
  const best = chancesOf(candidates, task, corpus.changed, fileWeightsFor(task, weights.files), guide)
    .map((chance, at) => ({ file: files[at]!, chance }))
    .sort((a, b) => b.chance - a.chance)
  const neighbours = new Neighbours(corpus, fileSignals, readings, best)
  // An identifier asks for the files that have it.
  const added = task.identifier ? [] : neighbours.files.filter((file) => !files.includes(file))
  candidates.push(...added.slice(0, MOST_NEIGHBOURS).map(candidateOf))
  for (const { file, signals } of candidates) Object.assign(signals, neighbours.signalsOf(file))
  return { fileSignals, candidates, readings }
}

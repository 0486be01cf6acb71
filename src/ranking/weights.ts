import { CHUNK_WEIGHTS } from './chunks/chunk-weights.js'
import { FILE_WEIGHTS } from './file-weights.js'
import type { KindWeights } from './kinds/by-words.js'
import { KIND_WEIGHTS } from './kinds/kind-weights.js'
import type { Signals } from './scoring/formulas.js'
import type { Task } from './task/task.js'

/** An issue and a question are weighed differently. */
export type Length = 'long' | 'short'

export const lengthOf = ({ long }: Pick<Task, 'long'>): Length => (long ? 'long' : 'short')

export type FileWeights = Record<'source' | 'other', Signals<string>>

/** What gathering the evidence depends on. The fit passes its own, which have not seen the repository. */
export interface Weights {
  kinds: KindWeights
  /** `long` and `short` weigh source. What tells pages or workflows apart is something else. */
  files: Record<Length | 'other', Signals<string>>
  chunks: Record<Length, Signals<string>>
}

export const WEIGHTS: Weights = { kinds: KIND_WEIGHTS, files: FILE_WEIGHTS, chunks: CHUNK_WEIGHTS }

export function fileWeightsFor(task: Task, files = WEIGHTS.files): FileWeights {
  return { source: files[lengthOf(task)], other: files.other }
}

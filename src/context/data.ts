import type { NoteLine } from '../knowledge/notes/note.js'
import type { Item } from '../packing/items.js'
import type { Policy } from '../retrieval/policy.js'
import type { Unsearched } from '../search/unsearched.js'

export const STAGES = ['implement', 'plan', 'review'] as const
export const STRATEGIES = ['exact', 'ranked', 'map', 'gated', 'calibrated'] as const

export type Strategy = (typeof STRATEGIES)[number]

export function isGated({ strategy }: Pick<Question, 'strategy'>): boolean {
  return strategy === 'gated' || strategy === 'calibrated'
}

export function ranksWithMap(question: Question): boolean {
  return question.strategy === 'map' || isGated(question)
}

export interface ContextData extends Unsearched {
  /** Distinct files, best first. */
  items: Item[]
  /** How many more files matched, even weakly. */
  omitted: number
  /** Words of a short task that no searched file holds, so that the items answer only the rest; absent when none. */
  unknownWords?: string[]
  /** The policy that `calibrate` adopted was applied; absent otherwise. */
  calibrated?: true
  /** The active notes that govern the files of `items`; absent when none. */
  notes?: NoteLine[]
  /** How many more do; absent when none. */
  omittedNotes?: number
  /** With `--map`: a diagram of the domains of the files, and their neighbours. */
  mermaid?: string
}

/** What `context` was asked, with its defaults filled in. */
export interface Question {
  task: string
  stage: (typeof STAGES)[number]
  strategy: Strategy
  /** Only for the strategy `calibrated`, and where one is adopted. */
  policy?: Policy
  focus: string[]
  base?: string
  commit?: string
  limit: number
  windowLimit: number
  /** False for a list of starting points. */
  showsSource: boolean
}

export type Approach = Pick<Question, 'strategy' | 'policy'>

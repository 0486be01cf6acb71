import type { NoteLine } from '../knowledge/notes/note.js'
import type { Item } from '../packing/items.js'

export const STAGES = ['implement', 'plan', 'review'] as const
export const STRATEGIES = ['exact', 'ranked', 'map', 'gated'] as const

export function ranksWithMap({ strategy }: Question): boolean {
  return strategy === 'map' || strategy === 'gated'
}

export interface ContextData {
  /** Distinct files, best first. */
  items: Item[]
  /** How many more files matched, even weakly. */
  omitted: number
  /** How many files were not searched for being binary, minified, too large or unreadable; absent when none. */
  skipped?: number
  /** Words of a short task that no searched file holds, so that the items answer only the rest; absent when none. */
  unknownWords?: string[]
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
  strategy: (typeof STRATEGIES)[number]
  focus: string[]
  base: string | undefined
  commit: string | undefined
  limit: number
  /** False for a list of starting points. */
  showsSource: boolean
}

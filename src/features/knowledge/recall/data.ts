import type { NoteLine } from '../notes/note.js'

export const SCOPES = ['relevant', 'full', 'minimal'] as const
export const HIT_SOURCES = ['note', 'inbox', 'doc', 'commit', 'adapter'] as const

/** A note, a doc or a commit that matches, in one line. */
export interface KnowledgeHit {
  source: (typeof HIT_SOURCES)[number]
  /** The ref by which `read` shows it. */
  ref: string
  title: string
  summary?: string
  /** The name of the adapter that found it. */
  adapter?: string
}

export interface RecalledNote extends NoteLine {
  path: string
  date?: string
  confidence: number
  /** The note's Markdown; or, with `truncated`, its start or one sentence. */
  text: string
  truncated?: true
}

export interface RecallData {
  scope: (typeof SCOPES)[number]
  /** `meaning` when embeddings were used beside the words. Absent unless the scope is `relevant`. */
  rankedBy?: 'words' | 'meaning'
  /** The notes with their text, at level 1 and best first. */
  notes: RecalledNote[]
  /** At level 0, everything. At level 1, notes in the inbox; or docs and commits, if no note matches. */
  hits: KnowledgeHit[]
  omitted: number
}

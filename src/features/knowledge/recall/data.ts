import type { NoteLine } from '../notes/note.js'

export const SCOPES = ['relevant', 'full', 'minimal'] as const
export const HIT_SOURCES = ['note', 'inbox', 'doc', 'commit', 'adapter'] as const

/** Something written, in one line. */
export interface KnowledgeHit {
  source: (typeof HIT_SOURCES)[number]
  /** What `read` takes. */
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
  /** Its Markdown; or, with `truncated`, the start of it or one sentence. */
  text: string
  truncated?: true
}

export interface RecallData {
  scope: (typeof SCOPES)[number]
  /** `meaning` when embeddings were used beside the words. Absent unless the scope is `relevant`. */
  rankedBy?: 'words' | 'meaning'
  /** At level 1, best first. */
  notes: RecalledNote[]
  /** At level 0, everything. At level 1, notes in the inbox; or docs and commits, if no note matches. */
  hits: KnowledgeHit[]
  omitted: number
}

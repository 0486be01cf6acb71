import type { NoteLine } from '../notes/note.js'
import type { KnowledgeHit } from '../recall/data.js'

export const NOTE_REASONS = ['governs', 'mentions', 'matches'] as const

export interface WhyNote extends NoteLine {
  summary: string
  /** It governs the path, speaks of the file, or has the words of the topic. */
  reason: (typeof NOTE_REASONS)[number]
}

export interface WhyCommit {
  sha: string
  ref: string
  date: string
  author: string
  subject: string
  /** The start of the rest of its message. */
  body?: string
  /** How many of the lines it wrote as they are now. Absent for none, and for a folder or a topic. */
  lines?: number
  /** Set on the oldest commit of the path or the lines. */
  first?: true
}

export interface WhyData {
  about: 'lines' | 'file' | 'folder' | 'topic'
  path?: string
  ranges?: { start: number; end: number }[]
  notes: WhyNote[]
  /** The commits: for a path the newest first, and for a topic the best. */
  commits: WhyCommit[]
  /** For a topic: doc sections, notes in the inbox, and what adapters found. For lines: commits from before they were moved here. */
  hits: KnowledgeHit[]
  /** How many commits were left out for being in `.git-blame-ignore-revs`; absent when none. */
  ignoredCommits?: number
  omitted: number
}

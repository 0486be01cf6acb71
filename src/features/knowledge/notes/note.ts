import { byText } from '../../../util/paths.js'

export const NOTE_KINDS = ['decision', 'convention', 'learning', 'incident', 'architecture'] as const

export type NoteKind = (typeof NOTE_KINDS)[number]

/** The version of the front matter. A file without `version` has this one too. */
export const NOTE_VERSION = 1

const IN_FORCE = ['active', 'accepted']
const UNDECIDED = ['proposed', 'draft']
const RETIRED = ['superseded', 'deprecated', 'rejected']

export const NOTE_STATUSES = [...IN_FORCE, ...UNDECIDED, ...RETIRED]

/** ADRs have no fixed list of statuses. */
const IN_FORCE_IN_OTHER_WORDS = 'approved,adopted,agreed,decided,implemented,done,final,amended'.split(',')
const RETIRED_IN_OTHER_WORDS =
  'obsolete,outdated,inactive,withdrawn,declined,abandoned,cancelled,canceled,retired,reverted,archived'.split(',')
const UNDECIDED_IN_OTHER_WORDS = 'on hold,deferred,postponed,pending,in review,under review'.split(',')

/** What one file says, whatever the others do. All text is masked. */
export interface NoteEntry {
  id: string
  kind: NoteKind
  title: string
  /** `active` where none is stated. */
  status: string
  date?: string
  tags: string[]
  paths: string[]
  confidence: number
  /** Ids, or links as an ADR writes them. */
  supersedes: string[]
  /** Set for an ADR that is read as it is. */
  adr?: true
  summary: string
  /** The names of files that the body speaks of. */
  mentions: string[]
  /** The 0-based line where the body starts. */
  bodyRow: number
  /** A digest of the title and the body. */
  digest: string
}

export interface Note extends NoteEntry {
  path: string
  /** The ref by which `read` shows the note. */
  ref: string
  active: boolean
  /** The id of the note that replaces it. */
  supersededBy?: string
}

/** A note in one line. */
export interface NoteLine {
  id: string
  ref: string
  kind: NoteKind
  title: string
  status: string
}

export function noteLineOf({ id, ref, kind, title, status }: NoteLine): NoteLine {
  return { id, ref, kind, title, status }
}

/** Its kind, and its status where a reader could take it for more than it is. */
export function labelOf({ kind, status }: NoteLine): string {
  return isUndecided(status) ? `${status} ${kind}` : kind
}

export function isRetired(status: string): boolean {
  return RETIRED.includes(status) || RETIRED_IN_OTHER_WORDS.includes(status)
}

export function isUndecided(status: string): boolean {
  return UNDECIDED.includes(status) || UNDECIDED_IN_OTHER_WORDS.includes(status)
}

export function isKnownStatus(status: string): boolean {
  return (
    IN_FORCE.includes(status) || IN_FORCE_IN_OTHER_WORDS.includes(status) || isRetired(status) || isUndecided(status)
  )
}

export function usualConfidence(status: string): number {
  return isUndecided(status) ? 0.4 : 0.7
}

/** The newest first. ADRs without a date are numbered in order, and other notes may as well go by their path. */
export function byDate(a: Note, b: Note): number {
  return byText(b.date ?? '', a.date ?? '') || byText(b.path, a.path)
}

export function byConfidence(a: Note, b: Note): number {
  return b.confidence - a.confidence || byDate(a, b)
}

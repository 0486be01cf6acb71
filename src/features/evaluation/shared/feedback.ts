import { join } from 'node:path'
import * as z from 'zod/mini'
import { RepoContextError } from '../../../output/errors.js'
import { sharedStateFolders } from '../../../repo/cache/private-state.js'
import { shownPath } from '../../../repo/location/root.js'
import { maskText } from '../../../repo/redaction/mask.js'
import type { Repository } from '../../../repo/repository.js'
import { Journal } from './journal.js'
import { recordFile, stateFolderOf } from './record-files.js'

const FEEDBACK_FILE = 'feedback.jsonl'

const entrySchema = z.object({
  version: z.literal(1),
  recordedAt: z.string().check(z.refine((text) => !Number.isNaN(Date.parse(text)))),
  /** The root's path from the top of the work tree: empty, or ending in a slash. */
  root: z.string(),
  query: z.string().check(z.minLength(1)),
  useful: z.array(z.string()),
})

export type Feedback = z.infer<typeof entrySchema>

/** The feedback on this root from every place that holds some, oldest first. */
export function readFeedback(repository: Repository): { entries: Feedback[]; warnings: string[] } {
  const read = feedbackFiles(repository).map((file) => journalAt(repository, file).read(entrySchema))
  const entries = read.flatMap((part) => part.entries).filter(({ root }) => root === prefixOf(repository))
  return {
    entries: entries.sort((a, b) => Date.parse(a.recordedAt) - Date.parse(b.recordedAt)),
    warnings: read.flatMap(({ warnings }) => warnings),
  }
}

/** Gives the file that it went to. */
export function recordFeedback(repository: Repository, query: string, useful: string[]): string {
  const file = configuredFile(repository) ?? join(stateFolderOf(repository), FEEDBACK_FILE)
  const recordedAt = new Date().toISOString()
  const entry: Feedback = { version: 1, recordedAt, root: prefixOf(repository), query: maskText(query), useful }
  journalAt(repository, file).append(entry)
  return shownPath(repository.root, file)
}

/** The usual places are still read once the config names another. */
export function feedbackFiles(repository: Repository): string[] {
  const usual = usualFiles(repository)
  try {
    return [...new Set([...usual, configuredFile(repository) ?? []].flat())]
  } catch (error) {
    // Nothing was ever recorded in a place that is refused.
    if (error instanceof RepoContextError) return usual
    throw error
  }
}

function usualFiles({ root, workTree }: Repository): string[] {
  return sharedStateFolders(root, workTree).map((folder) => join(folder, FEEDBACK_FILE))
}

function configuredFile(repository: Repository): string | undefined {
  const path = repository.config.calibration?.feedbackPath
  return path ? recordFile(repository, path) : undefined
}

function journalAt(repository: Repository, file: string): Journal {
  const isUsual = usualFiles(repository).includes(file)
  return new Journal(file, shownPath(repository.root, file), isUsual ? undefined : 'root')
}

function prefixOf({ workTree }: Repository): string {
  return workTree?.prefix ?? ''
}

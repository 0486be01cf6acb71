import { RepoContextError } from '../receipt/errors.js'

const MOST_LISTED_FILES = 500_000

/** Before any of them is read: an index of more would take many minutes and may not fit in memory. */
export function refuseTooManyFiles(root: string, count: number): void {
  if (count <= MOST_LISTED_FILES) return
  const message = `${root} holds ${count} files, and at most ${MOST_LISTED_FILES} can be indexed.`
  const hint = 'Pass --root the folder of one project, or leave folders out with source.ignoredPaths.'
  throw new RepoContextError('too_large', message, hint)
}

import { join } from 'node:path'
import { RepoContextError } from '../../../output/errors.js'
import { InvalidError, isError } from '../../../output/problems.js'
import { discard } from '../../../repo/cache/private-state.js'
import { readStateFile } from '../../../repo/files/reader.js'
import { createFile, writableTarget } from '../../../repo/files/write-files.js'
import type { Repository } from '../../../repo/repository.js'
import { messageOf } from '../../../util/errors.js'
import { childOf } from '../../../util/paths.js'
import type { Catalogue } from './catalogue.js'
import type { Inbox, OpenedInboxNote } from './inbox.js'

export interface Promoted {
  id: string
  path: string
  warnings: string[]
}

/** The note is whole in the tree before it leaves the inbox. After an interruption, a second call finishes the move. */
export async function promoteNote(
  repository: Repository,
  inbox: Inbox,
  catalogue: Catalogue,
  candidate: OpenedInboxNote,
): Promise<Promoted> {
  const { text } = candidate
  const problems = candidate.problems.map((problem) =>
    problem.code === 'credential' ? { ...problem, severity: 'error' as const } : problem,
  )
  if (problems.some(isError))
    throw new InvalidError('invalid_notes', problems, 'The note stays in the inbox until its file is corrected.')
  const { id } = candidate.note!
  const path = catalogue.withId(id)?.path ?? childOf(catalogue.folder, `${candidate.id}.md`)
  const file = writableTarget(repository.root, join(repository.root, path))
  const isNew = createFile(file, text)
  const there = readStateFile(file)
  if (!('text' in there) || there.text !== text) {
    const hint = `Merge the two by hand and drop this one; or give ${inbox.shownPathOf(candidate)} another name and id.`
    throw new RepoContextError(
      'exists',
      `${path} is another note with that ${catalogue.withId(id) ? 'id' : 'name'}.`,
      hint,
    )
  }
  if (!(await repository.takeSnapshot()).listing.files.has(path)) {
    if (isNew) discard(file)
    const message = `${path} would never be read: it is ignored by git or the config, or lies behind a link.`
    throw new RepoContextError(
      'refused',
      message,
      'Set knowledge.path to a tracked folder. The note stays in the inbox.',
    )
  }
  try {
    inbox.remove(candidate)
    return { id, path, warnings: [] }
  } catch (error) {
    return { id, path, warnings: [`A copy stays in the inbox: ${messageOf(error)}`] }
  }
}

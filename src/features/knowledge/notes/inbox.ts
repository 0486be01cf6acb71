import { existsSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { CHECK_THE_DISK, RepoContextError } from '../../../output/errors.js'
import { isError, located } from '../../../output/problems.js'
import { folderName, isUnlinked, sharedStateFolders, writableStateFolder } from '../../../repo/cache/private-state.js'
import { readStateFile } from '../../../repo/files/reader.js'
import { createFile } from '../../../repo/files/write-files.js'
import { shownPath } from '../../../repo/location/root.js'
import type { Repository } from '../../../repo/repository.js'
import { messageOf } from '../../../util/errors.js'
import { didYouMean } from '../../../util/suggest.js'
import type { Catalogue } from './catalogue.js'
import { isRetired, type Note } from './note.js'
import type { ParsedNote } from './parse.js'

/** A file of the inbox. It goes by its name, so that a malformed one can be read and dropped too. */
export interface InboxNote {
  id: string
  file: string
}

export interface OpenedInboxNote extends InboxNote, Pick<ParsedNote, 'problems'> {
  /** The note's text, which is not masked. */
  text: string
  /** The parsed note. Absent when the file is malformed. */
  note?: Note
}

/** Notes that wait for review. A file for each, so that no writer can lose what another wrote. */
export class Inbox {
  /** A note's paths start at the root, so each root below the top of the work tree has an inbox of its own. */
  private readonly name: string

  constructor(private readonly repository: Pick<Repository, 'root' | 'workTree'>) {
    const prefix = repository.workTree?.prefix
    this.name = prefix ? join('inbox', folderName(prefix)) : 'inbox'
  }

  /** Of both places, since a sandbox may have been unable to write to the first. */
  candidates(): InboxNote[] {
    const { root, workTree } = this.repository
    return sharedStateFolders(root, workTree)
      .filter((state) => existsSync(join(state, this.name)) && isUnlinked(state, this.name))
      .flatMap((state) =>
        readdirSync(join(state, this.name))
          .filter((name) => name.endsWith('.md'))
          .sort()
          .map((name) => ({ id: name.slice(0, -'.md'.length), file: join(state, this.name, name) })),
      )
  }

  find(written: string): InboxNote | undefined {
    const id = written.replace(/^inbox:/, '')
    return this.candidates().find((candidate) => candidate.id === id)
  }

  notFound(written: string, catalogue?: Catalogue): RepoContextError {
    const id = written.replace(/^(?:inbox|kx):/, '')
    const inTree = catalogue?.withId(id)
    if (inTree) {
      const hint = 'To retire it, set `status: deprecated` there, or delete the file.'
      return new RepoContextError('not_found', `${id} is not in the inbox but in the tree, at ${inTree.path}.`, hint)
    }
    const suggestion = didYouMean(
      id,
      this.candidates().map((candidate) => candidate.id),
    )
    return new RepoContextError(
      'not_found',
      `The inbox has no note ${id}.${suggestion}`,
      '`note list --inbox` lists it.',
    )
  }

  async open(candidate: InboxNote): Promise<OpenedInboxNote> {
    const { parseNote } = await import('./parse.js')
    const path = this.shownPathOf(candidate)
    const content = readStateFile(candidate.file)
    const { entry, problems } = parseNote(path, content, 'note')
    const note = entry && { ...entry, path, ref: `inbox:${candidate.id}`, active: !isRetired(entry.status) }
    return { ...candidate, text: 'text' in content ? content.text : '', note, problems }
  }

  async openAll(): Promise<{ opened: OpenedInboxNote[]; warnings: string[] }> {
    const opened = await Promise.all(this.candidates().map((candidate) => this.open(candidate)))
    const errors = opened.flatMap(({ problems }) => problems.find(isError) ?? [])
    return { opened, warnings: errors.slice(0, 3).map((problem) => `A note is skipped: ${located(problem)}`) }
  }

  /** Writes a note into the inbox. Undefined when the id is taken. */
  add(id: string, text: string): InboxNote | undefined {
    const { root, workTree } = this.repository
    const folder = writableStateFolder(root, workTree, this.name)
    if (folder === undefined) {
      const message = 'The note is not stored: neither the git dir nor .repo-context/local can be written.'
      throw new RepoContextError('write_failed', message, CHECK_THE_DISK)
    }
    const file = join(folder, `${id}.md`)
    return createFile(file, text, 0o600) ? { id, file } : undefined
  }

  remove(candidate: InboxNote): void {
    try {
      rmSync(candidate.file, { force: true })
    } catch (error) {
      const message = `${this.shownPathOf(candidate)} cannot be removed: ${messageOf(error).split(', ')[0]!}`
      throw new RepoContextError('write_failed', message, 'Run this where the git dir can be written.')
    }
  }

  shownPathOf({ file }: InboxNote): string {
    return shownPath(this.repository.root, file)
  }
}

import { chmodSync, constants, copyFileSync, linkSync, mkdirSync, renameSync, statSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { CHECK_THE_DISK, RepoContextError } from '../../output/errors.js'
import { memoised } from '../../util/collections.js'
import { messageOf, systemCodeOf } from '../../util/errors.js'
import { discard } from '../cache/private-state.js'
import { removeAbandoned, temporaryBeside } from '../cache/temporary-files.js'
import { pathWithin, realTarget, shownPath } from '../location/root.js'

/** Where a write to `file` would land. A committed link must not lead it out of `folder`, or into git's own files. */
export function writableTarget(folder: string, file: string): string {
  const target = realTarget(file)
  const path = pathWithin(folder, target)
  if (path !== undefined && !/(?:^|\/)\.git(?:\/|$)/i.test(path)) return target
  const message = `${shownPath(folder, file)} leads outside the work tree, so it is not written.`
  throw new RepoContextError('refused', message, 'Remove the link, or choose another path.')
}

/** Users' files are replaced by rename, and only once all of them are on the disk in full. */
export function writeFiles(contents: ReadonlyMap<string, string | Buffer>): void {
  const temporaryOf = memoised(temporaryBeside)
  let current = ''
  try {
    for (const [file, content] of contents) {
      mkdirSync(dirname((current = file)), { recursive: true })
      removeAbandoned(dirname(file))
      const before = statSync(file, { throwIfNoEntry: false })
      if (before && !before.isFile()) throw new Error('it is not a regular file')
      writeFileSync(temporaryOf(file), content, { flag: 'wx', flush: true })
      if (before) chmodSync(temporaryOf(file), before.mode)
    }
    for (const file of contents.keys()) renameSync(temporaryOf(file), (current = file))
  } catch (error) {
    for (const file of contents.keys()) discard(temporaryOf(file))
    throw writeFailure(current, error)
  }
}

/** Makes a file that is whole from its first moment. False when the name is taken, also by a process beside this one. */
export function createFile(file: string, content: string, mode = 0o666): boolean {
  const temporary = temporaryBeside(file)
  try {
    mkdirSync(dirname(file), { recursive: true })
    removeAbandoned(dirname(file))
    writeFileSync(temporary, content, { flag: 'wx', flush: true, mode })
    return claim(temporary, file)
  } catch (error) {
    throw writeFailure(file, error)
  } finally {
    discard(temporary)
  }
}

/** Unlike a rename, a link replaces nothing. Some file systems have no links, and get a copy. */
function claim(written: string, file: string): boolean {
  try {
    try {
      linkSync(written, file)
    } catch {
      copyFileSync(written, file, constants.COPYFILE_EXCL)
    }
    return true
  } catch (error) {
    if (systemCodeOf(error) === 'EEXIST') return false
    throw error
  }
}

export function writeFailure(file: string, error: unknown): RepoContextError {
  const message = `${file} cannot be written: ${messageOf(error).split(', ')[0]!}`
  return new RepoContextError('write_failed', message, CHECK_THE_DISK)
}

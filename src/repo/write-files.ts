import { chmodSync, mkdirSync, renameSync, statSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { messageOf, RepoContextError } from '../receipt/errors.js'
import { discard } from './private-state.js'
import { pathWithin, realTarget } from './root.js'

/** Where a write to `file` would land. A committed link must not lead it out of `folder`, or into git's own files. */
export function writableTarget(folder: string, file: string): string {
  const target = realTarget(file)
  const path = pathWithin(folder, target)
  if (path !== undefined && !/(?:^|\/)\.git(?:\/|$)/i.test(path)) return target
  const message = `${pathWithin(folder, file) ?? file} leads outside the work tree, so it is not written.`
  throw new RepoContextError('refused', message, 'Remove the link, or choose another path.')
}

/** Users' files are replaced by rename, and only once all of them are on the disk in full. */
export function writeFiles(contents: ReadonlyMap<string, string>): void {
  const temporaryOf = (file: string): string => `${file}.${process.pid}.tmp`
  let current = ''
  try {
    for (const [file, text] of contents) {
      mkdirSync(dirname((current = file)), { recursive: true })
      const before = statSync(file, { throwIfNoEntry: false })
      if (before && !before.isFile()) throw new Error('it is not a regular file')
      writeFileSync(temporaryOf(file), text, { flag: 'wx', flush: true })
      if (before) chmodSync(temporaryOf(file), before.mode)
    }
    for (const file of contents.keys()) renameSync(temporaryOf(file), (current = file))
  } catch (error) {
    for (const file of contents.keys()) discard(temporaryOf(file))
    const message = `${current} cannot be written: ${messageOf(error).split(', ')[0]!}`
    throw new RepoContextError('write_failed', message, 'Check the permissions and the free space there.')
  }
}

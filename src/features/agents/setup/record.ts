import { mkdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import * as z from 'zod/mini'
import {
  discard,
  folderName,
  nameInGitDir,
  readCacheFile,
  userConfigFolder,
} from '../../../repo/cache/private-state.js'
import { writeFiles } from '../../../repo/files/write-files.js'
import type { WorkTree } from '../../../repo/git/work-tree.js'
import { digestOf } from '../../../util/digest.js'

const entry = z.object({
  /** The clients whose `setup` asked for the file. */
  clients: z.array(z.string()),
  /** The digest of the file as `setup` left it. */
  digest: z.string(),
  /** What stood in the place of `length` characters from `at`. Null where there was no file. */
  undo: z.nullable(z.object({ at: z.int(), length: z.int(), text: z.string() })),
})

const record = z.object({
  version: z.literal(1),
  files: z.record(z.string(), entry),
  /** The folders that `setup` made. */
  folders: z.array(z.string()),
})

/** What `setup` did in one root, so that `--remove` can give back the very bytes. Without it, our entries are cut out. */
export type SetupRecord = z.output<typeof record>
export type RecordEntry = z.output<typeof entry>

export function recordFileOf(root: string, workTree: WorkTree | undefined): string {
  if (!workTree) return join(userConfigFolder(), 'repo-context', 'setup', `${folderName(root)}.json`)
  return join(workTree.gitDir, 'repo-context', 'setup', `${nameInGitDir(workTree)}.json`)
}

export function readRecord(file: string): SetupRecord {
  try {
    return record.parse(JSON.parse(String(readCacheFile(file))))
  } catch {
    return { version: 1, files: {}, folders: [] }
  }
}

/** Writes the record of `setup`. False where it cannot be written. */
export function storeRecord(file: string, stored: SetupRecord): boolean {
  try {
    if (Object.keys(stored.files).length === 0) discard(file)
    else {
      // It may hold a line of the user's settings.
      mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
      writeFiles(new Map([[file, `${JSON.stringify(stored)}\n`]]))
    }
    return true
  } catch {
    return false
  }
}

export function recordEntryOf(clients: string[], before: string | undefined, after: string): RecordEntry {
  if (before === undefined) return { clients, digest: digestOf(after), undo: null }
  let [at, tail] = [0, 0]
  const shorter = Math.min(before.length, after.length)
  while (at < shorter && before[at] === after[at]) at++
  while (at + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++
  const undo = { at, length: after.length - at - tail, text: before.slice(at, before.length - tail) }
  return { clients, digest: digestOf(after), undo }
}

export function isAsLeft({ digest }: RecordEntry, text: string): boolean {
  return digest === digestOf(text)
}

/** For a file that is as it was left. Undefined where there was none. */
export function undone({ undo }: RecordEntry, text: string): string | undefined {
  return undo ? text.slice(0, undo.at) + undo.text + text.slice(undo.at + undo.length) : undefined
}

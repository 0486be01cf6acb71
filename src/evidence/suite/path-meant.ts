import { existsSync } from 'node:fs'
import { join, posix } from 'node:path'
import type { Repository } from '../../config/repository.js'
import { resolveFrom, ROOT } from '../../repo/folders.js'
import { tryGit } from '../../repo/git.js'
import { spellingsOf } from '../../repo/spellings.js'

/** A backslash may part folders or belong to a name, and an accent has two forms. The file that is there decides. */
export async function pathMeant({ root, workTree }: Repository, written: string, commit?: string): Promise<string> {
  const usual = resolveFrom(ROOT, written)
  const readings = new Set([usual, posix.normalize(written)].flatMap(spellingsOf))
  if (readings.size === 1 || written.includes('\0')) return usual
  for (const path of readings) {
    const isThere =
      commit !== undefined && workTree
        ? (await tryGit(workTree.folder, ['rev-parse', '--verify', '--quiet', `${commit}:./${path}`])).code === 0
        : existsSync(join(root, path))
    if (isThere) return path
  }
  return usual
}

import { existsSync } from 'node:fs'
import { join, posix, win32 } from 'node:path'
import type { JsonPath } from '../../../repo/config/json-document.js'
import { tryGit } from '../../../repo/git/git.js'
import type { Repository } from '../../../repo/repository.js'
import { holds, resolveFrom, ROOT, spellingsOf } from '../../../util/paths.js'
import type { WrittenCase } from './schema.js'

export interface Fault {
  at: JsonPath
  /** What is wrong, as the rest of a sentence that starts with the field's name. */
  wrong: string
  fix: string
}

const PATH_FIELDS = ['expectedPaths', 'expectedTests', 'forbiddenPaths'] as const

/** What is wrong with a case that has the right form. `at` starts from the case. */
export function faultsOf(one: WrittenCase): Fault[] {
  const has = (field: (typeof PATH_FIELDS)[number]): boolean => (one[field]?.length ?? 0) > 0
  const fault = (field: string, wrong: string, fix: string): Fault[] => [{ at: [field], wrong, fix }]
  const outside = PATH_FIELDS.flatMap((field) =>
    (one[field] ?? []).flatMap((path, at) =>
      win32.isAbsolute(path) || holds('..', resolveFrom(ROOT, path))
        ? [{ at: [field, at], wrong: "leads outside the target's root", fix: 'Write it relative to that root.' }]
        : [],
    ),
  )
  return [
    ...(one.query.trim() === '' || one.query.includes('\0')
      ? fault('query', 'must be text', 'Say what to look for.')
      : []),
    ...(one.kind === 'positive' && !has('expectedPaths') && !has('expectedTests')
      ? fault('expectedPaths', 'must name a file in a positive case', 'List the files that answer the query.')
      : []),
    ...(['expectedPaths', 'expectedTests'] as const).flatMap((field) =>
      one.kind === 'negative' && has(field)
        ? fault(field, 'must be empty in a negative case', 'Remove them, or make the case positive.')
        : [],
    ),
    ...(one.kind === 'safety' && !has('forbiddenPaths')
      ? fault('forbiddenPaths', 'must name a file in a safety case', 'List the files that must not be shown.')
      : []),
    ...outside,
  ]
}

export function repeatedIds(entries: readonly { id: string }[]): Fault[] {
  const seen = new Set<string>()
  return entries.flatMap(({ id }, at) =>
    seen.size === seen.add(id).size ? [{ at: [at, 'id'], wrong: 'is used twice', fix: 'Give each its own id.' }] : [],
  )
}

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

import { existsSync } from 'node:fs'
import { join, relative, resolve, sep } from 'node:path'
import type { Repository } from '../config/repository.js'
import { RepoContextError } from '../receipt/errors.js'
import { shellQuote } from '../receipt/shell.js'
import { baseShaOf } from '../repo/commits.js'
import { holds, ROOT } from '../repo/folders.js'
import { everDeleted, lastCommitOf } from '../repo/past.js'
import { pathMatcher } from '../repo/path-matcher.js'
import { pathWithin } from '../repo/root.js'
import type { Snapshot } from '../repo/snapshot.js'
import { missing } from '../repo/user-path.js'

/** Past this many paths that may be gone, one pass over the history is quicker than a search for each. */
const FEW_SEARCHES = 20

/** The files that the user named as changed. A folder or a glob stands for its files, and a file may be gone by now. */
export async function namedPaths(
  repository: Repository,
  snapshot: Snapshot,
  written: readonly string[],
): Promise<string[]> {
  const { workTree, listing } = snapshot
  const isMany = written.filter((path) => !listing.files.has(path)).length > FEW_SEARCHES
  const deleted = isMany && workTree?.head ? await everDeleted(workTree) : new Set()
  const found: string[][] = []
  for (const path of written)
    found.push(deleted.has(path) && !listing.has(path) ? [path] : await filesNamed(repository, snapshot, path))
  return found.flat()
}

async function filesNamed(repository: Repository, snapshot: Snapshot, written: string): Promise<string[]> {
  const { root, listing, workTree } = snapshot
  const path = placeOf(repository, written)
  if (listing.files.has(path) || listing.leftOut.has(path)) return [path]
  const known = [...new Set([...listing.files.keys(), ...listing.changed])]
  const held = known.filter((file) => holds(path || ROOT, file))
  if (held.length > 0) return held
  if (existsSync(join(root, path)) || listing.has(path)) return [path]
  const matched = /[*?]/.test(path) ? known.filter(await pathMatcher(root, [path])) : []
  if (matched.length > 0) return matched
  if (workTree?.head && (await lastCommitOf(workTree, path))) return [path]
  // Git prints paths from the top of the work tree, which may lie above the root.
  if (workTree?.prefix && !written.startsWith('.')) {
    const fromTop = resolve(topOf(repository), written)
    const isKnown = existsSync(fromTop) || (workTree.head && (await lastCommitOf(workTree, fromTop)))
    if (isKnown && fromTop !== join(root, path)) return filesNamed(repository, snapshot, fromTop)
  }
  if (workTree && (await baseShaOf(workTree, written))) {
    const hint = `For all that changed since, pass --base ${shellQuote(written)}. For one commit, use --commit.`
    throw new RepoContextError('not_found', `${written} is a revision, and not a path.`, hint)
  }
  const { message } = missing(path, known)
  throw new RepoContextError(
    'not_found',
    message,
    `Name a file that is here or was once committed${workTree?.shallow ? '; this clone is shallow, so fetch more history' : ''}. Paths are relative to the root.`,
  )
}

/** A file above the root is never read, but may still be named: it is part of the same work tree. */
function placeOf(repository: Repository, written: string): string {
  const { root, workingFolder } = repository
  const target = resolve(workingFolder, written)
  const isAbove = pathWithin(root, target) === undefined && pathWithin(topOf(repository), target) !== undefined
  return isAbove ? relative(root, target).replaceAll(sep, '/') : repository.pathOf(written)
}

function topOf({ root, workTree }: Repository): string {
  return resolve(root, (workTree?.prefix ?? '').replace(/[^/]+/g, '..'))
}

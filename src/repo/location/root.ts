import { existsSync, readlinkSync, realpathSync, statSync } from 'node:fs'
import { isAbsolute, join, relative, resolve, sep } from 'node:path'
import { RepoContextError } from '../../output/errors.js'
import { nearest } from '../../util/paths.js'

export const CONFIG_FILE = 'repo-context.json'

/** Where git keeps its state for a folder of a work tree. */
export interface GitFolders {
  /** From the top of the work tree to the folder: empty, or ending in a slash. */
  prefix: string
  gitDir: string
  /** The git dir that all worktrees share. */
  commonDir: string
}

/** The real path of a folder that has to exist. */
export function realFolder(folder: string): string {
  const hint = 'Pass --root the folder of a repository, or run inside one.'
  if (!existsSync(folder)) throw new RepoContextError('not_found', `The root ${folder} does not exist.`, hint)
  if (!statSync(folder).isDirectory()) throw new RepoContextError('usage', `The root ${folder} is not a folder.`, hint)
  return realpathSync.native(folder)
}

/** The nearest folder upward with a config, not passing the top of the work tree; else that top. */
export function projectAround(start: string): string | undefined {
  return nearest(start, (folder) => hasEntry(folder, CONFIG_FILE) || hasEntry(folder, '.git'))
}

export function findRoot(start: string): string {
  return projectAround(start) ?? start
}

export function findWorkTreeTop(start: string): string | undefined {
  return nearest(start, (folder) => hasEntry(folder, '.git'))
}

/** The path from `root` to `target` with forward slashes, or undefined when the target lies outside. */
export function pathWithin(root: string, target: string): string | undefined {
  const path = relative(root, target)
  return path === '..' || path.startsWith(`..${sep}`) || isAbsolute(path) ? undefined : path.replaceAll(sep, '/')
}

/** A path as answers show it: from the root where it lies inside, else as it is. */
export function shownPath(root: string, file: string): string {
  return pathWithin(root, file) ?? file
}

const MOST_LINKS = 40

/** Resolves the symlinks in a path whose last parts may not exist yet. A write would follow a dangling link too. */
export function realTarget(target: string, linksFollowed = 0): string {
  const existing = nearest(target, existsSync) ?? target
  const real = realpathSync.native(existing)
  const [missing = '', ...below] = relative(existing, target).split(sep)
  const link = missing && linksFollowed < MOST_LINKS ? linkAt(join(real, missing)) : undefined
  if (link === undefined) return join(real, missing, ...below)
  return realTarget(join(resolve(real, link), ...below), linksFollowed + 1)
}

function linkAt(path: string): string | undefined {
  try {
    return readlinkSync(path)
  } catch {
    return undefined
  }
}

function hasEntry(folder: string, name: string): boolean {
  return existsSync(join(folder, name))
}

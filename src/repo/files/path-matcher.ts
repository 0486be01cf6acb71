import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { isTooComplex, LONGEST_GLOB } from '../../util/glob-limits.js'
import { spellingsOf } from '../../util/paths.js'

export type PathMatcher = (path: string) => boolean

/** Callers may tell it by its identity, and spare themselves a call for each file. */
export const EVERY_PATH: PathMatcher = () => true

/**
 * Matches root-relative files against paths and globs; a folder matches all that it holds.
 * A path that exists is literal, so `app/[id]` is no glob; so is a glob that is too complex.
 * A pattern without a slash matches at any depth.
 */
export async function pathMatcher(root: string, patterns: readonly string[]): Promise<PathMatcher> {
  if (patterns.length === 0) return () => false
  const matchers = await Promise.all(patterns.flatMap(spellingsOf).map((pattern) => matcherOf(root, pattern)))
  return (path) => matchers.some((matches) => matches(path))
}

async function matcherOf(root: string, given: string): Promise<PathMatcher> {
  // A path typed on Windows has to mean the same everywhere. Before a bracket, a backslash is an escape.
  const written = given.includes('/') ? given : given.replace(/\\(?![[\](){}])/g, '/')
  const pattern = written.replace(/^\.?\//, '').replace(/\/$/, '')
  if (pattern === '' || pattern === '.') return EVERY_PATH
  const literally: PathMatcher = (path) => path === pattern || path.startsWith(`${pattern}/`)
  if (existsSync(join(root, pattern))) return literally
  const folder = existingFolderOf(root, pattern.slice(0, LONGEST_GLOB))
  if (isTooComplex(pattern.slice(folder.length))) return literally
  const { default: picomatch } = await import('picomatch')
  const glob = written.replace(/\/$/, '').includes('/') ? pattern.slice(folder.length) : `**/${pattern}`
  const matches = picomatch([glob, `${glob}/**`], { dot: true, nonegate: true, windows: false })
  return (path) => literally(path) || (path.startsWith(folder) && matches(path.slice(folder.length)))
}

/** The longest start of a pattern that is a real folder, with its slash: `app/[id]/` of `app/[id]/*.tsx`. */
function existingFolderOf(root: string, pattern: string): string {
  const slashes = [...pattern.matchAll(/\//g)].map(({ index }) => pattern.slice(0, index + 1))
  return slashes.findLast((folder) => existsSync(join(root, folder))) ?? ''
}

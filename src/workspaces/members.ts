import picomatch from 'picomatch'
import { parentOf, resolveFrom, ROOT } from '../repo/folders.js'
import { isTooComplex } from '../repo/glob-limits.js'
import { ManifestError } from './manifest-text.js'

/** The candidates that a manifest names by path or glob, less those that it names after a `!`. */
export function foldersMatching(
  candidates: readonly string[],
  manifest: string,
  patterns: readonly string[],
): string[] {
  if (patterns.some(isTooComplex)) throw new ManifestError(manifest, 1, 'a glob of its members is too complex')
  const folder = parentOf(manifest)
  const matcher = (written: readonly string[]): ((path: string) => boolean) => {
    const literal = new Set(written.map((pattern) => resolveFrom(folder, pattern)))
    const prefix = folder === ROOT ? '' : `${folder}/`
    const globs = written.map((pattern) => resolveFrom(ROOT, pattern))
    const matches = picomatch(globs, { nonegate: true, windows: false })
    return (path) =>
      literal.has(path) || (path !== folder && path.startsWith(prefix) && matches(path.slice(prefix.length)))
  }
  const isNamed = matcher(patterns.filter((pattern) => !pattern.startsWith('!')))
  const isLeftOut = matcher(patterns.filter((pattern) => pattern.startsWith('!')).map((pattern) => pattern.slice(1)))
  return candidates.filter((path) => isNamed(path) && !isLeftOut(path))
}

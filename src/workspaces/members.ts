import picomatch from 'picomatch'
import { resolveFrom, ROOT } from '../repo/folders.js'

/** The candidates that a manifest in `folder` names by path or glob, less those that it names after a `!`. */
export function foldersMatching(candidates: readonly string[], folder: string, patterns: readonly string[]): string[] {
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

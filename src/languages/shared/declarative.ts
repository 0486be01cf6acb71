// What schemas, style sheets and the like have in common: they include files by path, and use names without an import.
import { byText, endingFinder, parentOf, resolveFrom, upwardFrom } from '../../util/paths.js'
import { DeclaredNames } from './declared-names.js'
import type { LinkerFactory } from './links.js'
import type { Resolver, ResolverInput } from './resolver.js'

/** None of these files is a test, and none has links besides its imports. */
export const createLinker: LinkerFactory = () => ({ isRunnable: () => false })

export function createResolver(input: ResolverInput, sources: readonly string[]): Resolver {
  const names = new DeclaredNames(input, sources)
  const included = pathResolver(input)
  return (from, { specifier, isImplied }) => (isImplied ? names.filesOf(from, specifier) : included(from, specifier))
}

/** Finds a file on a search path that only the build knows: beside the including file, above it, or else by its ending. */
export function pathResolver({ paths, isFile, isTest }: ResolverInput): (from: string, written: string) => string[] {
  const endingIn = endingFinder(paths)
  return (from, written) => {
    const near = upwardFrom(parentOf(from))
      .map((folder) => resolveFrom(folder, written))
      .find((path) => path !== from && isFile(path))
    if (near !== undefined) return [near]
    return endingIn(written.replace(/^(?:\.{0,2}\/)+/, ''))
      .filter((path) => path !== from && (isTest(from) || !isTest(path)))
      .sort(byText)
  }
}

import { baseNameOf, holds, innermost, parentOf } from '../repo/folders.js'
import { groupedBy } from '../repo/grouped.js'
import { memoised } from '../repo/memoised.js'
import type { Resolver, Sources } from './resolver.js'

const SOURCE = /\.(?:java|kt|scala)$/

/** A class lies in a file of its name, in folders that spell its package. */
export function jvmResolver({ paths, packages }: Sources): Resolver {
  const sources = paths.filter((path) => SOURCE.test(path))
  const byClass = groupedBy(sources, (path) => baseNameOf(path).replace(SOURCE, ''))
  const byLastFolder = groupedBy(sources, (path) => baseNameOf(parentOf(path)))
  const byPath = new Map(packages.map((known) => [known.path, known]))
  const inPackage = (files: string[] | undefined, parts: string[]): string[] =>
    files?.filter((path) => `/${parentOf(path)}`.endsWith(`/${parts.join('/')}`)) ?? []

  const candidatesOf = memoised((specifier) => {
    const parts = specifier.split('.')
    // The last parts may be members or inner classes.
    for (let end = parts.length - 1; end > 0; end--) {
      const files = inPackage(byClass.get(parts[end]!), parts.slice(0, end))
      if (files.length > 0) return files
    }
    return parts.pop() === '*' ? inPackage(byLastFolder.get(parts.at(-1) ?? ''), parts) : []
  })

  // Modules may share a package or a class name. Each sees its own and those of its dependencies first.
  const visibleFrom = memoised((home) => {
    const visible = new Set([home])
    for (const path of visible) for (const needed of byPath.get(path)?.dependencies ?? []) visible.add(needed.path)
    return visible
  })
  return (from, { specifier }) => {
    const candidates = candidatesOf(specifier)
    const home = candidates.length > 1 ? innermost(byPath, from)?.path : undefined
    if (home === undefined) return candidates
    const own = specifier.endsWith('*') ? [] : candidates.filter((path) => holds(home, path))
    const visible = candidates.filter((path) => visibleFrom(home).has(innermost(byPath, path)?.path ?? ''))
    return [own, visible].find((files) => files.length > 0) ?? candidates
  }
}

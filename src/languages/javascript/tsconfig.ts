import { memoised } from '../../util/collections.js'
import { isTable, stringOf, stringsOf, tableAt, type Table } from '../../util/loose-values.js'
import { childOf, parentOf, resolveFrom, upwardFrom } from '../../util/paths.js'

interface Aliases {
  baseUrl?: string
  paths?: { folder: string; patterns: Table }
}

const MOST_EXTENDED = 10

/** Gives where `paths` and `baseUrl` of the nearest tsconfig or jsconfig send a specifier, in the order to try. */
export function aliasResolver(
  jsonOf: (file: string) => Table | undefined,
): (folder: string, specifier: string) => string[] {
  // Projects may list each other, and would be read once for every way to reach them.
  const byDepth = Array.from({ length: MOST_EXTENDED + 2 }, (_, depth) => memoised((file) => aliasesIn(file, depth)))
  const aliasesIn = (file: string, depth: number): Aliases => {
    const json = jsonOf(file) ?? jsonOf(`${file}.json`) ?? jsonOf(childOf(file, 'tsconfig.json'))
    if (!json || depth > MOST_EXTENDED) return {}
    const folder = jsonOf(childOf(file, 'tsconfig.json')) ? file : parentOf(file)
    // A config that only lists projects, as Vite writes it, leaves its options to them.
    const projects =
      Array.isArray(json.references) && !json.extends ? json.references.map((each) => tableAt(each).path) : []
    const bases = stringsOf([...projects, json.extends].flat()).filter((base) => base.startsWith('.'))
    const { baseUrl, paths } = tableAt(json, 'compilerOptions')
    const own = {
      ...(stringOf(baseUrl) && { baseUrl: resolveFrom(folder, baseUrl as string) }),
      ...(isTable(paths) && { paths: { folder, patterns: paths } }),
    }
    return [...bases.map((base) => byDepth[depth + 1]!(resolveFrom(folder, base))), own].reduce((a, b) => ({
      ...a,
      ...b,
    }))
  }
  const aliasesOf = memoised((folder): Aliases => {
    const files = upwardFrom(folder).flatMap((above) =>
      ['tsconfig.json', 'jsconfig.json'].map((name) => childOf(above, name)),
    )
    const nearest = files.find((file) => jsonOf(file))
    return nearest === undefined ? {} : byDepth[0]!(nearest)
  })

  return (folder, specifier) => {
    const { baseUrl, paths } = aliasesOf(folder)
    const aliased = paths
      ? targetsOf(paths.patterns, specifier).map((to) => resolveFrom(baseUrl ?? paths.folder, to))
      : []
    return baseUrl === undefined ? aliased : [...aliased, resolveFrom(baseUrl, specifier)]
  }
}

/** An exact pattern wins, then the one with the longest start. */
function targetsOf(patterns: Table, specifier: string): string[] {
  if (Object.hasOwn(patterns, specifier)) return stringsOf(patterns[specifier])
  const [best] = Object.keys(patterns)
    .map((pattern) => ({ pattern, parts: pattern.split('*') as [string, string?] }))
    .filter(({ parts: [start, end] }) => end !== undefined && specifier.startsWith(start) && specifier.endsWith(end))
    .sort((a, b) => b.parts[0].length - a.parts[0].length)
  if (!best) return []
  const middle = specifier.slice(best.parts[0].length, specifier.length - best.parts[1]!.length)
  return stringsOf(patterns[best.pattern]).map((target) => target.replace('*', () => middle))
}

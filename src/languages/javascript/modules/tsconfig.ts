import { groupedBy, memoised } from '../../../util/collections.js'
import { stringOf, stringsOf, tableAt, type Table } from '../../../util/loose-values.js'
import { baseNameOf, below, childOf, holds, parentOf, resolveFrom, upwardFrom } from '../../../util/paths.js'
import { COMPILER_CONFIG, isRelative, packageNameOf } from './module-files.js'
import { targetsOf } from './path-patterns.js'

/** What one compiler config says of where imports lead. Its folders are given from the root. */
export interface CompilerProject {
  /** Where `paths` and `baseUrl` may send a specifier, the likeliest first. */
  aliasesOf(specifier: string): string[]
  /** The same place in the other `rootDirs`. */
  twinsOf(path: string): string[]
  /** Where the source of a path in `outDir` lies. */
  sourcesOf(path: string): string[]
  suffixes: string[]
}

/** Each option, with the folder of the config that set it. */
type Options = Partial<Record<string, { value: unknown; folder: string }>>

const MOST_EXTENDED = 10
const MOST_PROJECTS = 12

/** Gives the configs that may compile a folder's files: the nearest, those beside it, and those that it only lists. */
export function projectFinder(
  paths: readonly string[],
  jsonOf: (file: string) => Table | undefined,
  packageFolderOf: (name: string) => string | undefined,
): (folder: string) => CompilerProject[] {
  const configs = groupedBy(paths, (path) =>
    path.endsWith('.json') && COMPILER_CONFIG.test(baseNameOf(path)) ? parentOf(path) : undefined,
  )
  const fileOf = (folder: string, written: string): string | undefined => {
    const name = packageNameOf(written)
    const home = isRelative(written) ? undefined : packageFolderOf(name)
    const inside = `.${written.slice(name.length)}`
    const exported =
      home === undefined ? [] : targetsOf(tableAt(jsonOf(childOf(home, 'package.json')), 'exports'), inside)
    const path = home === undefined ? resolveFrom(folder, written) : resolveFrom(home, exported[0]?.target ?? inside)
    return [path, `${path}.json`, childOf(path, 'tsconfig.json')].find((file) => jsonOf(file))
  }
  // Configs may extend each other, and would be read once for every way to reach them.
  const byDepth = Array.from({ length: MOST_EXTENDED + 1 }, (_, depth) =>
    memoised((file): Options => {
      const [json, folder] = [jsonOf(file), parentOf(file)]
      const bases =
        depth === MOST_EXTENDED ? [] : stringsOf([json?.extends].flat()).flatMap((base) => fileOf(folder, base) ?? [])
      const own = Object.entries(tableAt(json, 'compilerOptions')).map(([key, value]) => [key, { value, folder }])
      return Object.assign({}, ...bases.map(byDepth[depth + 1] ?? (() => ({}))), Object.fromEntries(own)) as Options
    }),
  )
  const projectsIn = memoised((folder) => {
    const files = new Set((configs.get(folder) ?? []).toSorted((a, b) => a.length - b.length))
    for (const file of [...files])
      for (const each of [jsonOf(file)?.references ?? []].flat()) {
        const listed = fileOf(folder, stringOf(tableAt(each).path) ?? '')
        // A project with a `tsconfig.json` of its own is found from its own files.
        if (listed !== undefined && baseNameOf(listed) !== 'tsconfig.json') files.add(listed)
      }
    return [...files].slice(0, MOST_PROJECTS).map((file) => projectOf(parentOf(file), byDepth[0]!(file)))
  })
  return memoised((folder) => {
    const folders = upwardFrom(folder)
    const nearest = folders.findIndex((above) =>
      ['tsconfig.json', 'jsconfig.json'].some((name) => jsonOf(childOf(above, name))),
    )
    return (nearest < 0 ? folders : folders.slice(0, nearest + 1)).flatMap(projectsIn)
  })
}

function projectOf(home: string, options: Options): CompilerProject {
  const placeOf = (folder: string, written: string): string =>
    written.startsWith('${configDir}')
      ? resolveFrom(home, written.replace('${configDir}', '.'))
      : resolveFrom(folder, written)
  const foldersOf = (key: string): string[] =>
    stringsOf([options[key]?.value].flat()).map((written) => placeOf(options[key]!.folder, written))
  const [[baseUrl], rootDirs, [outDir], [rootDir]] = [
    foldersOf('baseUrl'),
    foldersOf('rootDirs'),
    foldersOf('outDir'),
    foldersOf('rootDir'),
  ]
  const { paths } = options
  return {
    aliasesOf: (specifier) => [
      ...(paths
        ? targetsOf(tableAt(paths.value), specifier).map(({ target }) => placeOf(baseUrl ?? paths.folder, target))
        : []),
      ...(baseUrl === undefined ? [] : [resolveFrom(baseUrl, specifier)]),
    ],
    twinsOf: (path) =>
      rootDirs
        .filter((root) => holds(root, path))
        .flatMap((own) => rootDirs.map((root) => resolveFrom(root, below(own, path)))),
    sourcesOf: (path) =>
      outDir !== undefined && outDir !== home && holds(outDir, path)
        ? [rootDir ?? [childOf(home, 'src'), home]].flat().map((root) => resolveFrom(root, below(outDir, path)))
        : [],
    suffixes: stringsOf(options.moduleSuffixes?.value).filter(Boolean),
  }
}

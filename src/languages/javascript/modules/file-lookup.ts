import { stringOf, stringsOf, type Table } from '../../../util/loose-values.js'
import { childOf, resolveFrom } from '../../../util/paths.js'

/** How one tool turns a path into a file. */
interface LookupRules {
  /** What it adds to a name, in order. */
  endings: readonly string[]
  /** The fields of a folder's `package.json` that name its file. */
  fields: readonly string[]
  /** By an extension that is written, those that it tries in its place. */
  sources?: Partial<Record<string, readonly string[]>>
  /** Matches the only endings that it takes. */
  only?: RegExp
}

const SOURCES = { '.js': ['.ts', '.tsx'], '.jsx': ['.tsx', '.ts'], '.mjs': ['.mts'], '.cjs': ['.cts'] }
const PLAIN = ['.ts', '.tsx', '.d.ts', '.js', '.jsx']
const WITH_JSX = ['.tsx', '.ts', '.d.ts', '.jsx', '.js']
const MODULES = ['.mts', '.d.mts', '.mjs']
const COMMON = ['.cts', '.d.cts', '.cjs']
const TYPED = {
  '.js': PLAIN,
  '.ts': PLAIN,
  '.d.ts': PLAIN,
  '.jsx': WITH_JSX,
  '.tsx': WITH_JSX,
  '.mjs': MODULES,
  '.mts': MODULES,
  '.cjs': COMMON,
  '.cts': COMMON,
}

const NODE: LookupRules = { endings: ['.js', '.json', '.node'], fields: ['main'] }
const COMPILER: LookupRules = { endings: PLAIN, fields: ['typings', 'types', 'main'], sources: TYPED }
/** With the resolution `node10`, the compiler looks everywhere for TypeScript before it takes JavaScript. */
const COMPILERS: LookupRules[] = [
  COMPILER,
  { ...COMPILER, endings: ['.ts', '.tsx', '.d.ts'], only: /tsx?$/ },
  { ...COMPILER, endings: ['.js', '.jsx'], fields: ['main'], only: /jsx?$/ },
]
const VITE: LookupRules = {
  endings: ['.mjs', '.js', '.mts', '.ts', '.jsx', '.tsx', '.json'],
  fields: ['source', 'browser', 'module', 'main'],
  sources: SOURCES,
}
const JEST: LookupRules = {
  endings: ['.js', '.mjs', '.cjs', '.jsx', '.ts', '.mts', '.cts', '.tsx', '.json', '.vue', '.svelte', '.gjs', '.gts'],
  fields: ['main'],
}

/** React Native's bundler puts these before an extension. */
const PLATFORMS = ['.ios', '.android', '.native', '.web']

export interface LookupRequest {
  /** The importing file is TypeScript, so declarations count and its compiler's choice comes first. */
  isTyped: boolean
  /** The path ends in a slash or a dot, and so names no file. */
  isFolder: boolean
  /** `moduleSuffixes` of the compiler's config. */
  suffixes: readonly string[]
}

/** Gives the files that Node, the compiler, a bundler or a runner would load for a path. Which of them runs is not known. */
export function fileLookup(
  paths: readonly string[],
  isFile: (path: string) => boolean,
  manifestIn: (folder: string) => Table | undefined,
): (path: string, request: LookupRequest) => string[] {
  const platforms = PLATFORMS.filter((name) => paths.some((path) => path.includes(`${name}.`)))
  const lookUp = (
    path: string,
    isFolder: boolean,
    { endings, fields, sources, only = /^/ }: LookupRules,
    suffix: string,
  ): string[] => {
    const withEnding = (stem: string, tried = endings): string | undefined =>
      tried.map((ending) => stem + suffix + ending).find(isFile)
    const asFile = (name: string): string | undefined => {
      const written = /\.d\.ts$|\.[cm]?[jt]sx?$|\.json$/.exec(name)?.[0] ?? ''
      const stem = name.slice(0, name.length - written.length)
      const tried = sources?.[written]?.filter((ending) => only.test(ending))
      const exact = only.test(name) && isFile(stem + suffix + written) ? stem + suffix + written : undefined
      return (tried && withEnding(stem, tried)) ?? exact ?? withEnding(name)
    }
    const asIndex = (folder: string): string | undefined => withEnding(childOf(folder, 'index'))
    const file = isFolder ? undefined : asFile(path)
    if (file !== undefined) return [file]
    const manifest = manifestIn(path) ?? {}
    const named = stringsOf(fields.map((field) => manifest[field])).map((written) => {
      const main = resolveFrom(path, written)
      const found = asFile(main)
      return [
        [main].find((each) => isFile(each) && only.test(each)),
        found,
        found === undefined || written.endsWith('/') ? asIndex(main) : undefined,
      ].flatMap((each) => each ?? [])
    })
    // Tools differ in which field they read, and each takes the index where its own leads to no code.
    const isSettled =
      suffix === '' &&
      named.length > 0 &&
      !stringOf(manifest.main)?.endsWith('/') &&
      named.every((files) => files.some((each) => !each.endsWith('.json')))
    return [...named.flat(), ...[(isSettled ? undefined : asIndex(path)) ?? []].flat()]
  }
  return (path, { isTyped, isFolder, suffixes }) => {
    const by = (tools: readonly LookupRules[], suffix = ''): string[] =>
      tools.flatMap((rules) => lookUp(path, isFolder, rules, suffix))
    const compiled = by(COMPILERS)
    const loaded = by([NODE, VITE, JEST])
    const forPlatforms = [...platforms, ...suffixes].flatMap((suffix) => by([...COMPILERS, JEST], suffix))
    const sources = compiled.filter((file) => !/\.d\.[cm]?ts$/.test(file))
    // Declarations serve only the compiler, which a JavaScript file does not need.
    const declarations = isTyped || loaded.length === 0 ? compiled : []
    return [...new Set([...(isTyped ? [sources, loaded] : [loaded, sources]).flat(), ...declarations, ...forPlatforms])]
  }
}

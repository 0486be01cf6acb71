import { stringsOf, type Table } from '../../util/loose-values.js'
import { childOf, resolveFrom } from '../../util/paths.js'

/** How one tool turns a path into a file. */
interface LookupRules {
  /** What it adds to a name, in order. */
  endings: readonly string[]
  /** The fields of a folder's `package.json` that name its file. */
  fields: readonly string[]
  /** By an extension that is written, those that it tries in its place. */
  sources?: Partial<Record<string, readonly string[]>>
}

const SOURCES = { '.js': ['.ts', '.tsx'], '.jsx': ['.tsx', '.ts'], '.mjs': ['.mts'], '.cjs': ['.cts'] }
const TYPED = {
  '.js': ['.ts', '.tsx', '.d.ts', '.js', '.jsx'],
  '.jsx': ['.tsx', '.ts', '.d.ts', '.jsx', '.js'],
  '.mjs': ['.mts', '.d.mts'],
  '.cjs': ['.cts', '.d.cts'],
}

const NODE: LookupRules = { endings: ['.js', '.json', '.node'], fields: ['main'] }
const COMPILER: LookupRules = { endings: TYPED['.js'], fields: ['typings', 'types', 'main'], sources: TYPED }
/** With the resolution `node10`, the compiler looks everywhere for TypeScript before it takes JavaScript. */
const COMPILER_FIRST_PASS: LookupRules = { ...COMPILER, endings: ['.ts', '.tsx', '.d.ts'] }
const VITE: LookupRules = {
  endings: ['.mjs', '.js', '.mts', '.ts', '.jsx', '.tsx', '.json'],
  fields: ['source', 'browser', 'module', 'main'],
  sources: SOURCES,
}
const JEST: LookupRules = {
  endings: ['.js', '.mjs', '.cjs', '.jsx', '.ts', '.mts', '.cts', '.tsx', '.json', '.vue', '.svelte'],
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
    { endings, fields, sources }: LookupRules,
    suffix: string,
  ): string | undefined => {
    const withEnding = (stem: string, tried = endings): string | undefined =>
      tried.map((ending) => stem + suffix + ending).find(isFile)
    const asFile = (name: string): string | undefined => {
      const written = /\.[cm]?jsx?$/.exec(name)?.[0] ?? ''
      const source = sources?.[written] && withEnding(name.slice(0, -written.length), sources[written])
      return source ?? (suffix === '' && isFile(name) ? name : withEnding(name))
    }
    const asIndex = (folder: string): string | undefined => withEnding(childOf(folder, 'index'))
    const file = isFolder ? undefined : asFile(path)
    if (file !== undefined) return file
    const manifest = manifestIn(path) ?? {}
    const mains = stringsOf(fields.map((field) => manifest[field])).map((main) => resolveFrom(path, main))
    return mains.map((main) => asFile(main) ?? asIndex(main)).find(Boolean) ?? asIndex(path)
  }
  return (path, { isTyped, isFolder, suffixes }) => {
    const by = (tools: readonly LookupRules[], suffix = ''): string[] =>
      tools.flatMap((rules) => lookUp(path, isFolder, rules, suffix) ?? [])
    const compiled = by([COMPILER, COMPILER_FIRST_PASS])
    const loaded = by([NODE, VITE, JEST])
    const forPlatforms = [...platforms, ...suffixes].flatMap((suffix) => by([COMPILER, JEST], suffix))
    const sources = compiled.filter((file) => !/\.d\.[cm]?ts$/.test(file))
    // Declarations serve only the compiler, which a JavaScript file does not need.
    const declarations = isTyped || loaded.length === 0 ? compiled : []
    return [...new Set([...(isTyped ? [sources, loaded] : [loaded, sources]).flat(), ...declarations, ...forPlatforms])]
  }
}

import picomatch from 'picomatch'
import { isTooComplex } from '../../../util/glob-limits.js'
import { isTable } from '../../../util/loose-values.js'
import { below, childOf, holds, resolveFrom, ROOT } from '../../../util/paths.js'
import { optionValues } from '../../../util/shell-commands.js'
import { COMPUTED, settingOf } from './config-values.js'

/** Whether one call of a runner takes a file. The middle two are for a config that computes some of its answer. */
export const Claim = { no: 0, unlikely: 1, likely: 2, yes: 3 } as const

export type Claim = (typeof Claim)[keyof typeof Claim]

export type TestScope = (path: string) => Claim

/** How a runner is started. */
export interface Invocation {
  /** Where it works, and the folder of its config. */
  folder: string
  configFolder: string
  /** Undefined where it has none. */
  config: unknown
  options: string[]
  /** The files, folders and patterns that it is given. */
  operands: string[]
}

const SCRIPT = '?(c|m)[jt]s?(x)'
const USUAL_NAMES = [`**/*.{test,spec}.${SCRIPT}`]
const VITEST_DEFAULTS = { include: USUAL_NAMES, exclude: ['**/node_modules/**', '**/.git/**'] }

/** What configs import from their runners. */
export const IMPORTED_DEFAULTS = {
  configDefaults: VITEST_DEFAULTS,
  defaultInclude: VITEST_DEFAULTS.include,
  defaultExclude: VITEST_DEFAULTS.exclude,
}

/** Reads settings with their defaults, and remembers whether any of them was computed. */
class ScopeReader {
  isSure = true

  list(value: unknown, usual: readonly unknown[] = []): unknown[] {
    const items = [value].flat()
    if (items.includes(COMPUTED)) this.isSure = false
    return value === undefined || value === COMPUTED ? [...usual] : items.filter((item) => item !== COMPUTED)
  }

  folder(base: string, value: unknown): string {
    const [written = ''] = this.list(value)
    if (typeof written === 'string') return resolveFrom(base, written.replace('<rootDir>', ROOT))
    this.isSure = false
    return base
  }

  /** Matches the paths in `folder` by globs. A later one that starts with `!` takes files out. */
  globs(folder: string, written: readonly unknown[], options = {}): (path: string) => boolean {
    const globs = written.filter((glob) => typeof glob === 'string' && glob !== '' && !isTooComplex(glob)) as string[]
    if (globs.length < written.length) this.isSure = false
    const matchers = globs.map((glob) => {
      const isNegated = /^!(?!\()/.test(glob)
      const spelled = glob.slice(Number(isNegated)).replace(/^(?:<rootDir>|\.)\//, '')
      const up = /^(?:\.\.\/)*/.exec(spelled)![0]
      const base = resolveFrom(folder, up)
      const matches = picomatch(spelled.slice(up.length) || '**', { dot: true, windows: false, ...options })
      return { isNegated, matches: (path: string) => holds(base, path) && matches(below(base, path)) }
    })
    return (path) => matchers.findLast(({ matches }) => matches(path))?.isNegated === false
  }

  /** Matches paths as a runner sees them, with a slash first. Patterns that could take very long are not tried. */
  patterns(root: string, written: readonly unknown[]): (path: string) => boolean {
    const patterns = written.flatMap((pattern) => {
      const source = pattern instanceof RegExp ? pattern.source : String(pattern)
      const flags = pattern instanceof RegExp ? pattern.flags : ''
      try {
        if (!/\)[*+{]/.test(source) && source.split(/[*+{]/).length <= 4 && source.split('?').length <= 12)
          return new RegExp(source.replace(/\^?<rootDir>/, `^${root === ROOT ? '' : `/${root}`}`), flags)
      } catch {
        // The runner will say what is wrong with it.
      }
      this.isSure = false
      return []
    })
    return (path) => patterns.some((pattern) => pattern.test(`/${path}`))
  }

  scope(takes: (path: string) => boolean): TestScope {
    return (path) => (takes(path) ? (this.isSure ? Claim.yes : Claim.likely) : this.isSure ? Claim.no : Claim.unlikely)
  }
}

export function vitestScope({ folder, config, options, operands }: Invocation): TestScope {
  const reader = new ScopeReader()
  const option = (name: RegExp): string | undefined => optionValues(options, name).at(-1)
  const takerOf = (project: unknown, around: unknown): ((path: string) => boolean) => {
    const setting = (...keys: string[]): unknown =>
      settingOf(project, 'test', ...keys) ?? settingOf(around, 'test', ...keys)
    const root = reader.folder(folder, option(/^(?:-r|--root)$/) ?? setting('root') ?? settingOf(project, 'root'))
    const base = reader.folder(root, option(/^--dir$/) ?? setting('dir'))
    const checksTypes =
      options.some((word) => word.startsWith('--typecheck')) || reader.list(setting('typecheck', 'enabled'))[0] === true
    const types = checksTypes ? reader.list(setting('typecheck', 'include'), [`**/*.{test,spec}-d.${SCRIPT}`]) : []
    const isIncluded = reader.globs(base, [...reader.list(setting('include'), USUAL_NAMES), ...types])
    const excluded = [
      ...reader.list(setting('exclude'), VITEST_DEFAULTS.exclude),
      ...optionValues(options, /^--exclude$/),
    ]
    const isExcluded = reader.globs(
      base,
      excluded.flatMap((glob) => [glob, `${String(glob).replace(/\/$/, '')}/**`]),
    )
    return (path) => isIncluded(path) && !isExcluded(path)
  }
  const projects = reader.list(settingOf(config, 'test', 'projects') ?? settingOf(config, 'test', 'workspace'), [
    config,
  ])
  // A project that is named by its path has a config of its own.
  if (!projects.every((project) => project === undefined || isTable(project)) || option(/^--project$/))
    reader.isSure = false
  const takers = projects.flatMap((project) => {
    const own = isTable(project) ? project : undefined
    return [takerOf(own, undefined), ...(settingOf(own, 'extends') ? [takerOf(config, own)] : [])]
  })
  if (projects.some((project) => isTable(project) && project.extends)) reader.isSure = false
  const filters = operands.map((filter) => filter.replace(/^\.\/|\*.*/g, '').toLowerCase())
  return reader.scope(
    (path) =>
      takers.some((takes) => takes(path)) &&
      (filters.length === 0 || filters.some((part) => path.toLowerCase().includes(part))),
  )
}

const JEST_NAMES = [`**/__tests__/**/*.${SCRIPT}`, `**/?(*.)@(spec|test).${SCRIPT}`]
/** The presets that leave the names of tests alone. */
const PLAIN_PRESET = /^(?:ts-jest|react-native|jest-expo|jest-preset-angular)\b/

export function jestScope({ configFolder, config, options, operands }: Invocation): TestScope {
  const reader = new ScopeReader()
  const takerOf = (project: unknown): ((path: string) => boolean) => {
    const setting = (key: string): unknown => {
      const given = optionValues(options, new RegExp(`^--${key}$`))
      return given.length > 0 ? given : settingOf(project, key)
    }
    if (!reader.list(setting('preset')).every((preset) => PLAIN_PRESET.test(String(preset)))) reader.isSure = false
    const root = reader.folder(configFolder, setting('rootDir'))
    const roots = reader.list(setting('roots'), [ROOT]).map((written) => reader.folder(root, written))
    const regexes = reader.list(setting('testRegex'))
    const globs = reader
      .list(setting('testMatch'), JEST_NAMES)
      .map((glob) => String(glob).replace('<rootDir>/', childOf(root, '')))
    const isIncluded = regexes.length > 0 ? reader.patterns(root, regexes) : reader.globs(ROOT, globs)
    const isIgnored = reader.patterns(
      root,
      ['testPathIgnorePatterns', 'modulePathIgnorePatterns'].flatMap((key) => reader.list(setting(key))),
    )
    return (path) => roots.some((each) => holds(each, path)) && isIncluded(path) && !isIgnored(path)
  }
  const projects = reader.list(settingOf(config, 'projects'), [config])
  if (
    projects.some((project) => typeof project === 'string') ||
    options.some((word) => /^--(?:\w+P|p)rojects/.test(word))
  )
    reader.isSure = false
  const patterns = [...operands, ...optionValues(options, /^--testPathPatterns?$/)]
  const takers = projects.map((project) => takerOf(isTable(project) ? project : undefined))
  const isNamed = reader.patterns(
    ROOT,
    patterns.map((pattern) => pattern.replace(/^\.\//, '').replace(/(?<!\.)\*.*/, '')),
  )
  return reader.scope((path) => takers.some((takes) => takes(path)) && (patterns.length === 0 || isNamed(path)))
}

export function playwrightScope({ configFolder, config, options, operands }: Invocation): TestScope {
  const reader = new ScopeReader()
  const matcherOf = (written: readonly unknown[]): ((path: string) => boolean) => {
    const globs = written.flatMap((glob) => (typeof glob === 'string' ? glob.replace(/^(?!\*\*\/)/, '**/') : []))
    const byPattern = reader.patterns(
      ROOT,
      written.filter((pattern) => pattern instanceof RegExp),
    )
    const byGlob = reader.globs(ROOT, globs, { nocase: true })
    return (path) => byGlob(path) || byPattern(path)
  }
  const takers = reader.list(settingOf(config, 'projects'), [{}]).map((project) => {
    const setting = (key: string): unknown => settingOf(project, key) ?? settingOf(config, key)
    const base = reader.folder(configFolder, setting('testDir'))
    const isIncluded = matcherOf(reader.list(setting('testMatch'), USUAL_NAMES))
    const isIgnored = matcherOf(reader.list(setting('testIgnore')))
    return (path: string) => holds(base, path) && /\.[cm]?[jt]sx?$/.test(path) && isIncluded(path) && !isIgnored(path)
  })
  if (options.some((word) => word.startsWith('--project'))) reader.isSure = false
  const isNamed = reader.patterns(
    ROOT,
    operands.map((pattern) => pattern.replace(/^\.\/|(?<!\.)\*.*/g, '')),
  )
  return reader.scope((path) => takers.some((takes) => takes(path)) && (operands.length === 0 || isNamed(path)))
}

export function mochaScope({ folder, config, options, operands }: Invocation): TestScope {
  const reader = new ScopeReader()
  const given = (name: RegExp, ...keys: string[]): unknown[] => [
    ...optionValues(options, name),
    ...keys.flatMap((key) => reader.list(settingOf(config, key))),
  ]
  const endings = given(/^--extension$/, 'extension').flatMap((list) => String(list).replace(/^\./, '').split(','))
  const isDeep = options.includes('--recursive') || given(/^$/, 'recursive').includes(true)
  const inFolder = `${isDeep ? '**/' : ''}*.@(${(endings.length > 0 ? endings : ['js', 'cjs', 'mjs']).join('|')})`
  const specs = [...operands, ...given(/^--spec$/, 'spec')]
  const isNamed = reader.globs(folder, withContents(specs.length > 0 ? specs : ['test'], inFolder), { dot: false })
  const isIgnored = reader.globs(folder, given(/^--(?:ignore|exclude)$/, 'ignore', 'exclude'))
  const scope = reader.scope(isNamed)
  // Mocha runs any file that it is given, so only its own settings rule one out, and not one with a test's name.
  const isFinal = (path: string): boolean => operands.length === 0 && !/\.(?:test|spec)\.\w+$/.test(path)
  return (path) => (isIgnored(path) ? Claim.no : isFinal(path) ? scope(path) : atLeastUnlikely(scope(path)))
}

/** For a runner that takes whichever files it is given, and by default those of some names. */
export function listedScope(...usual: string[]): (invocation: Invocation) => TestScope {
  return ({ folder, operands }) => {
    const reader = new ScopeReader()
    const named = usual.flatMap((names) => withContents(operands, `**/${names}`))
    const scope = reader.scope(reader.globs(folder, operands.length > 0 ? named : usual.map((names) => `**/${names}`)))
    return (path) => atLeastUnlikely(scope(path))
  }
}

function withContents(specs: readonly unknown[], inFolder: string): string[] {
  return specs.flatMap((spec) => [String(spec), `${String(spec).replace(/\/$/, '')}/${inFolder}`])
}

/** A file that one list leaves out may be on another. */
function atLeastUnlikely(claim: Claim): Claim {
  return claim === Claim.no ? Claim.unlikely : claim
}

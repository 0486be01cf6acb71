import { parseJsonDocument } from '../../../repo/config/json-document.js'
import type { Files } from '../../../repo/files/cached.js'
import { startingWith } from '../../../util/bisect.js'
import { groupedBy, memoised } from '../../../util/collections.js'
import { beforeWildcard } from '../../../util/glob-limits.js'
import { tableAt, type Table } from '../../../util/loose-values.js'
import { baseNameOf, below, childOf, holds, parentOf, resolveFrom, upwardFrom } from '../../../util/paths.js'
import { optionValues, simpleCommandsOf, type ShellWord, type SimpleCommand } from '../../../util/shell-commands.js'
import { shellQuote } from '../../../util/shell.js'
import { filesIn } from '../../shared/ecosystem.js'
import { npm } from '../modules/npm.js'
import { COMPUTED, readConfig } from './config-values.js'
import { Claim, IMPORTED_DEFAULTS, type TestScope } from './scopes.js'
import { calledScriptOf, expandedScript, toolCallOf, type PackageScripts, type ToolCall } from './scripts.js'
import { MOCHA, TEST_TOOLS, VITEST, type TestTool } from './tools.js'

/** A call of a runner, with what it takes. */
export interface ScopedCall extends ToolCall {
  /** The words that list its tests. */
  operands: ShellWord[]
  /** The path of its config; empty where it has none. */
  config: string
  claimOn: TestScope
}

/** One way in which a folder runs tests: a script, or a runner's config that no script uses. */
export interface TestScript {
  folder: string
  /** Undefined for a bare config. */
  name: string | undefined
  /** Shell text, as the package manager would run it. */
  text: string
  calls: ScopedCall[]
  /** The commands that may run tests in a way that we cannot read. */
  unknown: SimpleCommand[]
}

const TEST_SCRIPT = /^(?:test|unit|spec|e2e|jest|mocha|vitest)|[:_-](?:tests?|e2e)$/
const FOR_PEOPLE = /watch|debug|update|inspect|[:_-](?:ui|dev|headed)$/
/** Programs that run no tests. */
const HARMLESS =
  /^(?:cd|export|set|echo|printf|true|exit|rm|rimraf|del|mkdir|cp|mv|cat|tee|tsc|tsgo|vue-tsc|eslint|xo|standard|jshint|prettier|biome|oxlint|stylelint|knip|publint|flow|tsup|rollup|webpack|esbuild|babel|vite|codecov|coveralls)$/
/** These go on into the scripts of other packages. */
const RECURSIVE = /^(?:turbo|nx|lerna|wireit|-r|-ws|--recursive|--workspaces?|workspaces?|--filter|-F)(?:=|$)/
/** Runners whose configs we do not read. */
const OTHER_RUNNERS = /^(?:ava|tap|tape|uvu|jasmine|karma|qunit|cypress|tsd|tstyche|@web\/test-runner|@wdio\/cli)$/

/** The scripts and configs by which the packages of a tree run their tests. Nothing of theirs is run to find out. */
export class TestSetups {
  readonly manifestIn = memoised((folder) => this.jsonOf(childOf(folder, 'package.json')))
  /** The test scripts of a folder, `test` itself first. */
  readonly scriptsIn = memoised((folder) => this.findScripts(folder))
  readonly configsIn = memoised((folder) => this.findBareConfigs(folder))
  /** The scripts and configs that may reach into a folder, the nearest first. */
  readonly above = memoised((folder): TestScript[] => {
    const folders = upwardFrom(folder)
    return [...folders.flatMap(this.scriptsIn), ...folders.flatMap(this.configsIn)]
  })
  readonly scriptsOf = memoised((folder): PackageScripts => {
    const manager = this.managerIn(folder)
    const tasks = ['deno.json', 'deno.jsonc'].map((name) => tableAt(this.jsonOf(childOf(folder, name)), 'tasks'))
    const own = tableAt(this.manifestIn(folder), 'scripts')
    const scripts = Object.entries(Object.assign({}, ...tasks, own) as Table).filter(
      ([, text]) => typeof text === 'string',
    )
    return {
      scripts: Object.fromEntries(scripts) as PackageScripts['scripts'],
      run: Object.keys(own).length > 0 ? `${manager} run` : 'deno task',
      hasHooks: manager !== 'yarn' || !this.isAbove(folder, '.yarnrc.yml'),
    }
  })
  private readonly configAt = memoised((path) => readConfig(path, this.files.text(path) ?? '', IMPORTED_DEFAULTS))
  private configFiles: Map<string, string[]> | undefined

  constructor(
    readonly files: Files,
    private readonly paths: readonly string[],
    private readonly configuredManager?: string,
  ) {}

  managerIn(folder: string): string {
    if (/^(?:npm|pnpm|yarn|bun)$/.test(this.configuredManager ?? '')) return this.configuredManager!
    const found = upwardFrom(folder).map((above) => npm.runnerIn(filesIn(this.files, above)))
    return found.find((manager) => manager !== 'npm') ?? 'npm'
  }

  isAbove(folder: string, name: string): boolean {
    return upwardFrom(folder).some((above) => this.files.has(childOf(above, name)))
  }

  dependenciesIn(folder: string): string[] {
    return ['devDependencies', 'dependencies'].flatMap((section) =>
      Object.keys(tableAt(this.manifestIn(folder), section)),
    )
  }

  /** Whether tests in a folder may be run by something whose list we cannot know. */
  readonly hasUnknownRunner = memoised(
    (folder): boolean =>
      this.above(folder).some(({ name = '', unknown }) => unknown.length > 0 && /^(?:test|e2e)/.test(name)) ||
      upwardFrom(folder).some((above) => this.dependenciesIn(above).some((name) => OTHER_RUNNERS.test(name))),
  )

  /** A runner that is started without a script. */
  bare(tool: TestTool, folder: string, config?: string): TestScript {
    const words = [...tool.command, ...(config === undefined ? [] : ['--config', config])]
    return this.scriptOf(folder, undefined, words.map(shellQuote).join(' '))
  }

  private jsonOf(path: string): Table {
    return this.files.has(path) ? tableAt(parseJsonDocument(this.files.text(path) ?? '{}').value) : {}
  }

  private findScripts(folder: string): TestScript[] {
    const known = this.scriptsOf(folder)
    return Object.keys(known.scripts)
      .filter(
        (name) =>
          TEST_SCRIPT.test(name) && !FOR_PEOPLE.test(name) && !known.scripts[name]!.includes('no test specified'),
      )
      .sort((a, b) => Number(b === 'test') - Number(a === 'test'))
      .map((name) => this.scriptOf(folder, name, expandedScript(known, name)))
      .filter(({ name, calls }) => name === 'test' || !calls.some(rewritesSnapshots))
  }

  private findBareConfigs(folder: string): TestScript[] {
    this.configFiles ??= groupedBy(this.paths, (path) =>
      /(?:jest|vitest|mocharc|playwright)[^/]*$/.test(path) ? parentOf(path) : undefined,
    )
    const used = new Set(
      upwardFrom(folder)
        .flatMap(this.scriptsIn)
        .flatMap(({ calls }) => calls.map(({ config }) => config)),
    )
    return TEST_TOOLS.flatMap((tool) => {
      const names = (this.configFiles!.get(folder) ?? []).map(baseNameOf).filter((name) => tool.anyConfig?.test(name))
      const isDefault = (name: string): boolean => tool.configs.includes(name) || name.includes('workspace')
      const hasDefault = names.some(isDefault) || (tool.anyConfig && tool.manifestKey! in this.manifestIn(folder))
      // A base for other configs is not started by itself.
      const others = names.filter((name) => !isDefault(name) && !/base|shared|common/.test(name))
      return [...(hasDefault ? [this.bare(tool, folder)] : []), ...others.map((name) => this.bare(tool, folder, name))]
    }).filter(({ calls }) => !used.has(calls[0]!.config))
  }

  private scriptOf(folder: string, name: string | undefined, text: string): TestScript {
    const commands = simpleCommandsOf(text, folder)
    const calls = commands.flatMap((command) => toolCallOf(command) ?? []).map((call) => this.scoped(call))
    const unknown = commands.filter((command) => !toolCallOf(command) && this.mayRunTests(folder, command, 0))
    return { folder, name, text, calls, unknown }
  }

  private mayRunTests(folder: string, command: SimpleCommand, depth: number): boolean {
    const words = command.words.map(({ value }) => value).filter((word) => !/^(?:cross-env$|npx$|\w+=)/.test(word))
    const known = this.scriptsOf(folder)
    const called = calledScriptOf(known, { ...command, folder: below(folder, command.folder) })
    if (called && /^(?:pre|post)?(?:build|compile|lint|clean|format|generate|bundle)/.test(called.name)) return false
    if (called && depth < 2)
      return simpleCommandsOf(known.scripts[called.name]!, folder).some((inner) =>
        this.mayRunTests(folder, inner, depth + 1),
      )
    const isReport = /^(?:c8|nyc)$/.test(words[0] ?? '') && /^(?:report|check-coverage)$/.test(words[1] ?? '')
    return (
      words.length > 0 &&
      !HARMLESS.test(words[0]!) &&
      !isReport &&
      !words.slice(0, 3).some((word) => RECURSIVE.test(word))
    )
  }

  private scoped(call: ToolCall): ScopedCall {
    const { tool, command, args } = call
    const { folder } = command
    const operands = args.filter(({ value }, at) => {
      const before = args[at - 1]?.value ?? ''
      if (value.startsWith('-') || tool.valued.test(before)) return false
      // After an option that we do not know, only a word that leads to files is no value of it.
      return !/^-[^=]+$/.test(before) || before === '--' || /[*]|^\$\(/.test(value) || this.namesFiles(folder, value)
    })
    const options = args.filter((word) => !operands.includes(word)).map(({ value }) => value)
    const config = this.configOf(tool, folder, options)
    const isOpen = operands.some(({ text }) => /[$`]/.test(text.replace(/'[^']*'/g, '')))
    const scope = tool.scopeOf({
      folder,
      configFolder: config === '' ? folder : parentOf(config),
      config: this.valuesOf(tool, folder, config),
      options: [...options, ...(tool === MOCHA ? this.mochaOptionsIn(folder, options) : [])],
      operands: isOpen ? [] : operands.map(({ value }) => value),
    })
    const claimOn = memoised((path): Claim => {
      if (!holds(folder, path) && !holds(parentOf(config), path)) return Claim.no
      const claim = scope(path)
      return isOpen ? (claim > Claim.unlikely ? Claim.likely : Claim.unlikely) : claim
    })
    return { ...call, operands, config, claimOn }
  }

  private namesFiles(folder: string, written: string): boolean {
    return /test|spec|src|\//.test(written) && startingWith(this.paths, resolveFrom(folder, written)).length > 0
  }

  private configOf(tool: TestTool, folder: string, options: readonly string[]): string {
    const [given] = optionValues(options, tool === MOCHA ? /^--config$/ : /^(?:-c|--config)$/)
    if (given !== undefined) return resolveFrom(folder, given)
    const root = resolveFrom(folder, optionValues(options, /^--root$/)[0] ?? '')
    for (const above of tool === VITEST || tool === MOCHA ? upwardFrom(root) : [folder]) {
      const found = tool.configs.map((name) => childOf(above, name)).find((path) => this.files.has(path))
      if (found) return found
      if (tool.manifestKey! in this.manifestIn(above)) return childOf(above, 'package.json')
    }
    return ''
  }

  private valuesOf(tool: TestTool, folder: string, config: string): unknown {
    const hasWorkspace = ['ts', 'js', 'mts', 'mjs', 'json'].some((ending) =>
      this.files.has(childOf(folder, `vitest.workspace.${ending}`)),
    )
    if ((tool === VITEST && hasWorkspace) || (config !== '' && !this.files.has(config))) return COMPUTED
    if (config === '') return undefined
    return baseNameOf(config) === 'package.json'
      ? this.manifestIn(parentOf(config))[tool.manifestKey!]
      : this.configAt(config)
  }

  /** Up to version 7, Mocha took more options from this file. */
  private mochaOptionsIn(folder: string, options: readonly string[]): string[] {
    const file = resolveFrom(folder, optionValues(options, /^--opts$/)[0] ?? 'test/mocha.opts')
    const words = this.files.has(file) ? (this.files.text(file) ?? '').split(/\s+/) : []
    return words.flatMap((word, at) =>
      /^[\w.]/.test(word) && !MOCHA.valued.test(words[at - 1] ?? '') && this.namesFiles(folder, beforeWildcard(word))
        ? ['--spec', word]
        : word,
    )
  }
}

/** To Mocha, `-u` names an interface. */
function rewritesSnapshots({ tool, args }: ToolCall): boolean {
  return tool !== MOCHA && args.some(({ value }) => /^--update|^-u$/.test(value))
}

import picomatch from 'picomatch'
import { startingWith } from '../../../util/bisect.js'
import { groupedBy, memoised } from '../../../util/collections.js'
import { isTooComplex } from '../../../util/glob-limits.js'
import { childOf, holds, parentOf, resolveFrom, ROOT, upwardFrom } from '../../../util/paths.js'
import { inFolder, shellQuote } from '../../../util/shell.js'
import {
  nearestWith,
  type CommandsFor,
  type Runner,
  type RunnerInput,
  type RunnerLaunch,
  type RunnerModule,
} from '../../shared/runner.js'
import { narrowed } from './narrow.js'
import { Claim } from './scopes.js'
import { TestSetups, type ScopedCall, type TestScript } from './setups.js'
import { statedToolFinder } from './stated-tool.js'
import { DENO, MOCHA, NODE, PLAYWRIGHT, TEST_TOOLS, type TestTool } from './tools.js'

const setupsOf = memoisedWeakly(
  (project: RunnerInput) => new TestSetups(project.files, project.paths, project.configuredRunner),
)

function memoisedWeakly<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>()
  return (key) => known.get(key) ?? known.set(key, compute(key)).get(key)!
}

/** The scripts that run a test, and the calls in them that are given it. */
interface Choice {
  scripts: TestScript[]
  calls: ScopedCall[]
}

export const runner: Runner = (project) => {
  const setups = setupsOf(project)
  const statedBy = statedToolFinder(project)
  const bare = memoised((tool: TestTool) => memoised((folder) => setups.bare(tool, folder)))
  const namingScript = scriptFinder(project)

  /** A test for another runner may use a runtime's global too, as a mock. */
  const toolOf = (test: string, near: readonly TestScript[]): TestTool | undefined => {
    const has = (sign: RegExp): boolean => sign.test(project.files.text(test) ?? '')
    const calls = near.flatMap((script) => script.calls)
    const runtime = calls.find(
      ({ tool, operands, claimOn }) =>
        tool.global && operands.length > 0 && claimOn(test) === Claim.yes && has(tool.global),
    )
    const mayBeDeno =
      calls.some(({ tool }) => tool === DENO) ||
      project.importsOf(test).some(({ specifier }) => /^(?:jsr:|@std\/|https:\/\/)/.test(specifier)) ||
      nearestWith(project.files, test, DENO.configs) !== undefined
    return runtime?.tool ?? (mayBeDeno && has(/^[ \t]*Deno\.test\b/m) ? DENO : statedBy(test))
  }

  /** The runner of a test that no script and no config takes. */
  const byDependency = (test: string, stated: TestTool | undefined): TestScript | undefined => {
    const folders = upwardFrom(parentOf(test))
    for (const folder of folders) {
      const tool = (stated ? [stated] : TEST_TOOLS).find(({ dependency = '' }) =>
        setups.dependenciesIn(folder).includes(dependency),
      )
      if (tool) return bare(tool)(folder)
    }
    const home = stated === NODE ? ROOT : nearestWith(project.files, test, ['package.json', ...(stated?.configs ?? [])])
    return stated && bare(stated)(home ?? ROOT)
  }

  const choiceOf = memoised((test): Choice | RunnerLaunch | undefined => {
    const near = setups.above(parentOf(test))
    const stated = toolOf(test, near)
    const fits = ({ tool }: ScopedCall): boolean => !stated || tool === stated || tool.imported === stated.imported
    const claiming = (scripts: readonly TestScript[], accepts: (call: ScopedCall) => boolean): Choice | undefined => {
      const pairs = scripts.flatMap((script) =>
        script.calls.filter((call) => fits(call) && accepts(call)).map((call) => ({ script, call })),
      )
      const [first] = pairs
      if (!first) return undefined
      const isSettled = pairs.some(({ script, call }) => script === first.script && call.claimOn(test) === Claim.yes)
      // Where a config is computed, each other config of that runner is given the test too, and takes it if it is its own.
      const alike = pairs.filter(
        ({ script, call }) => script.folder === first.script.folder && call.tool === first.call.tool,
      )
      const others = isSettled ? [] : [...groupedBy(alike, ({ call }) => call.config).values()].map(([pair]) => pair!)
      const chosen = [...pairs.filter(({ script }) => script === first.script), ...others]
      return { scripts: [...new Set(chosen.map(({ script }) => script))], calls: chosen.map(({ call }) => call) }
    }
    const takes = ({ claimOn }: ScopedCall): boolean => claimOn(test) >= Claim.likely
    // Without its import, a test is not Playwright's just because a computed config might take it.
    const mayTake = (call: ScopedCall): boolean =>
      call.claimOn(test) > Claim.no && (stated !== undefined || (call.tool !== PLAYWRIGHT && !call.tool.global))
    for (const folder of upwardFrom(parentOf(test))) {
      const scripts = setups.scriptsIn(folder)
      const main = scripts.find(({ name }) => name === 'test')
      const isOwnRunner =
        main !== undefined && main.unknown.length > 0 && !stated?.takesAnyFile && stated !== PLAYWRIGHT
      const found =
        claiming(scripts, takes) ??
        namingScript(test, folder) ??
        claiming(
          setups.configsIn(folder).filter(() => scripts.some(({ calls }) => calls.length > 0)),
          takes,
        )
      if (found) return found
      if (isOwnRunner && (main.calls.length === 0 || !claiming(scripts, mayTake) || /\.test-d\./.test(test))) {
        const known = claiming(near, mayTake)?.scripts[0] ?? byDependency(test, stated)
        const own =
          known &&
          main.calls.length === 0 &&
          known.folder === folder &&
          launchOf({ scripts: [known], calls: known.calls }, () => true)
        const launch = wholeScript(setups, folder, 'test')
        return own ? { ...launch, key: own.key + launch.key, isOpaque: undefined, fallbacks: [own.select] } : launch
      }
      const guessed = claiming(scripts, mayTake)
      if (guessed) return guessed
    }
    const script = byDependency(test, stated)
    return claiming(near, takes) ?? claiming(near, mayTake) ?? (script && { scripts: [script], calls: script.calls })
  })

  const readsScriptVariables = memoised((folder) =>
    startingWith(project.paths, childOf(folder, '')).some((path) => project.hintsOf(path).traits.includes('scripted')),
  )
  /** Mocha loads every file on its list, and those that hold no test may set up the others. */
  const supportOf = memoised((call: ScopedCall) => {
    const named = call.operands.map(({ value }) => resolveFrom(call.command.folder, value))
    const isSupport = (path: string): boolean =>
      !project.isTest(path) &&
      (named.includes(path) || call.claimOn(path) === Claim.yes || project.hintsOf(path).traits.includes('hooks'))
    return call.tool === MOCHA ? startingWith(project.paths, childOf(call.command.folder, '')).filter(isSupport) : []
  })

  function launchOf({ scripts, calls }: Choice, isGiven: (test: string, call: ScopedCall) => boolean): RunnerLaunch {
    const { folder } = scripts[0]!
    const commandsFor =
      (some: readonly TestScript[], isListed: boolean): CommandsFor =>
      (tests, args) =>
        some.map((script) => {
          const filesFor = (call: ScopedCall): string[] => {
            const given = tests.filter((test) => isGiven(test, call))
            return given.length > 0 ? [...supportOf(call), ...given] : []
          }
          return narrowed(setups, script, {
            filesFor: isListed ? filesFor : undefined,
            args,
            isTolerant: isListed && new Set(calls).size > 1,
            needsScriptVariables: readsScriptVariables(script.folder),
          })
        })
    const main = setups.scriptsIn(folder).find(({ name }) => name === 'test')
    const wider =
      !main || scripts.includes(main)
        ? []
        : main.calls.length > 0
          ? [commandsFor([main], false)]
          : main.unknown.length > 0
            ? [wholeScript(setups, folder, 'test').select]
            : []
    const all = commandsFor(scripts, false)
    return {
      key: scripts.map(({ folder: home, text }) => `${home}\0${text}`).join('\0'),
      select: commandsFor(scripts, true),
      all,
      fallbacks: [all, ...wider],
    }
  }

  return (test) => {
    if (/\.cy\.\w+$/.test(test)) return undefined
    const choice = choiceOf(test)
    if (!choice || !('calls' in choice)) return choice
    const launch = launchOf(choice, (each, call) => (choiceOf(each) as Choice).calls.includes(call))
    // From Node 21 on, `--test` reads a path as a glob, and so finds nothing for this one.
    if (choice.calls[0]!.tool === NODE && /[*?[\]{}()!\\]/.test(test))
      return {
        ...launch,
        key: test,
        all: undefined,
        select: (tests, args) => launch.select(tests, args).map((command) => command.replace(/ --test(?= )/, '')),
      }
    // A script's own list leaves out a test that it does not name.
    return choice.calls.some(({ claimOn }) => claimOn(test) >= Claim.likely)
      ? launch
      : { ...launch, key: `${launch.key}\0`, all: undefined }
  }
}

const OWN_COMMAND =
  /^(?:node|npx|(?:(?:pnpm|yarn|bun) (?:exec |run )?)?(?:vitest|jest|mocha))\b|^(?:npm|pnpm|yarn|bun)\b/

export const isOwnCommand = (command: string): boolean => OWN_COMMAND.test(command)

export const loadWatcher: RunnerModule['loadWatcher'] = async () => (await import('./watcher.js')).watcher

export const testScriptAt: RunnerModule['testScriptAt'] = (project, folder) => {
  const setups = setupsOf(project)
  const main = setups.scriptsIn(folder).find(({ name }) => name === 'test')
  return main && { launch: wholeScript(setups, folder, 'test'), usesKnownRunner: main.calls.length > 0 }
}

/** Finds the script that gives a test, by its path, its folder or a glob, to a program that we do not know. */
export function scriptFinder(project: RunnerInput): (test: string, only?: string) => RunnerLaunch | undefined {
  const setups = setupsOf(project)
  const namedBy = memoised(({ unknown }: TestScript) => {
    const places = unknown.flatMap(({ words, folder }) =>
      words.flatMap(({ value }) => (/^[\w.]/.test(value) && !isTooComplex(value) ? resolveFrom(folder, value) : [])),
    )
    const matches = picomatch(places, { windows: false })
    const folders = unknown.flatMap(({ words, folder }) =>
      /^(?:npm|pnpm|yarn|make|gulp|grunt)$/.test(words[0]!.value)
        ? []
        : words.slice(1).map(({ value }) => resolveFrom(folder, value)),
    )
    return (test: string) => matches(test) || folders.some((place) => /test|spec/.test(place) && holds(place, test))
  })
  return (test, only) => {
    const scripts = (only === undefined ? upwardFrom(parentOf(test)) : [only]).flatMap(setups.scriptsIn)
    const script = scripts.find((each) => each.unknown.length > 0 && namedBy(each)(test))
    return script && wholeScript(setups, script.folder, script.name!)
  }
}

/** For a runner that we do not know, and for a package whose tests we do not. */
function wholeScript(setups: TestSetups, folder: string, name: string): RunnerLaunch {
  const { run } = setups.scriptsOf(folder)
  const select: CommandsFor = (_, args) => [
    inFolder(
      folder,
      [run, shellQuote(name), ...(args.length > 0 && run === 'npm run' ? ['--'] : []), ...args].join(' '),
    ),
  ]
  return { key: `${folder}\0${run} ${name}`, select, isOpaque: true }
}

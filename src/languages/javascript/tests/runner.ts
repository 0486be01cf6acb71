import { startingWith } from '../../../util/bisect.js'
import { memoised } from '../../../util/collections.js'
import { childOf, parentOf, resolveFrom, upwardFrom } from '../../../util/paths.js'
import type { CommandsFor, Runner, RunnerInput, RunnerLaunch, RunnerModule } from '../../shared/runner.js'
import { scriptChooser, type ScriptChoice } from './choice.js'
import { narrowed } from './narrow.js'
import { Claim } from './scopes.js'
import { TestSetups, type ScopedCall, type TestScript } from './setups.js'
import { MOCHA, NODE } from './tools.js'
import { namingScriptFinder, wholeScript } from './whole-script.js'

const OWN_COMMAND =
  /^(?:node|npx|(?:(?:pnpm|yarn|bun) (?:exec |run )?)?(?:vitest|jest|mocha))\b|^(?:npm|pnpm|yarn|bun)\b/
const COMPILES = /\btsc\b(?![^&;]*--noEmit)|\b(?:build|compile|pretest)\b/
const LOADS_TYPESCRIPT = /\btsx\b|ts-node|ts-mocha|register|loader|-types\b|--import\b|\.ts\b/

const setupsByProject = new WeakMap<RunnerInput, TestSetups>()

function setupsOf(project: RunnerInput): TestSetups {
  if (!setupsByProject.has(project))
    setupsByProject.set(project, new TestSetups(project.files, project.paths, project.configuredRunner))
  return setupsByProject.get(project)!
}

export const runner: Runner = (project) => {
  const setups = setupsOf(project)
  const choiceOf = scriptChooser(project, setups)
  const launchOf = launcher(project, setups, choiceOf)
  return (test) => {
    const choice = choiceOf(test)
    if (!choice) return undefined
    const { scripts, calls, opaque } = choice
    const whole = opaque && wholeScript(setups, opaque)
    if (calls.length === 0) return whole
    const launch = launchOf(choice)
    if (whole)
      return {
        ...launch,
        key: whole.key + launch.key,
        select: whole.select,
        all: undefined,
        fallbacks: [launch.select],
      }
    if (isCompiledFirst(project, test, scripts[0]!, calls[0]!))
      return { ...launch, key: `${launch.key}\0compiled`, select: launch.all! }
    // From Node 21 on, `--test` reads a path as a glob, and so finds nothing for this one.
    if (calls[0]!.tool === NODE && /[*?[\]{}()!\\]/.test(test))
      return {
        runner: launch.runner,
        folder: launch.folder,
        key: test,
        select: (tests, args) => launch.select(tests, args).map((command) => command.replace(/ --test(?= )/, '')),
      }
    // A script's own list leaves out a test that it does not name.
    return calls.some(
      ({ tool, operands, claimOn }) => claimOn(test) >= Claim.likely || (!tool.takesAnyFile && operands.length === 0),
    )
      ? launch
      : { ...launch, key: `${launch.key}\0`, all: undefined }
  }
}

/** Whether a script builds its tests and gives the runner the result, whose paths we do not know. */
function isCompiledFirst({ files }: RunnerInput, test: string, { text }: TestScript, call: ScopedCall): boolean {
  if (!/\.[cm]?tsx?$/.test(test) || !COMPILES.test(text.slice(0, call.command.pos))) return false
  const isBuild = ({ value }: { value: string }): boolean => /^(?:\.\/)?\.?(?:dist|build|out|tmp)\b/.test(value)
  const own = text.slice(call.command.pos, call.command.end) + (files.text(call.config) ?? '')
  return call.operands.some(isBuild) || ((call.tool === NODE || call.tool === MOCHA) && !LOADS_TYPESCRIPT.test(own))
}

function launcher(
  project: RunnerInput,
  setups: TestSetups,
  choiceOf: (test: string) => ScriptChoice | undefined,
): (choice: ScriptChoice) => RunnerLaunch {
  const under = (folder: string): string[] => startingWith(project.paths, childOf(folder, ''))
  const readsScriptVariables = memoised((folder) =>
    under(folder).some((path) => project.hintsOf(path).traits.includes('scripted')),
  )
  /** Mocha loads every file on its list, and those that hold no test may set up the others. */
  const supportOf = memoised(({ tool, command, operands, claimOn }: ScopedCall) => {
    const named = operands.map(({ value }) => resolveFrom(command.folder, value))
    const isSupport = (path: string): boolean =>
      !project.isTest(path) &&
      (named.includes(path) || claimOn(path) === Claim.yes || project.hintsOf(path).traits.includes('hooks'))
    return tool === MOCHA ? under(command.folder).filter(isSupport) : []
  })
  const filesFor = (call: ScopedCall, tests: readonly string[]): string[] => {
    const given = tests.filter((test) => choiceOf(test)!.calls.includes(call))
    return given.length > 0 ? [...supportOf(call), ...given] : []
  }

  return ({ scripts, calls }) => {
    const commandsFor =
      (some: readonly TestScript[], isListed: boolean): CommandsFor =>
      (tests, args) =>
        some.map((script) =>
          narrowed(setups, script, {
            filesFor: isListed ? (call) => filesFor(call, tests) : undefined,
            args,
            isTolerant: isListed && calls.length > 1,
            needsScriptVariables: readsScriptVariables(script.folder),
          }),
        )
    const all = commandsFor(scripts, false)
    const fallbacks = [all]
    const main = mainScriptIn(setups, scripts[0]!.folder)
    if (main && !scripts.includes(main) && main.calls.length + main.unknown.length > 0)
      fallbacks.push(main.calls.length > 0 ? commandsFor([main], false) : wholeScript(setups, main).select)
    return {
      key: scripts.map(({ folder, text }) => `${folder}\0${text}`).join('\0'),
      runner: calls[0]!.tool.command[0]!,
      folder: calls[0]!.command.folder,
      select: commandsFor(scripts, true),
      all,
      fallbacks,
    }
  }
}

function mainScriptIn(setups: TestSetups, folder: string): TestScript | undefined {
  return setups.scriptsIn(folder).find(({ name }) => name === 'test')
}

export const isOwnCommand = (command: string): boolean => OWN_COMMAND.test(command)

export const loadWatcher: RunnerModule['loadWatcher'] = async () => (await import('./watcher.js')).watcher

export const testScriptAt: RunnerModule['testScriptAt'] = (project, folder) => {
  const main = mainScriptIn(setupsOf(project), folder)
  return main && { launch: wholeScript(setupsOf(project), main), usesKnownRunner: main.calls.length > 0 }
}

export const scriptFinder: RunnerModule['scriptFinder'] = (project) => {
  const namingScript = namingScriptFinder(setupsOf(project))
  return (test) => {
    const script = upwardFrom(parentOf(test))
      .map((folder) => namingScript(folder, test))
      .find(Boolean)
    return script && wholeScript(setupsOf(project), script)
  }
}

export const recorded = ['vitest', 'jest']

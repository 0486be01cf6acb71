import { parseJsonDocument } from '../../repo/config/json-document.js'
import { memoised } from '../../util/collections.js'
import { tableAt } from '../../util/loose-values.js'
import { childOf, holds, parentOf, resolveFrom, ROOT, upwardFrom } from '../../util/paths.js'
import { nearestWith, type RunnerInput } from '../shared/runner.js'
import { flagsIn, oneForEachConfig, testCommandsIn, variablesIn, type ScriptCall } from './test-scripts.js'

/** A runtime that has its runner built in, and whose tests Node cannot load. */
interface Runtime {
  program: string
  /** The files that say where it is started. */
  configs: string[]
  /** Matches a specifier that only a test for this runtime's runner imports. */
  runnerImport: RegExp
  /** Matches the text of such a test, where the runner needs no import. */
  runnerCall?: RegExp
  /** A test for another runner may use this too, as a mock. */
  global: RegExp
  /** The flags of a script that its tests may not work without. */
  withValue: RegExp
  alone: RegExp
}

const RUNTIMES: readonly Runtime[] = [
  {
    program: 'bun',
    configs: ['bunfig.toml', 'package.json'],
    runnerImport: /^bun:test\b/,
    global: /\bBun\.\w/,
    withValue: /^(?:-r|--preload|--timeout|--conditions|--env-file|--tsconfig-override|--jsx-[a-z-]+)$/,
    alone: /^(?:-c|--config)=/,
  },
  {
    program: 'deno',
    configs: ['deno.json', 'deno.jsonc'],
    runnerImport: /\bstd[@\d.]{0,20}\/testing[@^~\d.]{0,20}\/bdd\b/,
    runnerCall: /^[ \t]*Deno\.test\b/m,
    global: /\bDeno\.\w/,
    withValue: /^(?:-c|--config|--import-map|--preload)$/,
    alone: /^(?:-[AERWNSP]+(?:=|$)|--(?:allow-|unstable|env-file|no-(?:check|config|lock)))/,
  },
]

/** Imports from where Deno gets its modules. */
const DENO_MODULE = /^(?:jsr:|@std\/|https:\/\/)/
const SCRIPTS = { 'package.json': 'scripts', 'deno.json': 'tasks', 'deno.jsonc': 'tasks' }

interface RuntimeCall extends ScriptCall {
  folder: string
  /** The files and folders that the script names, a glob by the folder that it starts with. */
  places: string[]
}

/** For a test of Bun or Deno, gives where and how its runner is started. */
export function runtimeFinder({
  files,
  importsOf,
}: RunnerInput): (test: string) => { folder: string; calls: ScriptCall[] } | undefined {
  const callsAt = memoised((folder) =>
    Object.entries(SCRIPTS).flatMap(([name, key]) => {
      const file = childOf(folder, name)
      const scripts = files.has(file) ? tableAt(parseJsonDocument(files.text(file) ?? '{}').value, key) : {}
      return testCommandsIn(scripts).flatMap((command) => runtimeCallOf(command, folder) ?? [])
    }),
  )
  const callsAbove = memoised((folder) => upwardFrom(folder).flatMap(callsAt))

  return (test) => {
    const specifiers = importsOf(test).map(({ specifier }) => specifier)
    const imports = (sign: RegExp): boolean => specifiers.some((specifier) => sign.test(specifier))
    for (const { program, configs, runnerImport, runnerCall, global } of RUNTIMES) {
      const scripted = callsAbove(parentOf(test)).filter((call) => call.program === program)
      const naming = scripted.filter(({ places }) => places.some((place) => holds(place, test)))
      const home = (): string | undefined => nearestWith(files, test, configs)
      const has = (sign: RegExp): boolean => sign.test(files.text(test) ?? '')
      // A test is read only where something points to the runtime, which in most repositories nothing does.
      const mayCall = runnerCall && (scripted.length > 0 || imports(DENO_MODULE) || home() !== undefined)
      if (!imports(runnerImport) && !(mayCall && has(runnerCall)) && !(naming.length > 0 && has(global))) continue

      const calls = naming.length > 0 ? naming : scripted.filter(({ places }) => places.length === 0).slice(0, 1)
      const folder = calls[0]?.folder
      if (folder === undefined)
        return { folder: home() ?? ROOT, calls: [{ program, variables: [], flags: [], builds: [] }] }
      return { folder, calls: oneForEachConfig(calls.filter((call) => call.folder === folder)) }
    }
    return undefined
  }
}

function runtimeCallOf(
  { words, builds }: { words: string[]; builds: string[] },
  folder: string,
): RuntimeCall | undefined {
  const at = words.indexOf('test') - 1
  const runtime = RUNTIMES.find(({ program }) => program === words[at])
  if (!runtime) return undefined
  const rest = words.slice(at + 2)
  const flags = flagsIn(rest, runtime.withValue, runtime.alone)
  const places = rest
    .filter((word) => !word.startsWith('-') && !flags.includes(word))
    .map((word) => resolveFrom(folder, word.replace(/(?:^|\/)[^/*?{]*[*?{].*/s, '')))
  return { program: runtime.program, builds, variables: variablesIn(words.slice(0, at)), flags, folder, places }
}

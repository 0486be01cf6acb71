import { groupedBy } from '../../util/collections.js'
import type { Table } from '../../util/loose-values.js'
import { shellCommandsOf } from '../../util/shell-commands.js'
import { shellQuote } from '../../util/shell.js'

/** What a script of `package.json` gives its runner, and the tests may not work without. */
export interface ScriptCall {
  /** The runner, or `tsx` in place of Node. */
  program: string
  /** The assignments of environment variables, as shell text. */
  variables: string[]
  flags: string[]
  /** The scripts that build what the tests load. */
  builds: string[]
}

const WITH_VALUE =
  /^(?:-c|--config|-r|--require|--import|--loader|--experimental-loader|--env|--ui|--timeout|--conditions|--env-file|--file)$/
const ALONE = /^--(?:experimental-(?!test-coverage)[\w-]+|exit|expose-gc|globals|no-warnings)$/
const BUILD = /\b(?:npm|pnpm|yarn|bun)(?: run)? ((?:build|compile)[\w:-]*)/g

/** How the test scripts start a runner, once for each config. The files and reporters that they name are left out. */
export function callsIn(scripts: Table, runner: string): ScriptCall[] {
  const isRunner = new RegExp(`(?:^|/)_?(${runner === 'node' ? 'node|tsx' : runner})(?:\\.js)?$`)
  const calls = testCommandsIn(scripts).flatMap(({ words, builds }) => {
    const at = words.findIndex((word) => isRunner.test(word))
    if (at < 0 || (runner === 'node' && !words.includes('--test'))) return []
    const program = isRunner.exec(words[at]!)![1]!
    return [{ program, builds, variables: variablesIn(words.slice(0, at)), flags: flagsIn(words.slice(at + 1)) }]
  })
  return oneForEachConfig(calls)
}

/** Each command of the test scripts, those of `test` itself first. */
export function testCommandsIn(scripts: Table): { words: string[]; builds: string[] }[] {
  return Object.keys(scripts)
    .filter((name) => /^(?:test|unit|spec|e2e)/.test(name))
    .sort((a, b) => Number(b === 'test') - Number(a === 'test'))
    .flatMap((name) => {
      const commands = shellCommandsOf(String(scripts[name]))
      const builds = [
        ...(`pre${name}` in scripts ? [`pre${name}`] : []),
        ...commands.flatMap((words) => [...words.join(' ').matchAll(BUILD)].map(([, build]) => build!)),
      ]
      return commands.reverse().map((words) => ({ words, builds }))
    })
}

export function oneForEachConfig(calls: readonly ScriptCall[]): ScriptCall[] {
  return [...groupedBy(calls, configOf).values()].map(([first]) => first!)
}

/** The config file that a call names. Empty for the runner's default. */
export function configOf({ flags }: ScriptCall): string {
  return /(?:^| )(?:-c|--config)[ =](?:\.\/)?(\S+)/.exec(flags.join(' '))?.[1] ?? ''
}

export function variablesIn(words: readonly string[]): string[] {
  const assignments = words.filter((word) => /^[A-Z_][A-Z\d_]*=[^$`]*$/.test(word))
  // Jest runs ES modules only under a flag of Node's.
  const nodeFlags = words.filter((word) => word.startsWith('--experimental-'))
  if (nodeFlags.length > 0) assignments.push(`NODE_OPTIONS=${nodeFlags.join(' ')}`)
  return assignments.map((word) => word.replace(/(?<==).*/s, shellQuote))
}

export function flagsIn(words: readonly string[], withValue = WITH_VALUE, alone = ALONE): string[] {
  return words.flatMap((word, at) => {
    if (withValue.test(word)) return words.slice(at, at + 2)
    return alone.test(word) || withValue.test(word.split('=')[0]!) ? [word] : []
  })
}

import type { Table } from '../../config/loose.js'
import { shellQuote } from '../../receipt/shell.js'

/** What a script of `package.json` gives its runner, and the tests may not work without. */
export interface ScriptCall {
  /** As shell text. */
  variables: string[]
  flags: string[]
}

const WORD = /(?:"[^"]*"|'[^']*'|[^\s"'])+/g
const WITH_VALUE =
  /^(?:-c|--config|-r|--require|--import|--loader|--experimental-loader|--env|--ui|--timeout|--conditions|--env-file|--file)$/
const ALONE = /^--(?:experimental-(?!test-coverage)[\w-]+|exit|expose-gc|globals|no-warnings)$/

/** How the test scripts start a runner, if they do. The files and reporters that they name are left out. */
export function callIn(scripts: Table, runner: string): ScriptCall | undefined {
  const names = Object.keys(scripts).filter((name) => /^(?:test|unit|spec)/.test(name))
  for (const name of names.sort((a, b) => Number(b === 'test') - Number(a === 'test'))) {
    for (const command of String(scripts[name])
      .split(/&&|\|\||;/)
      .reverse()) {
      const words = (command.match(WORD) ?? []).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'))
      const at = words.findIndex((word) => new RegExp(`(?:^|/)_?${runner}(?:\\.js)?$`).test(word))
      if (at >= 0 && (runner !== 'node' || words.includes('--test')))
        return callOf(words.slice(0, at), words.slice(at + 1))
    }
  }
  return undefined
}

function callOf(before: readonly string[], after: readonly string[]): ScriptCall {
  const assignments = before
    .flatMap((word) => [/^([A-Z_][A-Z\d_]*)=([^$`]*)$/.exec(word)?.slice(1) ?? []])
    .filter(({ length }) => length > 0)
  // Jest runs ES modules only under a flag of Node's.
  const nodeFlags = before.filter((word) => word.startsWith('--experimental-'))
  if (nodeFlags.length > 0) assignments.push(['NODE_OPTIONS', nodeFlags.join(' ')])
  const flags = after.flatMap((word, at) => {
    if (WITH_VALUE.test(word)) return after.slice(at, at + 2)
    return ALONE.test(word) || WITH_VALUE.test(word.split('=')[0]!) ? [word] : []
  })
  return { variables: assignments.map(([name, value]) => `${name!}=${shellQuote(value!)}`), flags }
}

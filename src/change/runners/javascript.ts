import { parseJsonDocument } from '../../config/json-document.js'
import { stringOf, tableAt, type Table } from '../../config/loose.js'
import { escapeRegExp } from '../../receipt/regexp.js'
import { shellQuote } from '../../receipt/shell.js'
import { childOf, parentOf, ROOT, upwardFrom } from '../../repo/folders.js'
import { memoised } from '../../repo/memoised.js'
import { runnerOf } from '../../workspaces/runners.js'
import { asOperand, type Launch, type Project, type Runner } from './runner.js'
import { callIn } from './scripts.js'

type Name = 'vitest' | 'jest' | 'mocha' | 'node' | 'playwright'

interface Tool {
  /** The module that only its tests import. */
  imported?: string
  configs: string[]
  dependency?: string
  verb?: string
  select: Launch['select']
  findsAll?: true
}

const scripts = (stem: string): string[] =>
  ['ts', 'js', 'mts', 'mjs', 'cts', 'cjs', 'json'].map((ending) => `${stem}.${ending}`)
const asFiles = (tests: readonly string[]): string[][] => [tests.map(asOperand)]

const TOOLS: Record<Name, Tool> = {
  vitest: {
    imported: 'vitest',
    configs: [...scripts('vitest.config'), ...scripts('vitest.workspace')],
    dependency: 'vitest',
    verb: 'run',
    select: asFiles,
    findsAll: true,
  },
  jest: {
    imported: '@jest/globals',
    configs: scripts('jest.config'),
    dependency: 'jest',
    select: (tests) => [['--runTestsByPath', ...tests.map(asOperand)]],
    findsAll: true,
  },
  mocha: {
    configs: [...scripts('.mocharc'), '.mocharc.yml', '.mocharc.yaml', '.mocharc.jsonc'],
    dependency: 'mocha',
    select: asFiles,
  },
  node: {
    imported: 'node:test',
    configs: [],
    // From Node 21 on, `--test` reads a path as a glob. A file that is run by itself reports and fails all the same.
    select(tests) {
      const plain = tests.filter((test) => !/[*?[\]{}()!\\]/.test(test))
      const alone = tests.filter((test) => !plain.includes(test)).map((test) => [asOperand(test)])
      return plain.length > 0 ? [['--test', ...plain.map(asOperand)], ...alone] : alone
    },
  },
  playwright: {
    imported: '@playwright/test',
    configs: scripts('playwright.config'),
    verb: 'test',
    select: (tests) => [tests.map((test) => escapeRegExp(asOperand(test)))],
    findsAll: true,
  },
}

const UNIT_RUNNERS = ['vitest', 'jest', 'mocha', 'node'] as const

/** How each package manager starts an installed program, without downloading one. */
const EXEC: Partial<Record<string, string>> = {
  npm: 'npx --no-install',
  pnpm: 'pnpm exec',
  yarn: 'yarn run',
  bun: 'bun run',
}

export const javascriptRunner: Runner = (project) => {
  const { files } = project
  const manifestIn = memoised((folder): Table =>
    tableAt(parseJsonDocument(files.text(childOf(folder, 'package.json')) ?? '{}').value),
  )
  const scriptsIn = (folder: string): Table => tableAt(manifestIn(folder), 'scripts')
  const callOf = memoised((key) => callIn(scriptsIn(key.slice(key.indexOf(' ') + 1)), key.slice(0, key.indexOf(' '))))
  const isSetUp = (name: Name, folder: string): boolean =>
    callOf(`${name} ${folder}`) !== undefined ||
    (name !== 'node' && name in manifestIn(folder)) ||
    TOOLS[name].configs.some((config) => files.has(childOf(folder, config)))
  const isNeeded = (name: Name, folder: string): boolean =>
    ['devDependencies', 'dependencies'].some(
      (section) => (TOOLS[name].dependency ?? '') in tableAt(manifestIn(folder), section),
    )

  const launchOf = (name: Name, folder: string): Launch => {
    const { verb, select, findsAll } = TOOLS[name]
    const { variables = [], flags = [] } = callOf(`${name} ${folder}`) ?? {}
    const program = name === 'node' ? [] : [EXEC[managerOf(project, folder)] ?? EXEC.npm!]
    const start = [...variables, ...program, name, verb ?? [], flags.map(shellQuote)].flat().join(' ')
    return { folder, start, select, argumentsFirst: name === 'node', ...(findsAll && { all: [] }) }
  }
  const launchIn = memoised((key): Launch | undefined => {
    const [stated, from] = key.split('\0') as [Name | '', string]
    const folders = upwardFrom(from)
    for (const says of [isSetUp, isNeeded])
      for (const folder of folders) {
        const name = (stated ? [stated] : UNIT_RUNNERS).find((known) => says(known, folder))
        if (name) return launchOf(name, folder)
      }
    if (stated)
      return launchOf(
        stated,
        stated === 'node' ? ROOT : (folders.find((folder) => files.has(childOf(folder, 'package.json'))) ?? ROOT),
      )
    const folder = folders.find((above) => hasTestScript(scriptsIn(above)))
    return folder === undefined ? undefined : testScriptIn(project, folder)
  })
  return (test) => {
    const imports = `${project.importsOf(test)}\n`
    const stated = (Object.keys(TOOLS) as Name[]).find((name) =>
      [' ', '\n'].some((end) => imports.includes(` ${TOOLS[name].imported ?? '\0'}${end}`)),
    )
    return /\.cy\.\w+$/.test(test) ? undefined : launchIn(`${stated ?? ''}\0${parentOf(test)}`)
  }
}

/** For a runner that we do not know, and for a package whose tests we do not. */
export function testScriptIn(project: Project, folder: string): Launch | undefined {
  const manifest = parseJsonDocument(project.files.text(childOf(folder, 'package.json')) ?? '{}').value
  if (!hasTestScript(tableAt(manifest, 'scripts'))) return undefined
  const manager = managerOf(project, folder)
  return {
    folder,
    start: `${manager} run test`,
    select: () => [[]],
    ...(manager === 'npm' && { beforeArguments: '--' }),
  }
}

function hasTestScript({ test }: Table): boolean {
  return !(stringOf(test) ?? 'no test specified').includes('no test specified')
}

function managerOf({ files, config }: Project, folder: string): string {
  const configured = config.commands?.runner
  if (configured !== undefined && Object.hasOwn(EXEC, configured)) return configured
  const found = upwardFrom(folder).map((above) => runnerOf({ has: (file) => files.has(childOf(above, file)) }, 'npm'))
  return found.find((manager) => manager !== 'npm') ?? 'npm'
}

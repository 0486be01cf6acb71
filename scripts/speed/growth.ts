import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { parseArgs } from 'node:util'
import { CLI, mediansOf, report, run } from './timing.js'

type Files = Record<string, string>

/** One thing that can grow: the repository at a size, and the calls to time in it. */
interface Growth {
  size: number
  commits: (size: number) => Files[]
  uncommitted?: (size: number) => Files
  calls: (size: number) => string[][]
}

const FACTOR = 10
const MOST_TIMES = 12

const { values: options } = parseArgs({ options: { rounds: { type: 'string', default: '3' } } })

const times = <Value>(count: number, make: (at: number) => Value): Value[] =>
  Array.from({ length: count }, (_, at) => make(at))

/** Every other function has the operator, so each of those is a hunk of its own. */
function functions(lines: number, operator: string): Files {
  const line = (at: number): string => `export function item${at}(a) { return a ${at % 2 ? operator : '+'} ${at} }\n`
  return { 'big.js': times(lines, line).join('') }
}

function methods(count: number, operator: string): Files {
  const type = (at: number): string => `class Item${at}:\n    def size(a):\n        return a ${operator} ${at}\n\n`
  return { 'big.py': times(count, type).join('') }
}

/** Each package needs the one before it. `isTested` says which have a test. */
function chain(count: number, version: string, isTested: (at: number) => boolean): Files {
  const files: Files = { 'package.json': JSON.stringify({ private: true, workspaces: ['packages/*'] }) }
  for (let at = 0; at < count; at++) {
    const dependencies = at > 0 ? { [`p${at - 1}`]: '*' } : {}
    const scripts = isTested(at) ? { test: 'node --test' } : {}
    files[`packages/p${at}/package.json`] = JSON.stringify({ name: `p${at}`, version, scripts, dependencies })
    files[`packages/p${at}/index.js`] = at > 0 ? `import 'p${at - 1}'\n` : ''
    if (isTested(at)) files[`packages/p${at}/index.test.js`] = "import 'node:test'\nimport './index.js'\n"
  }
  return files
}

const ABOUT_A_CHANGE = [['test', 'affected'], ['impact'], ['context', '--stage', 'review']]

const GROWTHS: Record<string, Growth> = {
  hunks: {
    size: 4000,
    commits: (size) => [functions(size, '*'), functions(size, '+')],
    uncommitted: (size) => functions(size, '-'),
    calls: () => [...ABOUT_A_CHANGE, ['impact', '--commit', 'HEAD']],
  },
  'hunks in methods': {
    size: 2000,
    commits: (size) => [methods(size, '+')],
    uncommitted: (size) => methods(size, '-'),
    calls: () => ABOUT_A_CHANGE,
  },
  manifests: {
    size: 300,
    commits: (size) => [chain(size, '1.0.0', () => true)],
    uncommitted: (size) => chain(size, '1.0.1', () => true),
    calls: () => ABOUT_A_CHANGE,
  },
  'manifests, the last one tested': {
    size: 300,
    commits: (size) => [chain(size, '1.0.0', (at) => at === size - 1)],
    uncommitted: (size) => chain(size, '1.0.1', (at) => at === size - 1),
    calls: () => [['test', 'affected']],
  },
  budget: {
    size: 40_000,
    commits: () => [functions(40_000, '+')],
    calls: (size) =>
      ['bytes', 'o200k'].map((name) => ['context', '--focus', 'big.js', '--tokenizer', name, '--budget', `${size}`]),
  },
}

const scratch = mkdtempSync(join(tmpdir(), 'repo-context-speed-'))

function repositoryOf({ commits, uncommitted }: Growth, size: number): string {
  const folder = mkdtempSync(join(scratch, 'repository-'))
  const git = (...args: string[]): unknown =>
    run(folder, 'git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'gc.auto=0', ...args])
  const write = (files: Files): void => {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true })
      writeFileSync(join(folder, path), text)
    }
  }
  git('init', '--quiet')
  for (const files of commits(size)) {
    write(files)
    git('add', '--all')
    git('commit', '--quiet', '--message', 'Change')
  }
  write(uncommitted?.(size) ?? {})
  return folder
}

try {
  const rows = Object.entries(GROWTHS).flatMap(([grows, growth]) => {
    const sizes = { small: growth.size, large: FACTOR * growth.size }
    const folders = { small: repositoryOf(growth, sizes.small), large: repositoryOf(growth, sizes.large) }
    return growth.calls(sizes.small).map((call, at) => {
      const time = (side: keyof typeof sizes) => (): number =>
        run(folders[side], process.execPath, [CLI, ...growth.calls(sizes[side])[at]!]).milliseconds
      const median = mediansOf({ small: time('small'), large: time('large') }, Number(options.rounds))
      const [small, large] = [Math.round(median('small')), Math.round(median('large'))]
      const ratio = Number((large / small).toFixed(1))
      return { grows, from: sizes.small, call: call.join(' '), small, large, ratio, met: ratio <= MOST_TIMES }
    })
  })
  report(rows)
} finally {
  rmSync(scratch, { recursive: true, force: true })
}

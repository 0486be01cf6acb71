import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { CLI, mediansOf, run } from './timing.js'

const USAGE = 'usage: npm run speed:map -- [--concept WORDS] [--rounds N] REPOSITORY...'
const MOST_TIMES = 7

const { values: options, positionals: repositories } = parseArgs({
  allowPositionals: true,
  options: { concept: { type: 'string', default: 'config' }, rounds: { type: 'string', default: '11' } },
})
if (repositories.length === 0) {
  console.error(USAGE)
  process.exit(2)
}

/** Each command's time as a multiple of `node -e 0`, first with a derived map and then with the one that `init` writes. */
function ratiosIn(folder: string): Record<string, number> {
  const node = (...args: string[]): number => run(folder, process.execPath, args).milliseconds
  const measure = (commands: Record<string, string[]>): [string, number][] => {
    const sides = Object.entries(commands).map(([name, args]) => [name, () => node(CLI, ...args)] as const)
    const median = mediansOf<string>(
      { node: () => node('-e', '0'), ...Object.fromEntries(sides) },
      Number(options.rounds),
    )
    return Object.keys(commands).map((name) => [name, Number((median(name) / median('node')).toFixed(1))])
  }
  const where = ['where', options.concept]
  const derived = measure({ 'orient, derived': ['orient'], 'where, derived': where })
  node(CLI, 'init', '--force')
  return Object.fromEntries([...derived, ...measure({ orient: ['orient'], where, 'map check': ['map', 'check'] })])
}

const results = repositories.map((repository) => {
  // `init` writes files, so the work is done in a clone.
  const clone = mkdtempSync(join(tmpdir(), 'repo-context-speed-'))
  try {
    run('.', 'git', ['clone', '--quiet', '--shared', repository, clone])
    return [basename(resolve(repository)), ratiosIn(clone)] as const
  } finally {
    rmSync(clone, { recursive: true, force: true })
  }
})
console.table(Object.fromEntries(results))
console.log(`Multiples of \`node -e 0\`. The target is at most ${MOST_TIMES}.`)
process.exitCode = results.every(([, ratios]) => Object.values(ratios).every((ratio) => ratio <= MOST_TIMES)) ? 0 : 1

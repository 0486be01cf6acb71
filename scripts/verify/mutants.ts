import { existsSync, readFileSync, realpathSync, renameSync, writeFileSync } from 'node:fs'
import { devNull } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { sumOf } from '../../src/util/collections.js'
import { BREAK_KINDS, breaksOf, type Break } from './breaks.js'
import { outputOf, runOf, selectionOf, stop } from './common.js'
import { SUITES } from './suites.js'

const USAGE = `usage: npm run verify:mutants -- REPOSITORY [--count N] [--kinds ${BREAK_KINDS.join()}] [--in FOLDER] [--run] -- SUITE_COMMAND...
The suite is run by vitest, jest, pytest, go, cargo, mvn, rspec, Rails, phpunit, mix or ctest. The repository must have no changes: its files are edited and put back.
It takes N breaks of each kind, in one folder if that is given, and selects for each without a recording and with the one that the repository has.
With --run, it also checks that \`test affected --run\` fails.`

/** Most data files and packages are of no test's concern, so the search for a break that one notices has an end. */
const TRIES_PER_BREAK = 3

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    count: { type: 'string', default: '5' },
    kinds: { type: 'string', default: BREAK_KINDS.join() },
    in: { type: 'string', default: '' },
    run: { type: 'boolean' },
  },
})
const [folder, program, ...args] = positionals
const repository = realpathSync(folder ?? stop(USAGE))
if (!program || outputOf(repository, 'git', ['status', '--porcelain']) !== '') stop(USAGE)
const suite = SUITES.find(({ command }) => command.test([program, ...args].join(' '))) ?? stop(USAGE)
const { unitOf = (test: string): string => test } = suite
const failingUnits = (): string[] => [...new Set(suite.failingIn(repository, program, args))]

// A run that fails without a break would seem to catch every one.
if (options.run && runOf(repository, ['.']).isRed)
  stop('`test affected . --run` has to pass before anything is broken.')
const failingAnyway = new Set(failingUnits())

interface Row {
  kind: string
  broken: string
  failing: number
  of: number
  selected: number
  missed: number
  selectedRecorded: number
  missedRecorded: number
  isCaught?: boolean
}

/** Undefined for a break that no test notices, which proves nothing. */
function rowOf(kind: string, { name }: Break): Row | undefined {
  const failing = failingUnits().filter((test) => !failingAnyway.has(test))
  if (failing.length === 0) return undefined
  const [plain, recorded] = [['--recording', devNull], []].map((more) => {
    const { tests, total } = selectionOf(repository, ['--changed', ...more])
    const selected = new Set(tests.map(({ path }) => unitOf(path)))
    const missed = failing.filter((test) => !selected.has(test))
    if (missed.length > 0)
      console.log(
        `MISSED for ${kind} ${name}, ${more.length > 0 ? 'without' : 'with'} the recording: ${missed.join(' ')}`,
      )
    return { total, selected: tests.length, missed: missed.length }
  })
  return {
    kind,
    broken: name,
    failing: failing.length,
    of: plain!.total,
    selected: plain!.selected,
    missed: plain!.missed,
    selectedRecorded: recorded!.selected,
    missedRecorded: recorded!.missed,
    ...(options.run && { isCaught: runOf(repository, ['--changed']).isRed }),
  }
}

function whileBroken<Result>({ edits, removes }: Break, work: () => Result): Result {
  const originals = Object.keys(edits).map(
    (path) => [join(repository, path), readFileSync(join(repository, path))] as const,
  )
  try {
    for (const [path, text] of Object.entries(edits)) writeFileSync(join(repository, path), text)
    if (removes) renameSync(removes, `${removes}-broken`)
    return work()
  } finally {
    for (const [file, content] of originals) writeFileSync(file, content)
    if (removes && existsSync(`${removes}-broken`)) renameSync(`${removes}-broken`, removes)
  }
}

const count = Number(options.count)
const rows = BREAK_KINDS.filter((kind) => options.kinds.split(',').includes(kind)).flatMap((kind) => {
  const found: Row[] = []
  for (const each of breaksOf(kind, repository, suite)
    .filter(({ name }) => name.startsWith(options.in))
    .slice(0, TRIES_PER_BREAK * count))
    if (found.length < count) found.push(...[whileBroken(each, () => rowOf(kind, each)) ?? []].flat())
  return found
})
console.table(rows)
const sum = (key: 'failing' | 'of' | 'missed' | 'selected' | 'missedRecorded' | 'selectedRecorded'): number =>
  sumOf(rows, (row) => row[key])
const share = (key: 'selected' | 'selectedRecorded'): string => `${Math.round((100 * sum(key)) / sum('of'))}%`
console.log(
  `${rows.length} breaks, ${sum('failing')} failing units. Without the recording ${sum('missed')} missed and ${share('selected')} selected;`,
  `with it ${sum('missedRecorded')} and ${share('selectedRecorded')}.`,
)
process.exitCode =
  rows.length > 0 && sum('missed') + sum('missedRecorded') === 0 && rows.every(({ isCaught }) => isCaught !== false)
    ? 0
    : 1

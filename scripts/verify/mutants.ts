import { readFileSync, realpathSync, writeFileSync } from 'node:fs'

import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { outlineOf } from '../../src/languages/lookup.js'
import { outputOf, runOf, scattered, selectionOf, sourceFilesOf, stop } from './common.js'
import { SUITES } from './suites.js'

const USAGE = `usage: npm run verify:mutants -- REPOSITORY [--count N] -- SUITE_COMMAND...
The suite is run by vitest, jest, pytest, go, cargo or mvn. The repository must have no changes: its files are edited and put back.`

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { count: { type: 'string', default: '20' } },
})
const [folder, program, ...args] = positionals
const repository = realpathSync(folder ?? stop(USAGE))
if (!program || outputOf(repository, 'git', ['status', '--porcelain']) !== '') stop(USAGE)
const suite = SUITES.find(({ command }) => command.test([program, ...args].join(' '))) ?? stop(USAGE)
const { unitOf = (test: string): string => test } = suite
const failingUnits = (): string[] => [...new Set(suite.failingIn(repository, program, args))]

/** Where in a file the function is taken, in the first pass over the files and in the later ones. */
const PLACES = [0.5, 0.15, 0.85, 0.33, 0.67]
/** The text with one function that throws, or undefined for a file without a function that starts on one line. */
function mutantOf(path: string, text: string, place: number): { name: string; text: string } | undefined {
  const lines = text.split('\n')
  const candidates = outlineOf(path, lines).definitions.filter(
    ({ kind, line, end }) =>
      ['function', 'method'].includes(kind) && end > line && /\)[^()]*[{:]$/.test(lines[line - 1]!),
  )
  const chosen = candidates[Math.floor(candidates.length * place)]
  if (!chosen) return undefined
  const indentation = /^\s*/.exec(lines[chosen.line]!)![0]
  const statement = indentation + suite.failure
  return { name: chosen.qualifiedName, text: lines.toSpliced(chosen.line, 0, statement).join('\n') }
}

// A run that fails without a break would seem to catch every one.
if (runOf(repository, ['.']).isRed) stop('`test affected . --run` has to pass before anything is broken.')
const failingAnyway = new Set(failingUnits())
const rows: {
  broken: string
  failing: number
  missed: number
  selected: number
  of: number
  firstFailing: number
  isCaught: boolean
}[] = []
let unnoticed = 0
const tried = new Set<string>()
const sources = scattered(sourceFilesOf(repository, suite.sources))
for (const [path, place] of PLACES.flatMap((each) => sources.map((source) => [source, each] as const))) {
  if (rows.length === Number(options.count)) break
  const original = readFileSync(join(repository, path), 'utf8')
  const mutant = mutantOf(path, original, place)
  if (!mutant || tried.has(path + mutant.name)) continue
  tried.add(path + mutant.name)
  try {
    writeFileSync(join(repository, path), mutant.text)
    const { tests, total } = selectionOf(repository, ['--changed'])
    const selected = tests.map((test) => unitOf(test.path))
    const failing = failingUnits().filter((test) => !failingAnyway.has(test))
    const missed = failing.filter((test) => !selected.includes(test))
    if (missed.length > 0) console.log(`MISSED for ${path}: ${missed.join(' ')}`)
    const firstFailing = selected.findIndex((test) => failing.includes(test)) + 1
    // A break that no test notices proves nothing.
    if (failing.length === 0) unnoticed++
    else
      rows.push({
        broken: `${path}#${mutant.name}`,
        failing: failing.length,
        missed: missed.length,
        selected: selected.length,
        of: total,
        firstFailing,
        isCaught: runOf(repository, ['--changed']).isRed,
      })
  } finally {
    writeFileSync(join(repository, path), original)
  }
}
console.table(rows)
const sum = (key: 'failing' | 'missed' | 'selected'): number => rows.reduce((total, row) => total + row[key], 0)
const within = (most: number): number =>
  rows.filter(({ firstFailing }) => firstFailing > 0 && firstFailing <= most).length
console.log(
  `${rows.length} breaks (and ${unnoticed} that no test noticed): ${sum('missed')} of ${sum('failing')} failing units missed;`,
  `--run failed for ${rows.filter(({ isCaught }) => isCaught).length};`,
  `${(sum('selected') / rows.length).toFixed(1)} selected; a failing file is first in ${within(1)} and in the first five in ${within(5)}.`,
)
process.exitCode =
  rows.length === Number(options.count) && sum('missed') === 0 && rows.every(({ isCaught }) => isCaught) ? 0 : 1

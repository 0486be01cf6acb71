import { readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, relative } from 'node:path'
import { parseArgs } from 'node:util'
import { outlineOf } from '../../src/languages/lookup.js'
import { outputOf, scattered, selectionOf, sourceFilesOf, stop } from './common.js'

const USAGE = `usage: npm run verify:mutants -- REPOSITORY [--count N] -- SUITE_COMMAND...
The suite is run by vitest, jest or pytest. The repository must have no changes: its files are edited and put back.`

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { count: { type: 'string', default: '20' } },
})
const [folder, program, ...args] = positionals
const repository = realpathSync(folder ?? stop(USAGE))
if (!program || outputOf(repository, 'git', ['status', '--porcelain']) !== '') stop(USAGE)
const suite = [program, ...args].join(' ')
const isPython = suite.includes('pytest')

function failingFiles(): string[] {
  if (isPython) {
    const output = outputOf(repository, program!, [
      ...args,
      '-q',
      '-rfE',
      '--tb=line',
      '--continue-on-collection-errors',
    ])
    const failing = [...output.matchAll(/^(?:FAILED|ERROR) (\S+?\.py)/gm)].map(([, path]) => path!)
    // When a `conftest.py` cannot be loaded, pytest reports no file.
    return /\d+ (?:passed|failed|error)/.test(output)
      ? failing
      : selectionOf(repository, ['.']).tests.map(({ path }) => path)
  }
  const report = join(tmpdir(), `repo-context-mutant-${process.pid}.json`)
  outputOf(repository, program!, [
    ...args,
    suite.includes('vitest') ? '--reporter=json' : '--json',
    `--outputFile=${report}`,
  ])
  const { testResults } = JSON.parse(readFileSync(report, 'utf8')) as {
    testResults: { name: string; status: string }[]
  }
  rmSync(report)
  return testResults.filter(({ status }) => status === 'failed').map(({ name }) => relative(repository, name))
}

/** The text with one function that throws, or undefined for a file without a function that starts on one line. */
function mutantOf(path: string, text: string): { name: string; text: string } | undefined {
  const lines = text.split('\n')
  const candidates = outlineOf(path, lines).definitions.filter(
    ({ kind, line, end }) =>
      ['function', 'method'].includes(kind) && end > line && /\)[^()]*[{:]$/.test(lines[line - 1]!),
  )
  const chosen = candidates[candidates.length >> 1]
  if (!chosen) return undefined
  const indentation = /^\s*/.exec(lines[chosen.line]!)![0]
  const statement = indentation + (isPython ? 'raise RuntimeError("broken")' : 'throw new Error("broken");')
  return { name: chosen.qualifiedName, text: lines.toSpliced(chosen.line, 0, statement).join('\n') }
}

const failingAnyway = new Set(failingFiles())
const rows: { broken: string; failing: number; missed: number; selected: number; of: number; firstFailing: number }[] =
  []
let unnoticed = 0
for (const path of scattered(sourceFilesOf(repository, isPython ? /\.py$/ : /(?<!\.d)\.[cm]?[jt]sx?$/))) {
  if (rows.length === Number(options.count)) break
  const original = readFileSync(join(repository, path), 'utf8')
  const mutant = mutantOf(path, original)
  if (!mutant) continue
  try {
    writeFileSync(join(repository, path), mutant.text)
    const { tests, total } = selectionOf(repository, ['--changed'])
    const selected = tests.map((test) => test.path)
    const failing = [...new Set(failingFiles())].filter((test) => !failingAnyway.has(test))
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
  `${rows.length} breaks (and ${unnoticed} that no test noticed): ${sum('missed')} of ${sum('failing')} failing files missed;`,
  `${(sum('selected') / rows.length).toFixed(1)} selected; a failing file is first in ${within(1)} and in the first five in ${within(5)}.`,
)
process.exitCode = rows.length === Number(options.count) && sum('missed') === 0 ? 0 : 1

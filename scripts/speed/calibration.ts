import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { CLI, medianOf, mediansOf, report, run } from './timing.js'

const { values: options } = parseArgs({
  options: { repo: { type: 'string' }, rounds: { type: 'string', default: '3' } },
})
if (!options.repo) {
  console.error('usage: npm run speed:calibration -- --repo DIR [--rounds N]')
  process.exit(2)
}

const MOST_TIMES_INDEX = 20
const MOST_ADDED_MS = 2000
const MOST_CALLS = 100

const clone = mkdtempSync(join(tmpdir(), 'repo-context-speed-'))
const tool = (...args: string[]): number => run(clone, process.execPath, [CLI, ...args]).milliseconds
const ask = (): number => tool('context', 'session cookie expiry')
const resultFile = join(clone, '.git/repo-context/calibration.json')
const resultWithoutTime = (): string => readFileSync(resultFile, 'utf8').replace(/"calibratedAt":"[^"]*"/, '')
const configure = (auto: boolean): void =>
  writeFileSync(join(clone, 'repo-context.json'), JSON.stringify({ schemaVersion: 1, calibration: { auto } }))

try {
  run('.', 'git', ['clone', '--quiet', '--shared', resolve(options.repo), clone])
  const cold = (...args: string[]): number => (tool('cache', 'clean', '--all'), tool(...args))
  const median = mediansOf(
    { index: () => cold('index'), calibrate: () => cold('calibrate', '--max-cases', '40') },
    Number(options.rounds),
  )

  configure(false)
  const usual = medianOf(Array.from({ length: 9 }, ask))
  configure(true)
  tool('calibrate')
  const inOneGo = resultWithoutTime()
  tool('cache', 'clean')
  const added: number[] = []
  while (!existsSync(resultFile) && added.length < MOST_CALLS) added.push(ask() - usual)
  const isSame = existsSync(resultFile) && resultWithoutTime() === inOneGo
  const whenFresh = medianOf(Array.from({ length: 9 }, ask)) - usual

  const ratio = median('calibrate') / median('index')
  const rows = [
    {
      measure: 'calibrate --max-cases 40, without an index',
      result: `${median('calibrate').toFixed(0)} ms, ${ratio.toFixed(1)} times a cold index (${median('index').toFixed(0)} ms)`,
      target: `${MOST_TIMES_INDEX} times`,
      met: ratio <= MOST_TIMES_INDEX,
    },
    {
      measure: 'most that a step adds to a call',
      result: `${Math.max(...added).toFixed(0)} ms; ${whenFresh.toFixed(0)} ms once the result is fresh`,
      target: `${MOST_ADDED_MS} ms`,
      met: Math.max(...added) <= MOST_ADDED_MS,
    },
    {
      measure: 'calls until it is complete',
      result: String(added.length),
      target: 'the result of calibrate',
      met: isSame,
    },
  ]
  report(rows)
} finally {
  rmSync(clone, { recursive: true, force: true })
}

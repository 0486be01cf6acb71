import { execFileSync, spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { expect, test } from 'vitest'
import { changeFrom } from '../../src/features/evaluation/timing/baseline.js'
import { plainFolder } from '../support/project.js'
import { shop } from '../support/shop.js'

const BASELINE = '.repo-context/benchmarks/baseline.json'
const withScenarios = (...scenarios) => shop().configure({ benchmark: { scenarios }, calibration: { auto: true } })
const times = (median, spread) => ({
  median,
  lowerQuartile: median - spread,
  upperQuartile: median + spread,
  min: 1e-3,
  max: 1e9,
})

test('without hyperfine or a config, the usual scenarios are timed by the built-in timer', async () => {
  const env = { PATH: plainFolder().link('git', execFileSync('which', ['git'], { encoding: 'utf8' }).trim()).root }
  const project = shop()
  const { data } = await project.cliReceipt(['bench', '--runs', '1'], { env })

  expect(data).toMatchObject({ timer: 'built-in', runs: 1, baseline: null })
  expect(data.scenarios.filter(({ tokens }) => tokens > 0)).toHaveLength(6)
  expect(existsSync(project.path('.repo-context'))).toBe(false)
  expect((await project.cliReceipt(['bench', '--timer', 'hyperfine'], { env })).error.code).toBe('not_found')
})

test('a folder without git gets the usual scenarios that work there', async () => {
  const { data } = await plainFolder({ 'a.py': 'error = 1\n' }).bench({ runs: 1, timer: 'built-in' })

  expect(data.scenarios.map(({ id }) => id)).toEqual(['orient', 'context', 'search', 'where'])
})

test.skipIf(spawnSync('hyperfine', ['--version']).error)('hyperfine gets each argument as text', async () => {
  // `read` fails unless the name arrives as it is.
  const name = `it's "$(touch made)" {a} ; b.ts`
  const project = withScenarios({ id: '--odd', args: ['read', name] }).write({ [name]: 'text\n' })

  expect((await project.bench({ runs: 2 })).data).toMatchObject({ timer: 'hyperfine', scenarios: [{ id: '--odd' }] })
  expect(existsSync(project.path('made'))).toBe(false)
})

test('a saved baseline is compared with, scenario by scenario', async () => {
  const [kept, options] = [
    { id: 'kept', args: ['context', 'totalPrice'] },
    { runs: 1, timer: 'built-in' },
  ]
  const project = withScenarios(kept, { id: 'changed', args: ['orient'] })
  expect((await project.bench({ ...options, saveBaseline: true })).data.saved).toBe(BASELINE)
  const saved = JSON.parse(project.text(BASELINE))
  saved.scenarios[0].milliseconds = times(0.01, 0.001)
  project
    .write({ [BASELINE]: saved })
    .configure({ benchmark: { scenarios: [kept, { id: 'changed', args: ['orient', '--summary'] }] } })

  const { receipt, output } = await project.print('bench', options)

  expect(saved.version).toBe(1)
  expect(receipt.data.scenarios.map(({ baseline }) => baseline?.verdict)).toEqual(['slower', undefined])
  expect(output).toMatch(/^kept .* \+\d+%, slower\nchanged .* new$/m)
  expect(existsSync(project.path('.git/repo-context/calibration.json'))).toBe(false)
})

test.each([
  [times(120, 2), 'slower'],
  [times(80, 2), 'faster'],
  [times(105, 1), 'same'],
  [times(120, 30), 'same'],
])('against 100 ms, %j is %s', (now, verdict) => {
  expect(changeFrom(times(100, 2), now).verdict).toBe(verdict)
})

test.each([
  [['init', '--force']],
  [['test', 'affected', '--run']],
  [['--root', '..', 'orient']],
  [['orient', '--root=..']],
  [['context', 'a', '--record-usage']],
  [['map', 'sync']],
  [['trust']],
  [['bench']],
  [['-e', 'process.exit(3)']],
  [[]],
])('the scenario %j is invalid', async (args) => {
  const receipt = await withScenarios({ id: 'bad', args }).bench()

  expect(receipt).toMatchObject({
    status: 'invalid',
    error: { message: expect.stringContaining('benchmark.scenarios[0].args') },
  })
})

test('a scenario that fails is an error that names it and the cause', async () => {
  const { error } = await withScenarios({ id: 'lost', args: ['read', 'gone.ts'] }).bench({ runs: 1 })

  expect(error).toMatchObject({
    code: 'bench_failed',
    message: expect.stringMatching(/lost fails: .*gone\.ts does not exist/),
  })
})

test('an option of `bench` is not taken for one of its subcommands', async () => {
  expect(await shop().cliReceipt(['bench', 'history', '--runs', '2'])).toMatchObject({
    command: 'bench history',
    error: { code: 'usage' },
  })
})

test('a misspelt subcommand is answered with the real ones', async () => {
  expect((await shop().cliReceipt(['bench', 'histroy'])).error.hint).toContain('`bench history`')
})

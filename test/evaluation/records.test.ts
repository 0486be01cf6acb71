import { appendFileSync, existsSync, readdirSync, statSync } from 'node:fs'
import { expect, test } from 'vitest'
import { noise } from '../support/fake-secrets.js'
import { plainFolder, Project, repository } from '../support/project.js'
import { SHOP, shop } from '../support/shop.js'

const FEEDBACK = '.git/repo-context/feedback.jsonl'
const linesOf = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line))

test('no planted word reaches the calibration file, the usage file or recorded evidence', async () => {
  const path = 'plantedfolder/plantedname.ts'
  const project = repository({ ...SHOP, [path]: 'export function plantedsource() {}\n' })
  project.commit('Mend the plantedsubject handling', { [path]: 'export function plantedsource() {\n}\n' })
  const recorded = await project.print('feedback record', { query: 'plantedquery plantedsource', useful: [path] })
  const cases = [{ id: 'plantedcase', kind: 'positive', query: 'plantedquery plantedsource', expectedPaths: [path] }]
  project.write({ 'suite.json': { version: 1, targets: [{ id: 'plantedtarget', root: '.', cases }] } })

  expect((await project.calibrate()).data.cases).toMatchObject({ feedback: 1, commits: 1 })
  await project.context('plantedsource', { recordUsage: true })
  await project.search('plantedsource', { recordUsage: true, measureSavings: true })
  await project.inspect(path, { recordUsage: true })
  const { evidence, verdict } = (await project.falsify({ recordEvidence: true })).data

  const files = ['.git/repo-context/calibration.json', '.repo-context/usage.jsonl', evidence].map((file) =>
    project.text(file),
  )
  expect([...files, recorded.output, JSON.stringify(recorded.receipt)].filter((text) => /planted/i.test(text))).toEqual(
    [],
  )
  expect(files[0].match(/:"[^"]*"/g)).toEqual([
    expect.stringMatching(/^:"[0-9a-f]{64}"$/),
    expect.stringMatching(/^:"\d{4}-.*Z"$/),
  ])
  expect(linesOf(files[1]).map(({ version, command }) => `${version} ${command}`)).toEqual([
    '1 context',
    '1 search',
    '1 inspect file',
  ])
  expect(JSON.parse(files[2])).toMatchObject({ version: 1, verdict })
})

test('feedback is private, has tokens masked, and outlives `cache clean`', async () => {
  const project = shop()
  const args = ['--query', '-', '--useful', 'session.ts', '../clock.ts']
  const input = `expiry ghp_${noise(36)}`
  const { data } = await project.cliReceipt(['feedback', 'record', ...args], { cwd: project.path('src/auth'), input })
  await project.clean({ all: true })

  expect(data).toEqual({ file: FEEDBACK, useful: 2, entries: 1 })
  expect(statSync(project.path(FEEDBACK)).mode & 0o777).toBe(0o600)
  expect(linesOf(project.text(FEEDBACK))).toMatchObject([
    { version: 1, root: '', query: 'expiry [masked]', useful: ['src/auth/session.ts', 'src/clock.ts'] },
  ])
})

test('calls at the same time lose nothing', async () => {
  const project = shop()
  const queries = Array.from({ length: 10 }, (_, at) => `${at} ${'long '.repeat(5000)}query`)
  await Promise.all(
    queries.map((query) => project.cli(['feedback', 'record', '--query', query, '--useful', 'src/clock.ts'])),
  )

  expect(
    linesOf(project.text(FEEDBACK))
      .map(({ query }) => query)
      .sort(),
  ).toEqual(queries)
})

test('a torn last line is skipped with a warning, and spoils no later one', async () => {
  const project = shop()
  await project.feedback('the time', 'src/clock.ts')
  appendFileSync(project.path(FEEDBACK), '{"version":1,"recordedAt":"20')
  const warnings = [expect.stringContaining('feedback.jsonl: skipped line 2')]

  expect(await project.calibrate()).toMatchObject({ data: { cases: { feedback: 1 } }, warnings })
  expect(await project.feedback('sessions', 'src/auth/session.ts')).toMatchObject({ data: { entries: 2 }, warnings })
})

test.each([
  ['src/planted.ts', 'not_found', 'is no file of this repository'],
  ['../planted.ts', 'refused', 'is outside the root'],
  ['planted.env', 'refused', 'is a secret file'],
])('feedback on %s is turned down without an echo', async (path, code, why) => {
  const project = shop().write({ 'planted.env': 'A=1\n' })
  const receipt = await project.feedback('planted', 'src/clock.ts', path)

  expect(receipt.error).toMatchObject({ code, message: `Path 2 of --useful ${why}.` })
  expect(JSON.stringify(receipt)).not.toContain('planted')
  expect(existsSync(project.path(FEEDBACK))).toBe(false)
})

test('each root has its own feedback, and a plain folder keeps it in a folder that ignores itself', async () => {
  const project = shop()
  await project.feedback('the time', 'src/clock.ts')
  const plain = plainFolder(SHOP)
  await plain.feedback('the time', 'src/clock.ts')
  await plain.calibrate()

  expect((await new Project(project.path('src')).feedback('the time', 'clock.ts')).data.entries).toBe(1)
  expect(readdirSync(plain.path('.repo-context/local')).sort()).toEqual([
    '.gitignore',
    'calibration.json',
    'feedback.jsonl',
  ])
})

test('the config may move the feedback, and what was there before is still read', async () => {
  const project = shop()
  await project.feedback('the time', 'src/clock.ts')
  project.configure({ calibration: { feedbackPath: 'team/feedback.jsonl' } })

  expect((await project.feedback('sessions', 'src/auth/session.ts')).data).toMatchObject({
    file: 'team/feedback.jsonl',
    entries: 2,
  })
})

test.each(['src/clock.ts', '.git/config', '.git/hooks/pre-commit', '.env'])(
  'no record is led into %s',
  async (path) => {
    const project = shop().configure({
      calibration: { feedbackPath: path },
      usage: { artifactPath: path },
      benchmark: { baselinePath: path },
    })
    const contentOf = () => existsSync(project.path(path)) && project.text(path)
    const before = contentOf()

    expect((await project.feedback('the time', 'src/clock.ts')).error.code).toBe('refused')
    expect((await project.bench({ saveBaseline: true })).error.code).toMatch(/refused|exists/)
    expect(await project.context('totalPrice', { recordUsage: true })).toMatchObject({
      status: 'ok',
      warnings: [expect.stringMatching(/^Usage is not recorded/)],
    })
    expect(contentOf()).toBe(before)
  },
)

test('usage is not appended to the feedback', async () => {
  const project = shop().configure({ usage: { artifactPath: FEEDBACK } })
  await project.feedback('the time', 'src/clock.ts')

  expect((await project.orient({ recordUsage: true })).warnings).toEqual([
    expect.stringMatching(/holds something else/),
  ])
})

test('a committed link leads no record out of the root', async () => {
  const outside = plainFolder()
  const project = shop().link('.repo-context', outside.root)

  expect((await project.orient({ recordUsage: true })).warnings).toEqual([expect.stringMatching(/leads outside/)])
  expect(readdirSync(outside.root)).toEqual([])
})

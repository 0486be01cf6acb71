import { getEncoding } from 'js-tiktoken'
import { expect, test } from 'vitest'
import { handbook, TOPICS } from '../support/handbook.js'
import { numberedLines, plainFolder, repository } from '../support/project.js'
import { violations } from '../support/receipts.js'
import { shop } from '../support/shop.js'

const SESSION = 'src/auth/session.ts'
const positive = (id, query, ...expectedPaths) => ({ id, kind: 'positive', query, expectedPaths })
const scoreOf = ({ data }, name) => data.strategies.find(({ strategy }) => strategy === name)

test('an issue that is too long for `exact` is a miss for it alone', async () => {
  const issue = `clearExpiredSessions keeps old sessions\n\n${'They should expire. '.repeat(250)}`
  const receipt = await shop()
    .withCases([positive('long', issue, SESSION)])
    .suite()

  expect(['exact', 'gated'].map((name) => scoreOf(receipt, name).hitRate.rate)).toEqual([0, 1])
})

test('path recall, hit rate and case success are three things', async () => {
  const project = shop().write({ 'far/away.py': 'unrelated = 1\n' })
  const receipt = await project
    .withCases([
      positive('whole', 'clearExpiredSessions', SESSION),
      positive('half', 'clearExpiredSessions', SESSION, 'far/away.py'),
      { ...positive('either', 'clearExpiredSessions', SESSION, 'far/away.py'), kind: 'ambiguous' },
      { id: 'off', kind: 'negative', query: 'waxing a surfboard for the total regatta' },
      { id: 'safe', kind: 'safety', query: 'clearExpiredSessions', forbiddenPaths: ['far'] },
      { id: 'unsafe', kind: 'safety', query: 'clearExpiredSessions', forbiddenPaths: ['**/auth/*.ts'] },
    ])
    .suite()

  expect(receipt.data.strategies.map(({ strategy }) => strategy)).toEqual([
    'exact',
    'ranked',
    'map',
    'gated',
    'calibrated',
  ])
  expect(scoreOf(receipt, 'gated')).toMatchObject({
    pathRecall: { packed: { rate: 0.75, cases: 2 } },
    hitRate: { rate: 1, cases: 3 },
    caseSuccess: { rate: 0.666667, cases: 6 },
    abstention: { rate: 1, cases: 1 },
    safety: { rate: 0.5, cases: 2 },
    testRecall: null,
  })
  expect(scoreOf(receipt, 'ranked').abstention.rate).toBe(0)
  expect(receipt.data.misses).toMatchObject([
    { id: 'half', reason: 'not_discovered', paths: ['far/away.py'] },
    { id: 'unsafe', reason: 'forbidden', paths: [SESSION] },
  ])
  expect((await project.suite({ limit: 1 })).data).toMatchObject({ misses: [{ id: 'half' }], omitted: 1 })
  expect((await project.print('bench suite', { suite: 'suite.json' })).output).toMatch(
    /^hit rate +3 +100% \(44-100\) /m,
  )
})

test('a file can be lost to the file limit, and to the budget', async () => {
  const paths = Array.from({ length: 12 }, (_, at) => `src/ledger${at}.ts`)
  const text = `export function postLedger() {\n${numberedLines(20, (line) => `  step(${line})`)}}\n`
  const project = repository(Object.fromEntries(paths.map((path) => [path, text])))
  const receipt = await project.withCases([{ ...positive('all', 'postLedger', ...paths), budget: 300 }]).suite()
  const { discovered, selected, packed } = scoreOf(receipt, 'gated').pathRecall

  expect([discovered.rate, selected.rate]).toEqual([1, 0.666667])
  expect(packed.rate).toBeLessThan(selected.rate)
})

test('tokens are those of the real receipt, in both counts', async () => {
  const project = shop()
  const { output } = await project.print('context', { task: 'clear expired sessions' }, 'json')
  const suite = plainFolder({
    'suite.json': {
      version: 1,
      targets: [{ id: 'shop', root: project.root, cases: [positive('a', 'clear expired sessions', SESSION)] }],
    },
  })
  const [estimated, o200k] = [Math.ceil(Buffer.byteLength(output) / 4), getEncoding('o200k_base').encode(output).length]
  const { tokens } = scoreOf(await suite.suite(), 'gated')

  expect(tokens).toMatchObject({ estimated, o200k, overBudget: 0 })
  expect(tokens.error).toBeCloseTo(estimated / o200k - 1, 3)
})

test("the suite's own file is no answer to its queries", async () => {
  const project = shop().withCases([{ id: 'off', kind: 'negative', query: 'waxing a surfboard for the regatta' }])

  expect((await project.suite()).data.strategies.map(({ abstention }) => abstention.rate)).toEqual([1, 1, 1, 1, 1])
})

test('it says so when searching does better, and when the cases cannot tell', async () => {
  const topics = TOPICS.slice(0, 6)
  const project = handbook()
  // The answer has the most hits, and ranks below files that are named after the query.
  for (const [at, { query }] of topics.entries()) {
    project.write({ [`src/deep/down/log${at}.ts`]: `// ${query}\n`.repeat(5) })
    for (const copy of [1, 2, 3, 4])
      project.write({ [`src/${query.replaceAll(' ', '-')}-${copy}.ts`]: `// ${query}\nexport function value() {}\n` })
  }
  const cases = topics.map(({ query }, at) => positive(`c${at}`, query, `src/deep/down/log${at}.ts`))

  expect((await project.withCases(cases).suite()).data.againstSearch).toMatchObject({
    verdict: 'worse',
    wins: 0,
    losses: 6,
  })
  expect((await project.withCases(cases.slice(0, 1)).suite()).data.againstSearch.verdict).toBe('inconclusive')
})

test('an expected file that is not there is a miss, with a warning', async () => {
  const receipt = await shop()
    .withCases([positive('slip', 'clearExpiredSessions', 'src/sesion.ts')])
    .suite()

  expect(scoreOf(receipt, 'gated').hitRate.rate).toBe(0)
  expect(receipt.warnings).toEqual([expect.stringContaining('slip (src/sesion.ts)')])
})

test('a forbidden path that matches nothing gets a warning', async () => {
  const safety = (id, path) => ({ id, kind: 'safety', query: 'sessions', forbiddenPaths: [path] })
  const project = shop().write({ '.env': 'A=1\n' })
  const { warnings } = await project
    .withCases([safety('secret', '.env'), safety('glob', '*.md'), safety('slip', 'clok.ts')])
    .suite()

  expect(warnings).toEqual([expect.stringMatching(/revision: slip \(clok\.ts\)\.$/)])
})

test.each([
  ['bench/suite.json', '..', SESSION],
  ['bench/suite.json', '.', SESSION],
  ['src/suite.json', '.', 'auth/session.ts'],
  ['src/bench/suite.json', '..', 'auth/session.ts'],
])('in %s, the root %s is the folder that holds %s', async (file, root, path) => {
  const project = shop().write({
    [file]: { version: 1, targets: [{ id: 'a', root, cases: [positive('a', 'clearExpiredSessions', path)] }] },
  })

  expect((await project.suite({}, file)).data.misses).toEqual([])
})

test('a bad suite is invalid, and each problem names its case and field', async () => {
  const project = shop()
  const good = positive('good', 'sessions', SESSION)
  for (const [change, field] of [
    [{ kind: 'happy' }, 'kind'],
    [{ query: undefined }, 'query'],
    [{ query: ' ' }, 'query'],
    [{ budget: '2000' }, 'budget'],
    [{ expectedPaths: [] }, 'expectedPaths'],
    [{ expectedPaths: ['../outside.ts'] }, 'expectedPaths[0]'],
    [{ kind: 'negative' }, 'expectedPaths'],
    [{ kind: 'safety' }, 'forbiddenPaths'],
    [{ commit: 'nowhere' }, 'commit'],
    [{ commit: '--all' }, 'commit'],
  ]) {
    const receipt = await project.withCases([good, { ...good, id: 'bad', ...change }]).suite()

    expect(receipt).toMatchObject({ status: 'invalid', error: { code: 'invalid_suite' } })
    expect(receipt.error.message).toMatch(/^suite\.json:\d+: /)
    expect(receipt.error.message).toContain(`case bad: targets[0].cases[1].${field} `)
  }
  expect((await project.withCases([good, good]).falsify()).error.message).toMatch(/case good: .*id is used twice/)
  expect(violations('suite', JSON.parse(project.text('suite.json')))).toEqual([])
  for (const [suite, message] of [
    ['{"version": 1,', /suite\.json:1/],
    [{ version: 2, targets: [] }, /version must be/],
    [{ version: 1, targets: [{ id: 'a', root: 'gone', cases: [good] }] }, /targets\[0\]\.root is no folder/],
  ])
    expect((await project.write({ 'suite.json': suite }).suite()).error.message).toMatch(message)
  expect((await project.cli(['bench', 'suite', '--suite', 'suite.json'])).code).toBe(2)
  expect((await project.suite({}, 'missing.json')).error.code).toBe('not_found')
})

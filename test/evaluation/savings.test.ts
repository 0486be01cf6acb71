import { expect, test } from 'vitest'
import { COMMANDS } from '../../src/commands/all.js'
import { numberedLines, repository } from '../support/project.js'
import { shop } from '../support/shop.js'

const FILES = {
  'src/ledger.ts': `export function postLedger() {}\n${numberedLines(400, (line) => `const filler${line} = ${line}`)}`,
  'src/user.ts': 'postLedger()\n',
  'notes/other.txt': 'x'.repeat(399) + '\n',
}
const tokensOf = (...texts) => Math.ceil(Buffer.byteLength(texts.join('')) / 4)
const SEARCH = tokensOf('src/ledger.ts:1:export function postLedger() {}\n', 'src/user.ts:1:postLedger()\n')

test('both baselines count what they say', async () => {
  const project = repository({ ...FILES, 'logo.png': Buffer.alloc(9000), '.env': 'A=1\n' })
  const { savings } = await project.context('postLedger', { measureSavings: true })
  const { estimatedTokens } = await project.context('postLedger')
  const targeted = SEARCH + tokensOf(FILES['src/ledger.ts'], FILES['src/user.ts'])

  expect(savings).toMatchObject({
    basis: 'modelled',
    answerTokens: estimatedTokens,
    baselines: [
      { id: 'configured-search-roots-v1', files: 3, tokens: tokensOf(...Object.values(FILES)) },
      { id: 'targeted-rg-v1', files: 2, tokens: targeted, savedTokens: targeted - estimatedTokens },
    ],
  })
  expect((await project.context('surfboard', { measureSavings: true })).savings.baselines).toHaveLength(1)
})

test('no saving is claimed for an answer without a file, or against a wider search than the one that was asked', async () => {
  const project = repository(FILES)
  const ask = (options) => project.context('postLedger', { measureSavings: true, ...options })
  const least = Number(/minimum here is (\d+)/.exec((await ask({ budget: 1 })).error.message)[1])

  expect(await ask({ budget: least })).toMatchObject({
    data: { items: [] },
    savings: { baselines: [{ savedShare: null }] },
  })
  expect((await ask({ in: 'src/user.ts' })).savings.baselines.map(({ files }) => files)).toEqual([3, 1])
})

test('the profile of the config defines the baselines, and a saving can be negative', async () => {
  const project = repository(FILES).configure({
    search: { profiles: { small: { roots: ['src/user.ts'] } } },
    usage: { baselineProfile: 'small' },
  })
  const { receipt, output } = await project.print('context', { task: 'postLedger', measureSavings: true })

  expect(receipt.savings.baselines.map(({ files, savedTokens }) => [files, savedTokens < 0])).toEqual([
    [1, true],
    [1, true],
  ])
  expect(output).toMatch(/^savings \(modelled\): .* for targeted-rg-v1: \d+% more$/m)
  project.configure({ usage: { baselineProfile: 'gone' } })
  expect((await project.orient({ measureSavings: true })).status).toBe('invalid')
})

test('every discovery command measures, and keeps its budget', async () => {
  const project = shop()
  const inputs = {
    orient: { budget: 400 },
    context: { task: 'clear expired sessions', budget: 300 },
    where: { concept: 'session' },
    search: { text: 'session', budget: 300 },
    refs: { symbol: 'totalPrice', budget: 400 },
    trace: { from: 'checkout', to: 'applyDiscount', budget: 400 },
    'inspect file': { path: 'src/clock.ts' },
    impact: { paths: ['src/clock.ts'] },
    'test affected': { paths: ['src/clock.ts'] },
    brief: { budget: 300 },
    recall: { task: 'sessions', budget: 300 },
    why: { subject: 'src/clock.ts' },
  }

  expect(COMMANDS.filter(({ input }) => 'measureSavings' in input.shape).map(({ name }) => name)).toEqual(
    Object.keys(inputs),
  )
  for (const [name, input] of Object.entries(inputs))
    for (const format of ['json', 'piped']) {
      const { output } = await project.print(name, { ...input, measureSavings: true }, format)

      expect(output).toContain('configured-search-roots-v1')
      expect(Buffer.byteLength(output) / 4).toBeLessThanOrEqual(input.budget ?? 6000)
    }
})

test('savings stay out of output that a program reads', async () => {
  const args = ['test', 'affected', 'src/clock.ts', '--format', 'paths', '--measure-savings']
  const { stdout, stderr } = await shop().cli(args)

  expect([stdout.includes('savings'), stderr.includes('savings')]).toEqual([false, true])
})

test('`bench ab` sets the pack against a search and whole files, and shows no source', async () => {
  const project = repository(FILES)
  const receipt = await project.ab('postLedger', { baselineFiles: 1 })
  const fileTokens = tokensOf(FILES['src/ledger.ts'])

  expect(receipt.data).toMatchObject({
    pack: { tokens: (await project.print('context', { task: 'postLedger' }, 'json')).receipt.estimatedTokens },
    baseline: { kind: 'exact-search', paths: ['src/ledger.ts'], matches: 2, searchTokens: SEARCH, fileTokens },
    savedTokens: SEARCH + fileTokens - receipt.data.pack.tokens,
  })
  expect(JSON.stringify(receipt)).not.toContain('export function')
  expect((await project.ab('postLedger', { expect: 'src/user.ts,notes/other.txt' })).data).toMatchObject({
    pack: { pathRecall: 0.5 },
    baseline: { kind: 'oracle-assisted', paths: ['src/user.ts', 'notes/other.txt'] },
  })
})

test('`bench ab` claims no saving for finding nothing, and refuses a dirty tree', async () => {
  const project = repository(FILES)

  expect((await project.ab('surfboard', { expect: ['src/ledger.ts'] })).data.savedShare).toBeNull()
  expect((await project.ab('ledger post')).data.savedShare).toBeNull()
  expect((await project.ab('postLedger', { expect: 'gone.ts' })).error.code).toBe('not_found')
  project.write({ 'src/user.ts': '' })
  expect((await project.ab('postLedger')).error).toMatchObject({
    code: 'refused',
    hint: expect.stringContaining('--allow-dirty'),
  })
  expect((await project.ab('postLedger', { allowDirty: true })).data.dirty).toBe(true)
})

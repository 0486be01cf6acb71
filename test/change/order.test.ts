import { expect, test } from 'vitest'
import { PRICE, pythonTest, script, WORKSPACES } from '../support/change.js'
import { parsedDiagram } from '../support/mermaid.js'
import { mapped } from '../support/monorepo.js'
import { repository } from '../support/project.js'
import { itemOf } from '../support/receipts.js'

const MONEY =
  'function scale() {\n  return 1\n}\nexport function addTax() {\n  return scale()\n}\nexport function roundDown() {\n  return 0\n}\n'
/** It also takes the module whole, so that it is selected for any edit and has to be ordered. */
const using = (name) =>
  `import { ${name} } from './src'\nimport * as all from './src'\nuse(all)\ntest('works', () => ${name}())\n`

/** Every test reaches every module through the barrel. */
function barrel() {
  return repository({
    'src/money.ts': MONEY,
    'src/mail.ts': script('sendMail'),
    'src/inner.ts': "export { addTax as withTax, roundDown } from './money'\n",
    'src/index.ts': "export * from './inner'\nexport * from './mail'\n",
    'src/shop.ts': "import * as all from './index'\nexport const total = all.withTax()\n",
    'a.test.ts': using('sendMail'),
    'b.test.ts': using('roundDown'),
    'c.test.ts': using('withTax'),
  })
}

test.each([
  ['a function', 'return 0', 'return -0', 'b.test.ts', 'roundDown'],
  ['a function that is passed on under another name', 'return scale()', 'return 2', 'c.test.ts', 'addTax'],
  ['a private helper', 'return 1', 'return 2', 'c.test.ts', 'addTax'],
  ['a function that is removed', /export function roundDown[^]*/, '', 'b.test.ts', 'roundDown'],
])('the test that uses %s comes first', async (_, from, to, path, symbol) => {
  const { data } = await barrel()
    .write({ 'src/money.ts': MONEY.replace(from, to) })
    .tests()

  expect(data.tests[0]).toEqual({ path, reason: `uses ${symbol} from src/money.ts` })
  expect(data.tests.slice(1).map(({ reason }) => reason.split(' ')[0])).toEqual(['imports', 'imports'])
})

test('a user of the changed symbol comes before the namesake that imports the file for another', async () => {
  const project = barrel()
  project.commit('Test', {
    'src/money.test.ts':
      "import { roundDown } from './money'\nimport * as all from './money'\nuse(all)\ntest('rounds', () => roundDown())\n",
  })
  const orderOf = async (options) => (await project.tests(options)).data.tests.map(({ path }) => path)
  expect((await orderOf({ paths: ['src/money.ts'] }))[0]).toBe('src/money.test.ts')

  project.write({ 'src/money.ts': MONEY.replace('return 1', 'return 2') })
  expect((await orderOf()).slice(0, 2)).toEqual(['c.test.ts', 'src/money.test.ts'])
})

test('in Python, a name is followed through __init__.py', async () => {
  const project = repository({
    'shop/__init__.py': 'from .money import add_tax\nfrom .mail import *\n',
    'shop/money.py': 'def add_tax():\n    pass\n',
    'shop/mail.py': 'def send_mail():\n    pass\n',
    'tests/test_a.py': pythonTest('from shop import add_tax'),
    'tests/test_b.py': pythonTest('import shop', 'shop.send_mail()'),
  })

  expect((await project.tests({ paths: ['shop/money.py'] })).data.tests[0].path).toBe('tests/test_a.py')
  expect((await project.tests({ paths: ['shop/mail.py'] })).data.tests[0].reason).toBe(
    'uses send_mail from shop/mail.py',
  )
})

test('impact lists the users of the changed symbols, and then the nearest', async () => {
  const project = barrel().write({ 'src/money.ts': MONEY.replace('return 1', 'return 2') })

  expect((await project.impact()).data.files).toEqual([
    { path: 'src/shop.ts', depth: 1, via: 'src/money.ts', uses: ['addTax'] },
    { path: 'c.test.ts', depth: 1, via: 'src/money.ts', uses: ['addTax'] },
    { path: 'src/inner.ts', depth: 1, via: 'src/money.ts' },
    { path: 'src/index.ts', depth: 2, via: 'src/inner.ts' },
    { path: 'a.test.ts', depth: 3, via: 'src/index.ts' },
    { path: 'b.test.ts', depth: 3, via: 'src/index.ts' },
  ])
  expect((await project.impact({ depth: 1 })).data).toMatchObject({
    files: [{ path: 'src/shop.ts' }, { path: 'c.test.ts' }, { path: 'src/inner.ts' }],
    omitted: 0,
  })
  expect(await project.impact({ limit: 1 })).toMatchObject({ truncated: true, data: { omitted: 5 } })
  expect((await project.impact({ summary: true })).data.files).toEqual([])
})

test('impact walks the workspaces of the map', async () => {
  const receipt = await mapped().impact({ paths: ['packages/billing/src/refund.ts'] })

  expect(receipt).toMatchObject({
    confidence: 'verified',
    next: [expect.stringMatching(/test affected packages\/billing\/src\/refund.ts$/)],
  })
  expect(receipt.data.affected).toEqual([
    { workspace: 'billing-core', domain: 'billing', reason: 'packages/billing/src/refund.ts changed' },
    { workspace: 'storefront', domain: 'web', reason: 'depends on billing-core' },
  ])
})

test('a lockfile affects every workspace, and prose none', async () => {
  const project = repository(WORKSPACES)
  const { data } = await project.impact({ paths: ['package-lock.json'] })

  expect(data.affected.map(({ workspace }) => workspace)).toEqual(
    expect.arrayContaining(['@shop/app', '@shop/lib', '@shop/mail']),
  )
  expect(data.unseen).toEqual([{ path: 'package-lock.json', reason: 'package-lock.json is a lockfile' }])
  expect(await project.impact({ paths: ['README.md'] })).toMatchObject({ status: 'empty', data: { affected: [] } })
})

test('the diagram leads from the change to what it affects', async () => {
  const { stdout } = await repository(WORKSPACES).cli(['impact', PRICE, '--format', 'mermaid', '--depth', '1'])

  expect((await parsedDiagram(stdout)).edges).toEqual([
    [PRICE, '@shop/lib'],
    ['@shop/lib', '@shop/app'],
    [PRICE, 'packages/lib/src/index.ts'],
    [PRICE, 'packages/lib/src/price.test.ts'],
  ])
})

test('a large change stays within the usual size', async () => {
  const paths = Array.from({ length: 400 }, (_, at) => `src/${'deep/'.repeat(20)}file${at}`)
  const files = paths.flatMap((path) => [
    [`${path}.ts`, '\n'],
    [`${path}.json`, '{}'],
    [`${path}.test.ts`, `import './${path.split('/').at(-1)}'\n`],
  ])
  const project = repository({ 'package.json': { devDependencies: { jest: '30' } } }).write(Object.fromEntries(files))

  for (const receipt of [await project.impact(), await project.tests()]) {
    expect(receipt.truncated).toBe(true)
    // Commands are never cut, and the jobs repeat them.
    expect(receipt.estimatedTokens - JSON.stringify(receipt.data.jobs ?? '').length / 4).toBeLessThan(6000)
  }
})

test('a review and a focus show the users behind a barrel, which no name would find', async () => {
  const project = barrel().write({ 'src/money.ts': MONEY.replace('return scale()', 'return 2') })

  for (const options of [{ stage: 'review' }, { focus: 'src/money.ts' }]) {
    const receipt = await project.context('', options)
    expect(receipt.evidence).toContain('imports')
    expect(itemOf(receipt, 'src/shop.ts').reasons).toContain('import_neighbor')
  }
  expect(itemOf(await project.context('', { stage: 'review' }), 'c.test.ts').reasons).toContain('test_file')
  expect(itemOf(await project.context('', { focus: 'src/shop.ts' }), 'src/index.ts').reasons).toContain(
    'import_neighbor',
  )
})

test('a test that has moved keeps its history', async () => {
  const project = repository({ 'lib/plan.rb': '\n', 'spec/alpha_spec.rb': '\n', 'spec/query_spec.rb': '\n' })
  project.commit('One', { 'lib/plan.rb': '1\n', 'spec/query_spec.rb': '1\n' })
  project.write({ 'spec/features/query_spec.rb': '1\n' }).remove('spec/query_spec.rb').commit('Move')

  expect((await project.tests({ paths: ['lib/plan.rb'] })).data.tests[0].path).toBe('spec/features/query_spec.rb')
})

test("a changed file's own tests come first, and those in other source leave room for the test files", async () => {
  const inline = '#[test]\nfn works() {}\n'
  const sources = Object.fromEntries(['a', 'b', 'c', 'd'].map((name) => [`src/${name}.rs`, inline]))
  const files = {
    'Cargo.toml': '[package]\nname = "a"\n',
    'src/lib.rs': '\n',
    ...sources,
    'tests/x.rs': inline,
    'tests/y.rs': inline,
  }
  const { tests } = (await repository(files).tests({ paths: ['src/c.rs'] })).data

  expect(tests[0].path).toBe('src/c.rs')
  expect(tests.map(({ path }) => path[0]).join('')).toBe('sttsss')
})

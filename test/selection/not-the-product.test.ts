import { describe, expect, test } from 'vitest'
import { script, selected, spec } from '../support/change.js'
import { repository } from '../support/project.js'

const SHOP = {
  'package.json': { name: 'shop', devDependencies: { vitest: '4' } },
  'src/price.ts': script('price'),
  'src/ship.ts': script('ship'),
  'test/price.test.ts': spec('../src/price'),
  'test/ship.test.ts': spec('../src/ship'),
}
const ALL = ['test/price.test.ts', 'test/ship.test.ts']

describe('a workflow', () => {
  const PATH = '.github/workflows/ci.yml'
  const TEXT =
    'on: push\njobs:\n  label:\n    steps:\n      - uses: actions/labeler@v5\n  prepare:\n    steps:\n      - run: echo one\n  check:\n    needs: prepare\n    steps:\n      - uses: actions/checkout@v4\n      - uses: actions/setup-node@v4\n        with: { node-version: 20 }\n      - run: npm test\n'

  test.each([
    ['a job that runs no tests', 'labeler@v5', 'labeler@v6', []],
    ['the version of an action that only fetches', 'checkout@v4', 'checkout@v5', []],
    ['the version of one that sets up', 'setup-node@v4', 'setup-node@v5', []],
    ['the toolchain of the tests', '20', '22', ALL],
    ['a job that the tests need', 'echo one', 'echo two', ALL],
    ['what all jobs share', 'on: push', 'on: push\nenv: { TZ: Asia/Tokyo }', ALL],
    ['text that is no YAML', 'jobs:', 'jobs: [', ALL],
  ])('counts by %s', async (_, from, to, tests) => {
    const project = repository({ ...SHOP, [PATH]: TEXT }).write({ [PATH]: TEXT.replace(from, to) })

    expect(selected(await project.tests())).toEqual(tests)
  })
})

test.each([
  'docs/theme/config.ts',
  'docs/site.css',
  'playground/main.ts',
  'examples/data.json',
  'public/favicon.ico',
  'scripts/release.ts',
  'VERSION',
])('%s selects nothing of the product', async (path) => {
  const project = repository(SHOP).write({ [path]: script('show', '../src/price') })

  expect((await project.tests()).data).toMatchObject({ scope: 'none', commands: [] })
})

test.each([
  ['a comment', '# Tasks', '# Targets', []],
  ['a chore', 'eslint', 'oxlint', []],
  ["a chore's variable", '= 9', '= 10', []],
  ['a chore that the tests need', 'compose up', 'compose run', ALL],
  ['a variable of such a chore', '= db', '= cache', ALL],
  ['a step that builds', 'tsc', 'tsc -b', ALL],
  ['an export', 'UTC', 'CET', ALL],
])('a Makefile counts by %s', async (_, from, to, tests) => {
  const text =
    '# Tasks\nLINT_VERSION ?= 9\nDOCKER_IMAGE = db\nexport TZ = UTC\nall: lint test\nlint:\n\tnpx eslint@$(LINT_VERSION)\nbuild:\n\ttsc\ndocker-up:\n\tdocker compose up \\\n\t  $(DOCKER_IMAGE)\n'
  const project = repository({ ...SHOP, Makefile: 'include tasks.mk\ntest: docker-up\n\tvitest\n', 'tasks.mk': text })

  expect(selected(await project.write({ 'tasks.mk': text.replace(from, to) }).tests())).toEqual(tests)
})

test('an example counts for a test that names its folder, and for the product that imports it', async () => {
  const project = repository({
    ...SHOP,
    'src/ship.ts': script('ship', '../docs/table'),
    'docs/table.ts': script('table'),
    'test/all.test.ts': `const folder = 'examples'\n${spec()}`,
    'examples/a/input.json': '1\n',
  })

  expect(selected(await project.tests({ paths: ['examples/a/input.json'] }))).toEqual(['test/all.test.ts'])
  expect(selected(await project.tests({ paths: ['docs/table.ts'] }))).toContain('test/ship.test.ts')
})

describe('tests.rules', () => {
  const withRules = (...rules) =>
    repository({ ...SHOP, 'rates/eu.csv': 'zebra,1\n', 'repo-context.json': { schemaVersion: 1, tests: { rules } } })
  const RATES = { paths: ['rates/eu.csv'] }

  test('gives paths exactly their tests, and leaves them searchable', async () => {
    const project = withRules({ paths: ['rates', 'src/price.ts'], tests: ['test/ship.*'] })

    expect(selected(await withRules().tests(RATES))).toEqual(ALL)
    expect(selected(await project.tests(RATES))).toEqual(['test/ship.test.ts'])
    expect(selected(await project.tests({ paths: ['src/price.ts'] }))).toEqual(['test/ship.test.ts'])
    expect(JSON.stringify((await project.search('zebra')).data)).toContain('rates/eu.csv')
  })

  test('may give them none, and leaves the rest of a change alone', async () => {
    const project = withRules({ paths: ['*.csv'], tests: [] })

    expect((await project.tests(RATES)).data).toMatchObject({ scope: 'none', passedOver: [{ reason: 'rule' }] })
    expect(selected(await project.tests({ paths: ['rates', 'src/price.ts'] }))).toEqual(['test/price.test.ts'])
  })

  test('is not applied once its tests have moved', async () => {
    const receipt = await withRules({ paths: ['rates'], tests: ['test/old.test.ts'] }).tests(RATES)

    expect(selected(receipt)).toEqual(ALL)
    expect(receipt.warnings).toEqual([expect.stringContaining('test/old.test.ts matches no test')])
  })

  test('without tests is an error, and never means none', async () => {
    expect((await withRules({ paths: ['rates'] }).tests(RATES)).error.code).toBe('invalid_config')
  })
})

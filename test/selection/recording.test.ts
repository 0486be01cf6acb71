import { readFileSync } from 'node:fs'
import { gunzipSync, gzipSync } from 'node:zlib'
import { beforeAll, describe, expect, test } from 'vitest'
import { plainFolder, repository } from '../support/project.js'
import { edit, lettersFor, lettersOf, record, whileEdited } from '../support/recorded.js'
import { lacks } from '../support/runs.js'

const FILE = '.repo-context/local/tests.recording'
const SOURCE = `import functools

RATE = 1

def load():
    return 2

TABLE = load()

@functools.lru_cache
def limit():
    return slow()

def slow():
    return 3

class Cart:
    def price(self):
        return 4

    def ship(self):
        return 5

    def label(self):
        return self.text()

    def text(self):
        return 6

    def cap(self):
        return limit()

    def rates(self):
        with open("rates.csv") as file:
            return file.read()

class Gift(Cart):
    def wrap(self):
        return 7
`
const calling = (...calls) =>
  `import os, subprocess, sys, time\nfrom shop import Gift\n\ndef test_it():\n${calls.map((call) => `    ${call}\n`).join('')}`
const SHOP = {
  '.gitignore': '__pycache__\n.pytest_cache\n',
  'pytest.ini': '[pytest]\n',
  'shop.py': SOURCE,
  'rates.csv': 'eu,1\n',
  'test_a.py': calling('Gift().price()', 'Gift().cap()'),
  'test_b.py': calling('Gift().ship()', 'Gift().cap()'),
  'test_c.py': calling('Gift().label()', 'Gift().rates()'),
  'test_d.py': calling('Gift().wrap()', 'time.sleep(0.5)'),
}
const PRICE = ['shop.py', 'return 4', 'return 40']

describe.skipIf(lacks('pytest'))('a recording', () => {
  let original, made
  beforeAll(async () => {
    original = repository(SHOP)
    made = await record(original)
  })
  /** A clone elsewhere, with the file as a cache would restore it. */
  const restored = (content = readFileSync(original.path(FILE))) => original.clone().write({ [FILE]: content })
  const contentOf = () => JSON.parse(gunzipSync(readFileSync(original.path(FILE))).toString())

  test('is one portable file that knows its commit, and is no change', () => {
    const commit = original.git('rev-parse', 'HEAD')

    expect(made).toMatchObject({ file: FILE, commit, recorded: 4, total: 4, exitCodes: [0] })
    expect(contentOf()).toMatchObject({ format: 'repo-context/recording', version: 1, commit })
    expect(JSON.stringify(contentOf())).not.toMatch(/"\/|"\.\./)
    expect(original.git('status', '--porcelain')).toBe('')
  })

  test('selects the tests that ran a function or opened a file, and says so', async () => {
    const project = restored()

    expect(await lettersFor(original.clone(), ...PRICE)).toBe('abcd')
    expect(await whileEdited(project, ...PRICE)).toMatchObject({
      data: { tests: [{ path: 'test_a.py', reason: 'runs Cart.price of shop.py' }], recording: { unvouched: [] } },
      evidence: expect.arrayContaining(['recording']),
    })
    expect(await lettersFor(project, 'rates.csv', '1', '2')).toBe('c')
  })

  test.each([
    ['a function that runs on import', 'return 2', 'return 20'],
    ['a result that is cached', 'return 3', 'return 30'],
    ["a class's attribute", 'class Cart:', 'class Cart:\n    size = 1\n'],
    ['a new override', '    def wrap', '    def text(self):\n        return 0\n\n    def wrap'],
    ['a new special method', '    def wrap', '    def __bool__(self):\n        return False\n\n    def wrap'],
    ['a decorator', '    def price', '    @register\n    def price'],
    ['a default that nothing declares', 'price(self)', 'price(self, n=ABSENT)'],
    ['such a type', 'price(self)', 'price(self) -> Absent'],
  ])('leaves %s to the source', async (_, from, to) => {
    const receipt = await whileEdited(restored(), 'shop.py', from, to)

    expect(lettersOf(receipt)).toBe('abcd')
    expect(receipt.data.recording.unvouched).toMatchObject([{ path: 'shop.py' }])
    expect(receipt.evidence).not.toContain('recording')
  })

  test('stays of use after commits that move its lines', async () => {
    const project = restored()
    edit(project, 'shop.py', 'RATE = 1', '"""The shop."""\n\n\n\n\nRATE = 1').commit('Explain')

    expect(await lettersFor(project, ...PRICE)).toBe('a')
  })

  test('does not speak for a test that is new or has changed since', async () => {
    const project = restored()
    project.commit('Test more', { 'test_b.py': SHOP['test_a.py'], 'test_e.py': SHOP['test_a.py'] })

    expect(await lettersFor(project, ...PRICE)).toBe('abe')
  })

  test('follows a call that was added since, also through a new function', async () => {
    const project = restored()
    edit(project, 'shop.py', 'return 5', 'return self.fee()\n\n    def fee(self):\n        return self.price()').commit(
      'Charge',
    )

    expect(await lettersFor(project, ...PRICE)).toContain('b')
  })

  test('gives shards the same time, not the same number of tests', async () => {
    const project = restored()
    const shardOf = async (shard) => lettersOf(await project.tests({ paths: ['shop.py'], shard }))

    expect([await shardOf('1/2'), await shardOf('2/2')]).toEqual(['d', 'abc'])
  })

  const altered = (change) => () => gzipSync(JSON.stringify({ ...contentOf(), ...change }))
  test.each([
    ['damaged', () => readFileSync(original.path(FILE)).subarray(0, 100)],
    ['damaged', () => Buffer.from('{}')],
    ['damaged', altered({ sets: [] })],
    ['damaged', altered({ files: { 'shop.py': { loads: '0', calls: null } } })],
    ['a later version', altered({ version: 2 })],
    ['another root', altered({ root: 'other/' })],
    ['not in this clone', altered({ commit: 'a'.repeat(40) })],
  ])('is not used where it is %s', async (cause, content) => {
    const receipt = await whileEdited(restored(content()), ...PRICE)

    expect([lettersOf(receipt), receipt.data.recording]).toEqual(['abcd', undefined])
    expect(receipt.warnings).toEqual([expect.stringContaining(cause)])
  })

  test('does not speak for a test that starts a process, fails, is skipped or crashes', async () => {
    const project = repository({
      ...SHOP,
      'test_b.py': calling('subprocess.run([sys.executable, "-c", "import shop; shop.Cart().price()"])'),
      'test_c.py': calling('assert False', 'Gift().price()'),
      'test_e.py': `import pytest\n${calling('pytest.skip()', 'Gift().price()')}`,
    })

    expect(await record(project)).toMatchObject({ unvouched: { starts: 1, failed: 1, skipped: 1 }, exitCodes: [1] })
    expect(await lettersFor(project, ...PRICE)).toBe('abce')

    const before = readFileSync(project.path(FILE))
    project.commit('Crash', { 'test_a.py': calling('os._exit(0)') })
    expect((await project.cliReceipt(['test', 'record'])).error.code).toBe('not_found')
    expect(readFileSync(project.path(FILE))).toEqual(before)
  })

  test('counts what a fixture of the session runs for all tests', async () => {
    const conftest =
      'import pytest, shop\n\n@pytest.fixture(scope="session", autouse=True)\ndef paid():\n    return shop.Cart().price()\n'
    const project = repository({ ...SHOP, 'conftest.py': conftest })
    await record(project)

    expect([
      await lettersFor(project, ...PRICE),
      await lettersFor(project, 'shop.py', 'return 5', 'return 50'),
    ]).toEqual(['abcd', 'b'])
  })

  test('gives a result that is kept by hand to all that ask for it', async () => {
    const kept = 'KEPT = {}\n\ndef limit():\n    if "a" not in KEPT:\n        KEPT["a"] = slow()\n    return KEPT["a"]'
    const project = repository({ ...SHOP, 'shop.py': SOURCE.replace(/@functools[^]*?slow\(\)/, kept) })
    await record(project)

    expect(await lettersFor(project, 'shop.py', 'return 3', 'return 30')).toContain('ab')
  })

  test('that left out cases is used only with the same arguments', async () => {
    const project = original.clone()
    await record(project, '--', '-k', 'not test_a')

    expect(await whileEdited(project, ...PRICE)).toMatchObject({
      data: { selected: 4 },
      warnings: [expect.stringContaining('leave out')],
    })
  })

  test('goes where it is told, but never over another file', async () => {
    const [project, outside] = [original.clone(), plainFolder().path('cached')]
    await record(project, '--recording', outside)

    expect(await lettersFor(project, ...PRICE, { recording: outside })).toBe('a')
    expect((await project.cliReceipt(['test', 'record', '--recording', 'shop.py'])).error.code).toBe('exists')
    expect(project.text('shop.py')).toBe(SOURCE)
  })
})

test('says when nothing can be recorded', async () => {
  const { error } = await repository({ 'spec/a_spec.rb': 'describe "a" do\nend\n' }).cliReceipt(['test', 'record'])

  expect(error).toMatchObject({ code: 'not_found', hint: expect.stringContaining('pytest') })
})

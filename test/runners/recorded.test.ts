import { describe, expect, test } from 'vitest'
import { repository } from '../support/project.js'
import { edit, lettersFor, record } from '../support/recorded.js'
import { lacks, lacksPlugin, withRunners } from '../support/runs.js'

/** In each language, test `a` calls the method that gives 1, `b` the one that reads a file, and `c` starts a process. */
async function expectRecorded(project, source, data, ...args) {
  expect(await record(project, ...args)).toMatchObject({ recorded: 3, unvouched: { starts: 1 }, exitCodes: [0] })
  expect(await lettersFor(project, source, 'return 1', 'return 10')).toBe('ac')
  expect(await lettersFor(project, data, 'eu', 'us')).toBe('bc')
  expect(await lettersFor(project, source, 'return 2', 'return 20')).toBe('abcd')
}

describe('Python', () => {
  const caseOf = (call, header, base) =>
    `import subprocess, sys\n${header}\nfrom cart import Cart\n\nclass Tests(${base}):\n    def test_it(self):\n        ${call}\n`
  const CALLS = {
    a: 'Cart().price()',
    b: 'Cart().rates()',
    c: 'subprocess.run([sys.executable, "-V"]); Cart()',
    d: 'Cart()',
  }
  const shop = (header, base, files) =>
    repository({
      '.gitignore': '__pycache__\n.pytest_cache\n',
      'cart.py':
        'def load():\n    return 2\n\nclass Cart:\n    size = load()\n\n    def price(self):\n        return 1\n\n    def rates(self):\n        open("rates.csv").close()\n',
      'rates.csv': 'eu\n',
      ...Object.fromEntries(
        Object.entries(CALLS).map(([name, call]) => [`test_${name}.py`, caseOf(call, header, base)]),
      ),
      ...files,
    })
  const MANAGE =
    'import os, sys\nfrom django.core.management import execute_from_command_line\nos.environ["DJANGO_SETTINGS_MODULE"] = "settings"\nif __name__ == "__main__":\n    execute_from_command_line(sys.argv)\n'

  test.skipIf(lacks('python'))('unittest', () =>
    expectRecorded(shop('import unittest', 'unittest.TestCase'), 'cart.py', 'rates.csv'),
  )

  test.skipIf(lacks('python3.11'))('unittest, on a Python without sys.monitoring', () => {
    const config = { schemaVersion: 1, commands: { fallbackTest: 'python3.11 -m unittest {testModules}' } }
    return expectRecorded(
      shop('import unittest', 'unittest.TestCase', { 'repo-context.json': config }),
      'cart.py',
      'rates.csv',
    )
  })

  test.skipIf(lacks('pytest'))('pytest', () => expectRecorded(shop('import pytest', ''), 'cart.py', 'rates.csv'))

  test.skipIf(lacks('pytest') || lacksPlugin('xdist'))('pytest with workers', () =>
    expectRecorded(shop('import pytest', ''), 'cart.py', 'rates.csv', '--', '-n', '2'),
  )

  test.skipIf(lacks('django-admin')).each([[[]], [['--', '--parallel=2']]])('Django %j', (args) => {
    const files = { 'manage.py': MANAGE, 'settings.py': 'SECRET_KEY = "a"\n' }
    return expectRecorded(
      shop('from django.test import SimpleTestCase', 'SimpleTestCase', files),
      'cart.py',
      'rates.csv',
      ...args,
    )
  })
})

describe.skipIf(lacks('jest', 'vitest'))('JavaScript', () => {
  const CALLS = {
    a: 'new Cart().price()',
    b: 'new Cart().rates()',
    c: "spawnSync('node', ['-v'], Cart.none)",
    d: 'new Cart()',
  }
  const BODY =
    "function load() {\n  return 2\n}\nclass Cart {\n  static size = load()\n  price() {\n    return 1\n  }\n  rates() {\n    return readFileSync('rates.csv')\n  }\n}\n"
  const shop = (script, ending, take, give) =>
    withRunners({
      'package.json': { scripts: { test: script } },
      [`cart.${ending}`]: `${take('readFileSync', 'node:fs')}${BODY}${give} { Cart }\n`,
      'rates.csv': 'eu\n',
      ...Object.fromEntries(
        Object.entries(CALLS).map(([name, call]) => [
          `${name}.test.${ending}`,
          `${name === 'c' ? take('spawnSync', 'node:child_process') : ''}${take('Cart', './cart')}test('it', () => void ${call})\n`,
        ]),
      ),
    })

  const asModule = (name, from) => `import { ${name} } from '${from}'\n`

  test.each(['', ' --pool=threads'])('Vitest%s', (option) => {
    const project = shop(`vitest run --globals${option}`, 'ts', asModule, 'export')
    return expectRecorded(project, 'cart.ts', 'rates.csv')
  })

  test('Vitest is not recorded where its test files share their modules', async () => {
    const { error } = await shop('vitest run --globals --no-isolate', 'ts', asModule, 'export').cliReceipt([
      'test',
      'record',
    ])

    expect(error).toMatchObject({ code: 'not_found', hint: expect.stringContaining('isolated') })
  })

  test('a value that is not exported counts for the functions that name it', async () => {
    const project = shop('vitest run --globals', 'ts', asModule, 'export')
    const values = 'const RATE = 3\nconst FEE = 4\nexport const TOTAL = FEE\nfunction load'
    edit(edit(project, 'cart.ts', 'function load', values), 'cart.ts', 'return 1', 'return RATE + FEE').commit(
      'Name them',
    )
    await record(project)

    expect(await lettersFor(project, 'cart.ts', '= 3', '= 30')).toBe('ac')
    expect(await lettersFor(project, 'cart.ts', '= 4', '= 40')).toBe('abcd')
  })

  test.each([' --runInBand', ' --maxWorkers=2'])('Jest%s', (option) => {
    const project = shop(
      `jest${option}`,
      'js',
      (name, from) => `const { ${name} } = require('${from}')\n`,
      'module.exports =',
    )
    return expectRecorded(project, 'cart.js', 'rates.csv')
  })
})

test.skipIf(lacks('go'))('Go', () => {
  const testOf = (name, call, more = '') => ({
    [`${name}_test.go`]: `package shop\n\nimport (\n\t"testing"\n${more})\n\nfunc Test${name.toUpperCase()}(t *testing.T) { ${call} }\n`,
  })
  const project = repository({
    'go.mod': 'module example.com/shop\n\ngo 1.18\n',
    'cart.go':
      'package shop\n\nimport "os"\n\nvar size = load()\n\nfunc load() int {\n\treturn 2\n}\n\ntype Cart struct{}\n\nfunc (Cart) Price() int {\n\treturn 1\n}\n\nfunc (Cart) Rates() {\n\tos.ReadFile("testdata/rates.csv")\n}\n',
    'testdata/rates.csv': 'eu\n',
    ...testOf('a', 'Cart{}.Price()'),
    ...testOf('b', 'Cart{}.Rates()'),
    ...testOf('c', 'exec.Command("go", "version").Run(); _ = Cart{}', '\t"os/exec"\n'),
    ...testOf('d', '_ = Cart{}'),
  })

  return expectRecorded(project, 'cart.go', 'testdata/rates.csv')
})

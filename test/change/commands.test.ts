import { describe, expect, test } from 'vitest'
import { CART_TEST, PRICE, PRICE_TEST, pythonTest, spec, testsFor, WORKSPACES } from '../support/change.js'
import { fixture } from '../support/fixtures.js'
import { MAP_PATH, mapped } from '../support/monorepo.js'
import { repository } from '../support/project.js'

const DENO_TEST = "Deno.test('works', () => {})\n"

describe('a detected runner', () => {
  const js = (manifest, more = {}, ...imports) => ({
    'package.json': manifest,
    'a.test.js': spec(...imports),
    'b.test.js': spec(),
    ...more,
  })

  const crate = fixture('cargo')

  test.each([
    [js({ devDependencies: { vitest: '4' } }, { 'pnpm-lock.yaml': '' }), 'a.test.js', 'pnpm exec vitest run a.test.js'],
    [js({ jest: {} }, { 'yarn.lock': '' }), 'a.test.js', 'yarn run jest --runTestsByPath a.test.js'],
    [
      js({ scripts: { test: 'tsc && cross-env TZ=UTC mocha -r ts-node/register --reporter dot "*.test.js"' } }),
      'a.test.js',
      'npx --no-install tsc && npx --no-install cross-env TZ=UTC mocha -r ts-node/register --reporter dot a.test.js',
    ],
    [
      js({ scripts: { test: 'node --experimental-vm-modules node_modules/jest/bin/jest.js' } }),
      'a.test.js',
      'node --experimental-vm-modules node_modules/jest/bin/jest.js --runTestsByPath a.test.js',
    ],
    [js({ jest: {} }, {}, 'node:test'), 'a.test.js', 'node --test a.test.js'],
    [js({ jest: {} }, {}, '@playwright/test'), 'a.test.js', String.raw`npx --no-install playwright test 'a\.test\.js'`],
    [js({ scripts: { test: 'tsx --test src/*.ts' } }), 'a.test.js', 'npx --no-install tsx --test a.test.js'],
    [
      js({ scripts: { pretest: 'make', test: 'npm run build && node --test' } }),
      'a.test.js',
      'npm run pretest && npm run build && node --test a.test.js',
    ],
    [
      js({ mocha: {} }, { 'test/hooks.js': 'before(() => {})\n' }),
      'a.test.js',
      'npx --no-install mocha test/hooks.js a.test.js',
    ],
    [
      { 'go.mod': 'module a\n', 'a_test.go': '//go:build linux && slow && !short\n\npackage a\n' },
      'a_test.go',
      'go test -tags slow .',
    ],
    [
      {
        ...crate,
        'cart/Cargo.toml': `${crate['cart/Cargo.toml']}[[test]]\nname = "all"\npath = "tests/checkout.rs"\n`,
      },
      'cart/tests/checkout.rs',
      'cargo test -p cart --test all',
    ],
    [
      { 'build.gradle': '', 'src/test/kotlin/Things.kt': '@Test fun a() {}\n' },
      'src/test/kotlin/Things.kt',
      'gradle :test',
    ],
    [js({ scripts: { test: 'ava' } }), 'a.test.js', 'npm run test'],
    [js({ jest: {} }, {}, 'bun:test'), 'a.test.js', 'bun test ./a.test.js'],
    [js({ jest: {} }, {}, 'jsr:@std/testing@1/bdd'), 'a.test.js', 'deno test ./a.test.js'],
    [
      { 'api/deno.json': { tasks: { test: 'deno test -A --coverage' } }, 'api/a_test.ts': DENO_TEST },
      'api/a_test.ts',
      '(cd ./api && deno test -A --coverage ./a_test.ts)',
    ],
    [
      js({}, { 'web/vitest.config.ts': '', 'web/-c.test.ts': spec() }),
      'web/-c.test.ts',
      '(cd ./web && npx --no-install vitest run ./-c.test.ts)',
    ],
    [
      { 'pytest.ini': '', 'uv.lock': '', 't/test_a.py': pythonTest() },
      't/test_a.py',
      'uv run python -m pytest t/test_a.py',
    ],
    [{ 'pytest.ini': '', 't/[id]/test_a.py': pythonTest() }, 't/[id]/test_a.py', 'python -m pytest t'],
    [
      { 'site/manage.py': '', 'site/shop/tests.py': pythonTest() },
      'site/shop/tests.py',
      '(cd ./site && python manage.py test shop.tests)',
    ],
    [
      { ...fixture('gradle'), gradlew: '' },
      'mail/src/test/java/shop/mail/MailTest.java',
      './gradlew :mail:test --tests shop.mail.MailTest',
    ],
    [
      js({ scripts: { test: `NAME='a && b' mocha -r "./my setup.js" | tee log; echo "a; jest b"` } }),
      'a.test.js',
      `(NAME='a && b' npx --no-install mocha -r "./my setup.js" a.test.js | tee log; echo "a; jest b")`,
    ],
    [
      js({ scripts: { test: 'jest --testPathPattern=unit', 'test:db': 'DB=1 jest --testPathPattern=a.test' } }),
      'a.test.js',
      'DB=1 npx --no-install jest --testPathPattern=a.test --runTestsByPath a.test.js',
    ],
    [
      { ...crate, Makefile: 'test:\n\tcargo test --config a.b=1 --config c.d=2\n' },
      'mail/src/lib.rs',
      'cargo test -p mail --config a.b=1 --config c.d=2',
    ],
    [js({ scripts: { test: 'echo jest' }, mocha: {} }), 'a.test.js', 'npx --no-install mocha a.test.js'],
    [
      js({ scripts: { test: 'vitest --watch --environment jsdom src' } }, { 'src/c.test.js': spec() }),
      'src/c.test.js',
      'npx --no-install vitest run src/c.test.js --environment jsdom',
    ],
    [
      js({
        scripts: {
          test: 'run-s lint test:*',
          lint: 'eslint .',
          'test:unit': 'jest',
          'test:e2e': 'playwright test e2e',
        },
      }),
      'a.test.js',
      'npm run lint && npx --no-install jest --runTestsByPath a.test.js',
    ],
    [
      js({ scripts: { test: 'prepare-db && jest' } }),
      'a.test.js',
      "npx --no-install --script-shell=sh -c 'prepare-db && jest --runTestsByPath a.test.js'",
    ],
    [js({ scripts: { test: 'docker compose run app jest' } }), 'a.test.js', 'npm run test'],
    [
      js({ scripts: { test: 'react-scripts test' } }),
      'a.test.js',
      'npx --no-install react-scripts test --watchAll=false --runTestsByPath a.test.js',
    ],
    [
      { 'api/uv.lock': '', 'api/pytest.ini': '', 'api/test_a.py': pythonTest() },
      'api/test_a.py',
      '(cd ./api && uv run python -m pytest test_a.py)',
    ],
    [
      {
        'setup.py': '',
        'tests/runtests.py': 'import argparse, django\n',
        'tests/cart/__init__.py': '',
        'tests/cart/tests.py': pythonTest(),
      },
      'tests/cart/tests.py',
      'PYTHONPATH=.:$PYTHONPATH python tests/runtests.py cart.tests',
    ],
    [
      {
        'build.gradle.kts': 'plugins { id("com.android.application") }\n',
        'src/test/java/CartTest.kt': 'package shop\nclass CartTest {\n  @Test fun a() {}\n}\n',
      },
      'src/test/java/CartTest.kt',
      'gradle :testDebugUnitTest --tests shop.CartTest',
    ],
    [
      {
        ...crate,
        '.gitignore': '',
        'Cargo.lock': '[[package]]\nname = "price"\n[[package]]\nname = "price"\n',
        'cart/Cargo.toml': '[package]\nname = "cart"\n',
      },
      'price/src/lib.rs',
      'cargo test --manifest-path price/Cargo.toml',
    ],
  ])('case %#', async (files, path, command) => {
    const { data, warnings } = await testsFor(files, path)

    expect({ commands: data.commands, warnings }).toEqual({ commands: [command] })
  })

  test('is started with the config that takes the test, and with each where they are computed', async () => {
    const scripts = { test: 'jest', 'test:watch': 'jest --watch', 'test:e2e': 'jest --config e2e.js' }
    const commandsWith = async (usual, e2e) => {
      const configs = { 'jest.config.js': `module.exports = ${usual}\n`, 'e2e.js': `module.exports = ${e2e}\n` }
      return (await testsFor(js({ scripts }, configs), 'a.test.js')).data.commands
    }

    expect(await commandsWith("{ roots: ['src'] }", '{}')).toEqual([
      'npx --no-install jest --config e2e.js --runTestsByPath a.test.js',
    ])
    expect(await commandsWith('load()', 'load()')).toEqual([
      'npx --no-install jest --passWithNoTests --runTestsByPath a.test.js',
      'npx --no-install jest --config e2e.js --passWithNoTests --runTestsByPath a.test.js',
    ])
  })

  test('gets no list that is too long for Windows', async () => {
    const paths = Array.from(
      { length: 400 },
      (_, at) => `test/${at % 2 ? 'some' : 'other'}/${'long'.repeat(12)}${at}.test.js`,
    )
    const files = { 'package.json': { jest: {} }, ...Object.fromEntries(paths.map((path) => [path, spec()])) }
    const { commands } = (await testsFor(files, 'test/some')).data

    expect(Math.max(...commands.map(({ length }) => length))).toBeLessThan(8000)
    expect(commands.join(' ').match(/test\/some/g)).toHaveLength(200)
  })

  test('is Bun or Deno for their tests alone, as the scripts that name those start it', async () => {
    const scripts = {
      test: 'vitest',
      'test:bun': 'TZ=UTC bun test --preload ./setup.ts other/bun/*',
      'test:deno': 'deno test --allow-read -c a.json other/deno && deno test -c b.json other/deno',
    }
    const files = {
      'package.json': { scripts },
      'src/mocks.test.ts': `${spec('vitest')}Bun.env = Deno.env = {}\n`,
      'other/bun/a.test.ts': `${spec('vitest')}Bun.env.NAME = 'a'\n`,
      'other/deno/a.test.ts': DENO_TEST,
    }
    const { data } = await testsFor(files, ...Object.keys(files).slice(1))

    expect(data.commands.toSorted()).toEqual([
      'TZ=UTC bun test --preload ./setup.ts ./other/bun/a.test.ts',
      'deno test --allow-read -c a.json ./other/deno/a.test.ts && deno test -c b.json ./other/deno/a.test.ts',
      'npx --no-install vitest run src/mocks.test.ts',
    ])
  })

  test('is that of each test, in a repository of several languages', async () => {
    const files = { ...js({ jest: {} }), 'tests/test_a.py': pythonTest('import pytest'), 'spec/a_spec.lua': '\n' }
    const { data, warnings } = await testsFor(files, 'package.json')

    expect(data.commands.toSorted()).toEqual(['npx --no-install jest', 'python -m pytest'])
    expect(warnings).toEqual([expect.stringContaining('No command is known that runs spec/a_spec.lua')])
  })
})

describe('the config', () => {
  const INVOICE = 'packages/billing/src/invoice.ts'
  const commandsOf = async (commands, options) =>
    (
      await mapped()
        .configure({ commands })
        .tests({ paths: [INVOICE], ...options })
    ).data.commands

  test('goes by workspace, then domain, then fallback, and adds its rules', async () => {
    const commands = {
      runner: 'bun',
      testsByWorkspace: { 'billing-core': ['{runner} test {workspace} {domain} {path}'] },
      testsByDomain: { billing: ['never'], web: ['make {domain}'] },
      fallbackTest: 'all',
      verificationRules: [{ domains: ['web'], commands: ['audit'] }],
    }

    expect(await commandsOf(commands)).toEqual(['bun test billing-core billing packages/billing', 'make web', 'audit'])
    expect(await commandsOf({ ...commands, testsByDomain: {} })).toEqual([
      expect.stringContaining('bun test'),
      'all',
      'audit',
    ])
    expect(await commandsOf(commands, { paths: ['apps/storefront/README.md'] })).toEqual([])
  })

  test('has each domain of a widened workspace tested, and only the affected ones verified', async () => {
    const domains = ['a', 'b'].map((id) => ({ id, description: id, boundaries: [id], landmarks: [] }))
    const project = repository({
      'package.json': { name: 'shop' },
      'a/x.json': {},
      'b/y.js': '',
      [MAP_PATH]: { version: 1, domains, workspaces: [{ id: 'shop', path: '.', domain: 'a' }] },
    })
    project.configure({
      commands: {
        fallbackTest: 'test {domain}',
        verificationRules: [{ domains: ['a', 'b'], commands: ['check {domain}'] }],
      },
    })

    expect((await project.tests({ paths: ['a/x.json'] })).data.commands).toEqual(
      expect.arrayContaining(['test a', 'test b', 'check a']),
    )
    expect((await project.tests({ paths: ['a/x.json'] })).data.commands).not.toContain('check b')
  })

  test('gets no command with an empty list, which would run everything', async () => {
    expect(await commandsOf({ fallbackTest: 'run {tests}' })).toEqual(['run packages/billing/test/invoice.test.ts'])
  })

  test("warns where its fallback does not fit a test's language", async () => {
    const project = repository({ 'test_a.py': pythonTest() }).configure({ commands: { fallbackTest: 'npm test' } })

    expect((await project.tests({ paths: ['test_a.py'] })).warnings).toEqual([
      expect.stringContaining('test_a.py is left to'),
    ])
  })

  test('is given modules from the top of their package', async () => {
    const files = {
      'a.py': '',
      'tests/cart/__init__.py': '',
      'tests/cart/tests.py': pythonTest('import a'),
      'tests/test_b.py': pythonTest('import a'),
    }
    const project = repository(files).configure({ commands: { fallbackTest: 'run {testModules}' } })

    expect((await project.tests({ paths: ['a.py'] })).data.commands[0].split(' ').sort()).toEqual([
      'cart.tests',
      'run',
      'tests.test_b',
    ])
  })

  test('gets a list that is too long for a shell in parts', async () => {
    const paths = Array.from({ length: 600 }, (_, at) => `${'long'.repeat(50)}/${at}.test.js`)
    const project = repository(Object.fromEntries(paths.map((path) => [path, '\n'])))
    const { data } = await project.configure({ commands: { fallbackTest: 'printf "%s\\n" {tests}' } }).tests()
    const outputs = await Promise.all(data.commands.map((command) => project.shell(command)))

    expect(data.commands.length).toBeGreaterThan(1)
    expect(outputs.flatMap(({ stdout }) => stdout.trim().split('\n')).sort()).toEqual(paths.sort())
  })
})

test('--limit shortens only what is shown, and --top what runs', async () => {
  const project = repository(WORKSPACES)
  const [limited, top, summary] = await Promise.all(
    [{ limit: 1 }, { top: 1 }, { summary: true }].map((options) => project.tests({ paths: [PRICE], ...options })),
  )
  const commands = [`npx --no-install vitest run ${PRICE_TEST} ${CART_TEST}`]

  expect(limited).toMatchObject({ truncated: true, data: { tests: [{ path: PRICE_TEST }], omitted: 1, commands } })
  expect(summary.data).toMatchObject({ tests: [], selected: 2, commands })
  expect(top).toMatchObject({
    data: { incomplete: true, commands: [`npx --no-install vitest run ${PRICE_TEST}`] },
    warnings: [expect.stringContaining('incomplete')],
  })
})

test('--format paths prints every test and nothing else', async () => {
  const project = repository(WORKSPACES)
  const paths = (...args) => project.cli(['test', 'affected', '--format', 'paths', ...args])

  expect(await paths(PRICE, '--limit', '1')).toEqual({ code: 0, stdout: `${PRICE_TEST}\n${CART_TEST}\n`, stderr: '' })
  expect(await paths(PRICE, '--top', '1')).toMatchObject({
    stdout: `${PRICE_TEST}\n`,
    stderr: expect.stringContaining('incomplete'),
  })
  expect(await paths('README.md')).toEqual({ code: 0, stdout: '', stderr: '' })
})

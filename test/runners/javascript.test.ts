import { describe, expect, test } from 'vitest'
import { repository } from '../support/project.js'
import { lacks, runOf, withRunners } from '../support/runs.js'

const NODE_TEST = "const { test } = require('node:test')\n"
const VITEST = "import { test, expect, expectTypeOf } from 'vitest'\n"
const scripted = (script, more = {}) => ({ 'package.json': { name: 'shop', scripts: { test: script, ...more } } })
const FAILING = "it('fails', () => { throw new Error('wrong') })\n"
const PASSING = "it('works', () => {})\n"

describe.skipIf(lacks('jest', 'mocha', 'playwright', 'c8', 'cross-env'))('with the real runner', () => {
  test.each([
    ['mocha -u tdd', "suite('a', () => test('a', () => {}))"],
    ['mocha -t 20000', "it('a', function () { if (this.timeout() !== 20000) throw new Error() })"],
    ['mocha -n expose-gc "test/*.js"', "it('a', () => { gc() })"],
    ['node --expose-gc node_modules/.bin/jest', "it('a', () => { gc() })"],
    [
      'NODE_OPTIONS=--expose-gc jest -i',
      "it('a', () => { gc(); expect(process.env.NODE_OPTIONS).toBe('--expose-gc') })",
    ],
    ['vitest --globals --environment node', "it('a', () => { expect(process.env.NODE_OPTIONS).toBeUndefined() })"],
    [
      'cross-env MODE=a npm run unit -- --exit',
      "it('a', () => { if (process.env.MODE + process.env.MORE !== 'ab') throw new Error() })",
    ],
    ['cd test && mocha "*.test.js"', "it('a', () => { if (!process.cwd().endsWith('test')) throw new Error() })"],
    ['sh with-mode.sh mocha', "it('a', () => { if (process.env.MODE !== 'wrapped') throw new Error() })"],
    ['c8 --100 --all mocha', PASSING],
    ['jest --coverage --coverageThreshold \'{"global":{"lines":101}}\'', PASSING],
    ['mocha', "it('a', () => { if (process.env.npm_package_name !== 'shop') throw new Error() })"],
  ])('all of the script `%s` is kept, and only its list is narrowed', async (script, text) => {
    const project = withRunners({
      ...scripted(script, { unit: 'MORE=b mocha test' }),
      'with-mode.sh': 'MODE=wrapped exec "$@"\n',
      'test/a.test.js': `${text}\n`,
      'test/other.test.js': FAILING,
    })

    expect(await runOf(project, 'test/a.test.js')).toMatchObject({ code: 0, outcomes: { 'test/a.test.js': 'passed' } })
  })

  test.each(['jest', 'mocha', 'vitest run --globals'])(
    '%s tells what passed, failed and was skipped',
    async (script) => {
      const files = {
        'test/a.test.js': PASSING,
        'test/b.test.js': FAILING,
        'test/c.test.js': "it.skip('later', () => {})\n",
      }

      expect(await runOf(withRunners({ ...scripted(script), ...files }), ...Object.keys(files))).toMatchObject({
        code: 1,
        outcomes: { 'test/a.test.js': 'passed', 'test/b.test.js': 'failed', 'test/c.test.js': 'skipped' },
      })
    },
  )

  test.each([
    ['a stray .only', 'mocha', "it.only('alone', () => {})\n"],
    ['an early exit', 'mocha', PASSING, `${PASSING}it('leaves', () => process.exit(0))\n`],
    ['an early exit in Jest', 'jest -i', PASSING, `it('leaves', () => process.exit(0))\n`],
  ])('a test that %s hides is named', async (_, script, text, before = '') => {
    const project = withRunners({ ...scripted(script), 'test/a.test.js': text, 'test/b.test.js': before + FAILING })

    expect(await runOf(project, 'test')).toMatchObject({
      code: 1,
      error: { code: 'not_run', message: expect.stringContaining('test/b.test.js') },
      outcomes: { 'test/b.test.js': 'not_run' },
    })
  })

  test('a failure counts even where the script hides its code', async () => {
    const project = withRunners({ ...scripted('mocha | cat'), 'test/a.test.js': FAILING })

    expect(await runOf(project, 'test')).toMatchObject({ code: 1, outcomes: { 'test/a.test.js': 'failed' } })
  })

  test('a test that the narrow command passes over is left to the full one', async () => {
    // This config takes the test only where no list is given.
    const config =
      "export default { test: { globals: true, exclude: process.argv.join().includes('a.test') ? ['**'] : [] } }\n"
    const project = withRunners({ ...scripted('vitest'), 'vitest.config.mjs': config, 'a.test.js': FAILING })

    expect(await runOf(project, 'a.test.js')).toMatchObject({
      code: 1,
      commands: ['npx --no-install vitest run a.test.js', 'npx --no-install vitest run'],
      outcomes: { 'a.test.js': 'failed' },
    })
  })

  test('no full command runs the tests that the config rules out', async () => {
    const project = withRunners({
      ...scripted('jest'),
      'jest.config.js': "module.exports = { testPathIgnorePatterns: ['a'.concat('.test')] }\n",
      'repo-context.json': { schemaVersion: 1, tests: { ignore: ['db.test.js'] } },
      'a.test.js': PASSING,
      'db.test.js': FAILING,
    })
    const { error, commands } = await runOf(project, 'a.test.js')

    expect([error.code, commands.length]).toEqual(['not_run', 1])
  })

  test('the runner is found behind a script of the project, and behind a configured command', async () => {
    const files = {
      ...scripted('node tools/start.js'),
      'jest.config.js': 'module.exports = {}\n',
      'tools/start.js': "require('child_process').execSync('jest', { stdio: 'inherit' })\n",
      'a.test.js': PASSING,
    }
    const project = withRunners(files)
    expect(await runOf(project, 'a.test.js')).toMatchObject({
      commands: ['npm run test'],
      outcomes: { 'a.test.js': 'passed' },
    })

    project.configure({ commands: { fallbackTest: 'jest a.test' } }).commit('Add', { 'b.test.js': FAILING })
    expect(await runOf(project, 'b.test.js')).toMatchObject({ code: 1, outcomes: { 'b.test.js': 'failed' } })
  })

  test("Vitest checks types where the script says so, and keeps the config's reporters", async () => {
    const project = withRunners({
      ...scripted('vitest run --typecheck'),
      'vitest.config.mjs':
        "export default { test: { reporters: ['default', ['junit', { outputFile: 'coverage/all.xml' }]] } }\n",
      'tsconfig.json': {
        compilerOptions: {
          strict: true,
          module: 'esnext',
          moduleResolution: 'bundler',
          skipLibCheck: true,
          types: [],
          target: 'esnext',
        },
        include: ['src'],
      },
      'src/a.ts': "export const a: string = '1'\n",
      'src/a.test-d.ts': `${VITEST}import { a } from './a'\ntest('a', () => { expectTypeOf(a).toEqualTypeOf<number>() })\n`,
    })

    expect(await runOf(project, 'src/a.ts')).toMatchObject({ code: 1, outcomes: { 'src/a.test-d.ts': 'failed' } })
    expect(project.text('coverage/all.xml')).toContain('a.test-d.ts')
  })

  test('Playwright runs a spec that takes `test` from its fixtures, beside Vitest', async () => {
    const project = withRunners({
      'package.json': { type: 'module', scripts: { test: 'vitest run', 'test:e2e': 'playwright test' } },
      'vitest.config.js': "export default { test: { include: ['src/**/*.test.js'] } }\n",
      'playwright.config.js': "export default { testDir: 'e2e' }\n",
      'src/a.js': 'export const a = 2\n',
      'src/a.test.js': `${VITEST}import { a } from './a.js'\ntest('a', () => { expect(a).toBeTruthy() })\n`,
      'e2e/fixtures.js':
        "import { test as base } from '@playwright/test'\nexport const test = base.extend({})\nexport { expect } from '@playwright/test'\n",
      'e2e/a.spec.js':
        "import { test, expect } from './fixtures.js'\nimport { a } from '../src/a.js'\ntest('a', () => { expect(a).toBe(1) })\n",
      'e2e/b.spec.js': "import { test } from './fixtures.js'\ntest('b', () => {})\n",
    })

    expect((await runOf(project, 'src/a.js')).outcomes).toEqual({
      'src/a.test.js': 'passed',
      'e2e/a.spec.js': 'failed',
      'e2e/b.spec.js': 'passed',
    })
  })

  test('a script that compiles its tests is run whole, and each result counts for its source', async () => {
    const project = withRunners({
      ...scripted('tsc && mocha "dist/**/*.test.js"'),
      '.gitignore': 'node_modules\ndist\n',
      'tsconfig.json': {
        compilerOptions: { outDir: 'dist', rootDir: 'src', types: [], noCheck: true },
        exclude: ['src/lost.test.ts'],
      },
      'src/cart/a.test.ts': PASSING,
      'src/lost.test.ts': FAILING,
    })

    expect((await runOf(project, 'src')).outcomes).toEqual({
      'src/cart/a.test.ts': 'passed',
      'src/lost.test.ts': 'not_run',
    })
  })

  test('Vitest runs the tests inside a source file', async () => {
    const project = withRunners({
      ...scripted('MODE=a vitest'),
      'vitest.config.mjs': "export default { test: { includeSource: ['src/*.js'] } }\n",
      'src/a.js': "if (import.meta.vitest) import.meta.vitest.it('a', () => { throw new Error() })\n",
    })

    expect(await runOf(project, 'src/a.js')).toMatchObject({
      commands: [expect.stringContaining('MODE=a')],
      outcomes: { 'src/a.js': 'failed' },
    })
  })

  test('Mocha is given the files of its list that set the others up', async () => {
    const project = withRunners({
      ...scripted('mocha'),
      'test/_globals.js': 'global.check = () => {}\n',
      'test/a.js': "it('works', () => check())\n",
      'test/b.js': FAILING,
    })

    expect(await runOf(project, 'test/a.js')).toMatchObject({ code: 0, outcomes: { 'test/a.js': 'passed' } })
  })
})

test.skipIf(lacks('bun', 'deno'))('Bun and Deno report too', async () => {
  const project = repository({
    'bun/a.test.ts': "import { test } from 'bun:test'\ntest('a', () => {})\n",
    'deno/deno.json': { test: { exclude: ['b_test.ts'] } },
    'deno/a_test.ts': "Deno.test('a', () => {})\n",
    'deno/b_test.ts': "Deno.test('b', () => {})\n",
  })

  expect((await runOf(project, 'bun/a.test.ts', 'deno/a_test.ts', 'deno/b_test.ts')).outcomes).toEqual({
    'bun/a.test.ts': 'passed',
    'deno/a_test.ts': 'passed',
    'deno/b_test.ts': 'not_run',
  })
})

describe("with Node's own runner", () => {
  const shop = (files) => repository({ ...scripted('node --test', { work: 'node src/worker.js' }), ...files })
  const expecting = (module) =>
    `${NODE_TEST}test('a', () => { if (require('../src/${module}.js')() !== 'hello') throw new Error('wrong') })\n`

  test('an edit counts although git is told to overlook it', async () => {
    const project = shop({ 'src/greet.js': "module.exports = () => 'hello'\n", 'test/a.test.js': expecting('greet') })
    project.git('update-index', '--assume-unchanged', 'src/greet.js')
    project.write({ 'src/greet.js': "module.exports = () => 'bye'\n" })

    expect(await runOf(project)).toMatchObject({ code: 1, outcomes: { 'test/a.test.js': 'failed' } })
  })

  test('a change to prose that is read by a built path runs its reader', async () => {
    const project = shop({
      'content/greet.md': 'hello',
      'src/page.js':
        "module.exports = (name = 'greet') => require('fs').readFileSync(`${process.cwd()}/content/${name}.md`, 'utf8')\n",
      'test/a.test.js': expecting('page'),
    })

    expect(await runOf(project.write({ 'content/greet.md': 'bye' }))).toMatchObject({
      code: 1,
      outcomes: { 'test/a.test.js': 'failed' },
    })
  })

  test('a change to a program that the product starts runs the tests of that product', async () => {
    const project = shop({
      'src/worker.js': "process.stdout.write('hello')\n",
      'src/pool.js': "module.exports = () => require('child_process').execSync('npm run -s work').toString()\n",
      'test/worker.test.js': `${NODE_TEST}require('../src/worker.js')\n`,
      'test/a.test.js': expecting('pool'),
    })

    expect((await runOf(project.write({ 'src/worker.js': "process.stdout.write('bye')\n" }))).outcomes).toEqual({
      'test/a.test.js': 'failed',
      'test/worker.test.js': 'passed',
    })
  })

  test('a test of another language that nothing runs is an error, after the others have run', async () => {
    const project = shop({
      'rates.json': '1',
      'test/a.test.js': NODE_TEST,
      'test/rates_test.exs': 'test "all" do\nend\n',
    })

    expect(await runOf(project, 'rates.json')).toMatchObject({
      code: 1,
      error: { code: 'not_found', message: 'No command is known that runs test/rates_test.exs.' },
      outcomes: { 'test/a.test.js': 'passed', 'test/rates_test.exs': 'not_run' },
    })
  })

  test('a script that names a test of another language runs it, and the receipt says that no report was read', async () => {
    const project = repository({ ...scripted('sh test/cli_test.sh'), 'test/cli_test.sh': 'echo checked\n' })

    expect(await runOf(project, 'test')).toMatchObject({
      code: 0,
      outcomes: { 'test/cli_test.sh': 'unconfirmed' },
      printed: expect.stringContaining('checked'),
      warnings: [expect.stringContaining('No report could be read for test/cli_test.sh')],
    })
  })
})

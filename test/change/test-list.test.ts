import { expect, test } from 'vitest'
import { pythonTest, selected, spec, testsFor } from '../support/change.js'

const each = (text, ...paths) => Object.fromEntries(paths.map((path) => [path, text]))
const script = (text) => ({ 'package.json': { scripts: { test: text } } })
const C_PROGRAM = 'int main() {\n  assert(sum(1, 1) == 2);\n}\n'

/** Each row has the files that are tests, and the others. */
test.each([
  [
    "Jest's default names",
    {
      ...each(spec(), 'src/a.test.js', 'src/spec.js'),
      ...each("require('../cases')()\n", 'src/__tests__/deep/gen.js', 'src/__tests__/dataTypes.js'),
    },
    { ...script('jest'), 'src/cases.js': "module.exports = () => test('a', () => {})\n" },
  ],
  [
    "Jest's config",
    each('check()\n', 'lib/a.check.js'),
    {
      ...each(spec(), 'lib/a.test.js', 'lib/slow/b.check.js', 'other/c.check.js'),
      'package.json': {
        jest: { roots: ['<rootDir>/lib'], testRegex: '\\.check\\.js$', testPathIgnorePatterns: ['<rootDir>/lib/slow'] },
      },
    },
  ],
  [
    "Vitest's config",
    each('check()\n', 'checks/a.ts', 'unit/b.test.ts'),
    {
      ...each(spec('vitest'), 'checks/old/c.ts', 'src/d.test.ts', 'unit/e.test-d.ts'),
      'vitest.config.ts': `import { configDefaults, defineConfig } from 'vitest/config'
const exclude = [...configDefaults.exclude, 'checks/old']
export default defineConfig({ test: { projects: [{ test: { include: ['checks/**'], exclude } }, { test: { dir: 'unit' } }] } } satisfies object)`,
    },
  ],
  [
    'a config that is computed, which rules nothing out',
    each(spec('vitest'), 'a.test.ts', 'src/b.test.ts'),
    {
      'vitest.config.ts':
        "const config = { test: { include: ['src/**'] } }\nconfig.test.include.push(more)\nexport default config\n",
    },
  ],
  [
    'a file that the config of one runner leaves to another',
    { 'src/a.test.js': spec(), 'e2e/b.test.js': spec('node:test'), 'c.cy.js': spec() },
    { 'package.json': { jest: { roots: ['src'] } } },
  ],
  [
    "Mocha's config",
    { 'checks/a.js': 'run_spec(__dirname)\n', 'checks/deep/b.js': 'run_spec(__dirname)\n' },
    {
      ...each(spec(), 'checks/old/d.js'),
      '.mocharc.yml': 'spec: checks\nrecursive: true\nignore: checks/old/*\n',
    },
  ],
  [
    'a driver that loads the others',
    { 'test/all.js': "glob('*/index.js').forEach((file) => require(file))\n", 'test/css/index.js': spec() },
    {
      ...script('mocha --opts all.opts'),
      'all.opts': '--timeout 10\ntest/all.js\n',
      'test/values.js': 'module.exports = 1\n',
    },
  ],
  [
    'specs that only call a global helper',
    each('run_spec(__dirname)\n', 'tests/arrays/format.js', 'tests/jsfmt.spec.js'),
    { 'tests/setup.js': 'install()\n', 'tests/values.js': 'module.exports = [1]\n', 'tests/helpers/a.js': 'go()\n' },
  ],
  [
    "pytest's config",
    each(pythonTest(), 'tests/check_a.py', 'more/check_b.py'),
    {
      ...each(
        pythonTest(),
        'tests/test_a.py',
        'tools/check_c.py',
        'tests/old/check_d.py',
        'tests/slow/check_e.py',
        'tests/check_f.py',
      ),
      'pytest.ini':
        '[pytest]\npython_files = check_*.py\ntestpaths = tests\nnorecursedirs = old\naddopts = --ignore=tests/slow\n',
      'tests/conftest.py': 'collect_ignore = ["check_f.py"]\n',
      '.github/workflows/ci.yml': 'run: pytest more\n',
    },
  ],
  [
    "a project's own runner script",
    { 'tests/cart/tests.py': pythonTest('from .test_base import Base') },
    {
      'tests/runtests.py': 'import django\nSKIPPED_FOLDERS = ["samples"]\n',
      ...each('', 'tests/cart/__init__.py', 'tests/samples/__init__.py'),
      ...each(pythonTest(), 'tests/samples/tests.py', 'tests/cart/data/test_a.py'),
      'tests/cart/test_base.py': 'class Base(TestCase):\n    pass\n',
    },
  ],
  [
    "Go's rules",
    { 'a_test.go': 'package a\n' },
    {
      'go.mod': 'module a\n',
      '_old/b_test.go': 'package b\n',
      'c_test.go': '//go:build ignore\n\npackage a\n',
      'test_help.go': 'package a\n',
    },
  ],
  [
    'programs and scripts under any name',
    {
      'tests/sums.c': C_PROGRAM,
      'tests/unit-json.cpp': 'TEST_CASE("json") {}\n',
      'tests/roundtrip.sh': '#!/bin/sh\n./app | diff - want\n',
      'tests/unit/expire.tcl': 'test {keys expire} {}\n',
      'test/shop/cart.clj': '(deftest sums)\n',
      'tests/smoke': '#!/bin/sh\n./app || exit 1\n',
    },
    {
      'tests/test_helper.c': 'int help() { assert(1); }\n',
      'tests/common.sh': '#!/bin/sh\nfail() { exit 1; }\n',
      'tests/update.sh': '#!/bin/sh\ndiff a b\n',
      'tests/data/input.c': C_PROGRAM,
      'tests/Main.hs': 'main = hspec $ do\n  describe "Cart" Cart.spec\n',
    },
  ],
  [
    'a runner, beside which a program is a test only if a script runs it',
    { 'test/a.test.js': spec(), 'test-esm.mjs': 'check()\n' },
    {
      'package.json': { scripts: { test: 'jest && node test-esm.mjs' } },
      'test/bench/sum.js': 'measure()\n',
      'scripts/test-all.sh': '#!/bin/sh\nnpm test || exit 1\n',
    },
  ],
  [
    'a config whose other parts are set later',
    each('check()\n', 'test/a-check.js'),
    {
      'jest.config.js':
        "const config = { testMatch: ['**/*-check.js'] }\nif (ci) config.reporters = []\nmodule.exports = config\n",
      'b.test.js': spec(),
    },
  ],
  [
    'a folder of scripts that only print',
    each('print(1)\n', 'tests/basics/add.py', 'tests/basics/list.py', 'tests/float/round.py'),
    { 'tests/run-tests.py': 'import subprocess\n' },
  ],
  [
    'classes that have or inherit cases',
    {
      'test/p/Sums.java': 'package p;\npublic class Sums extends TestCase {\n  public void testIt() {}\n}\n',
      'test/p/InMemory.java': 'package p;\npublic class InMemory extends StoreTest {}\n',
    },
    {
      'test/p/StoreTest.java': 'package p;\npublic abstract class StoreTest {\n  @Test void gets() {}\n}\n',
      'test/p/ShopTestCase.java': 'package p;\npublic class ShopTestCase extends TestCase {}\n',
    },
  ],
])('a test is known by %s', async (_, tests, others) => {
  expect(selected(await testsFor({ ...tests, ...others }, '.'))).toEqual(Object.keys(tests).sort())
})

test.each([
  [
    'lib/shop/test_fixtures.rb',
    'module TestFixtures\n  def test_order\n  end\nend\n',
    { 'test/rows_test.rb': 'class RowsTest\n  def test_rows\n  end\nend\n' },
  ],
  [
    'src/main/java/p/ApiSpec.java',
    'package p;\npublic class ApiSpec {}\n',
    {
      'src/main/java/p/Api.java': 'package p;\npublic class Api { ApiSpec spec; }\n',
      'src/test/java/p/ServerTest.java': 'package p;\nclass ServerTest { @Test void a() { new Api(); } }\n',
    },
  ],
  ['src/test_hooks.c', 'int hooks() { return 1; }\n', { 'tests/sums.c': C_PROGRAM }],
])('%s is library code, and selects the tests of its users', async (path, text, others) => {
  const tests = Object.keys(others).filter((other) => /^tests?\/|\/test\//.test(other))

  expect(selected(await testsFor({ [path]: text, ...others }, path))).toEqual(tests)
})

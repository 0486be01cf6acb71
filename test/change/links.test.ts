import { describe, expect, test } from 'vitest'
import { linkedTo, pythonTest, reasonOf, script, selected, spec, testsFor } from '../support/change.js'
import { repository } from '../support/project.js'

describe('JavaScript', () => {
  const base = {
    'package.json': { name: 'shop' },
    'src/shop/price.ts': script('price'),
    'own.test.ts': spec('./src/shop/price'),
    'src/other.ts': script('other'),
    'other.test.ts': spec('./src/other'),
  }
  const user = (text) => ({ 'user.test.ts': `${text}\n${spec()}` })

  test.each([
    ['require', user("const { price } = require('./src/shop/price')")],
    ['a dynamic import', user("await import(\n  './src/shop/price.js'\n)")],
    ['a re-export', { ...user("import './all'"), 'all.ts': "export { price as cost } from './src/shop/price'\n" }],
    ['a name with a space', { ...user("import './a b'"), 'a b.ts': script('a', './src/shop/price') }],
    ['a mock', user("vi.importActual('./src/shop/price')")],
    ['a worker', user("new Worker(new URL('./src/shop/price.ts', import.meta.url))")],
    ['a path in parts', user("fork(join(__dirname, 'src', 'shop', 'price.ts'))")],
    ['a name that is completed at run time', user('await import(`./src/shop/${name}.ts`)')],
    ['a glob', user("import.meta.glob('./src/shop/*.ts')")],
    ['a folder that is listed', user("readdirSync('src/shop')")],
    ['a computed name', user('require(name)')],
    ['an alias of a bundler', user("import '@/shop/price'")],
    ['a search path of the runner', user("import 'src/shop/price'")],
    [
      'an alias with another name',
      {
        ...user("import '@core'"),
        'vitest.config.ts': "export default { resolve: { alias: { '@core': './src/shop/price.ts' } } }\n",
      },
    ],
    [
      'a module name mapper',
      {
        ...user("import 'api/price'"),
        'package.json': { jest: { moduleNameMapper: { '^api/(.*)$': '<rootDir>/src/shop/$1' } } },
      },
    ],
    [
      'an alias that is computed',
      { ...user("import '@core'"), 'vite.config.ts': "export default { resolve: { alias: { '@core': core } } }\n" },
    ],
    ['a build', user("import './dist/bundle.js'")],
    ['a process', user("import { spawn } from 'node:child_process'")],
    ['a browser', user("import '@playwright/test'")],
    ['a page', { ...user("load('./page.html')"), 'page.html': '<script src="./src/shop/price.ts"></script>\n' }],
    [
      'tsconfig paths',
      {
        ...user("import 'money'"),
        'tsconfig.json': { compilerOptions: { paths: { money: ['./src/shop/price.ts'] } } },
      },
    ],
    [
      'any condition of exports',
      {
        ...user("import 'shop'"),
        'package.json': { name: 'shop', exports: { browser: './src/shop/price.ts', default: './src/other.ts' } },
      },
    ],
    [
      'a manifest behind an alias to declarations',
      {
        ...user("import 'shop'"),
        'package.json': { name: 'shop', exports: './src/shop/price.ts' },
        'tsconfig.json': { compilerOptions: { paths: { shop: ['./types.d.ts'] } } },
        'types.d.ts': '\n',
      },
    ],
  ])('a test is selected through %s', async (_, files) => {
    expect(await linkedTo({ ...base, ...files }, 'src/shop/price.ts')).toEqual(['own.test.ts', 'user.test.ts'])
  })

  test.each([
    ['starting git', user("import { spawn } from 'node:child_process'\nspawn('git', ['init'])")],
    ['a comment', user("// see './src/shop/price.ts'")],
    ['a package of the same name', { ...user("import 'price'"), 'package.json': { dependencies: { price: '1' } } }],
    [
      'what a config leaves out of coverage',
      {
        ...user(''),
        'vitest.config.ts': "export default { test: { coverage: { exclude: ['src/shop/price.ts'] } } }\n",
      },
    ],
    [
      'the aliases that a config imports',
      {
        ...user(''),
        'vitest.config.ts': "import './scripts/aliases.js'\n",
        'scripts/aliases.js': 'at(`../src/${name}`)\n',
      },
    ],
  ])('%s selects nothing', async (_, files) => {
    expect(await linkedTo({ ...base, ...files }, 'src/shop/price.ts')).toEqual(['own.test.ts'])
  })

  test.each([
    ['vitest.config.ts', "export default { test: { setupFiles: [\n'src/boot.ts',\n] } }\n"],
    ['package.json', { jest: { setupFiles: ['<rootDir>/src/boot.ts'] } }],
    ['package.json', { scripts: { test: 'node --import ./src/boot.ts --test' } }],
    ['.mocharc.yml', 'require:\n  - src/boot.ts\n'],
  ])('what %s loads first bears on every test', async (config, content) => {
    const files = { ...base, [config]: content, 'src/boot.ts': script('boot', './shop/price') }

    expect(reasonOf(await testsFor(files, 'src/shop/price.ts'), 'other.test.ts')).toContain('src/boot.ts')
  })

  test.each([
    ['test/hooks.js', "require('../src/shop/price')\nbefore(() => {})\n"],
    ['__mocks__/axios.js', "require('../src/shop/price')\n"],
  ])('%s is loaded without being named', async (path, text) => {
    const files = { ...base, [path]: text, 'test/a.js': spec() }

    expect(reasonOf(await testsFor(files, 'src/shop/price.ts'), 'test/a.js')).toContain(`set up by ${path}`)
  })

  test('a snapshot and a manual mock belong to their own tests', async () => {
    const files = { ...base, '__snapshots__/own.test.ts.snap': '\n', 'src/shop/__mocks__/price.ts': script('price') }

    expect(await linkedTo(files, '__snapshots__/own.test.ts.snap')).toEqual(['own.test.ts'])
    expect(reasonOf(await testsFor(files, 'src/shop/__mocks__/price.ts'), 'own.test.ts')).toContain(
      'imports src/shop/price.ts',
    )
  })

  test('helpers and sample projects are no tests, and a suite that another file gathers is one', async () => {
    const files = {
      'test/all.js': "require('./cart')\n",
      'test/cart.js': "require('./helper')\ndescribe('cart', () => {})\n",
      'test/helper.js': "export function shared() {\n  it('works', () => {})\n}\n",
      'test/fixtures/app/a.test.js': spec(),
      'src/snapshots/take.test.js': spec(),
    }

    expect(selected(await testsFor(files, '.'))).toEqual(['src/snapshots/take.test.js', 'test/cart.js'])
  })
})

describe('Python', () => {
  const base = {
    'pyproject.toml': '[project]\nname = "shop"\n',
    'src/shop/__init__.py': '',
    'src/shop/pay/__init__.py': '',
    'src/shop/pay/card.py': 'def charge():\n    pass\n',
    'src/shop/other.py': '',
    'tests/test_own.py': pythonTest('from shop.pay.card import charge'),
    'tests/test_other.py': pythonTest('import shop.other'),
  }
  const user = (...statements) => ({ 'tests/more/test_user.py': pythonTest(...statements) })

  test.each([
    ['a relative import', { ...user('import shop.web'), 'src/shop/web.py': 'from .pay import card\n' }],
    ['conftest.py', { ...user(), 'tests/more/conftest.py': 'import shop.pay.card\n' }],
    ['a quoted module', user('import_module("shop.pay.card")')],
    [
      'a quoted word',
      {
        ...user('from importlib import import_module', 'import_module("extra")'),
        'extra.py': 'import shop.pay.card\n',
      },
    ],
    ['a patched attribute', user('patch("shop.pay.card.charge")')],
    ['a quoted package', user('APPS = ["shop.pay"]')],
    ['a name that is completed at run time', user('load(f"shop.pay.{name}")')],
    [
      'a loader',
      { ...user('import shop.web'), 'src/shop/web.py': 'import importlib\nimportlib.import_module(name)\n' },
    ],
    ['a star', user('from shop.pay import *')],
    ['a subprocess', user('import subprocess')],
    [
      'the package above',
      {
        ...user('import shop.pay.cash'),
        'src/shop/pay/cash.py': '',
        'src/shop/pay/__init__.py': 'from .card import *\n',
      },
    ],
    ['a changed search path', { ...user('import extra'), 'tools/extra.py': 'import shop.pay.card\n' }],
  ])('a test is selected through %s', async (_, files) => {
    expect(await linkedTo({ ...base, ...files }, 'src/shop/pay/card.py')).toEqual([
      'tests/more/test_user.py',
      'tests/test_own.py',
    ])
  })

  test.each([
    ['pytest.ini', '[pytest]\nDJANGO_SETTINGS_MODULE = shop.pay.card\n'],
    ['manage.py', "os.environ.setdefault('DJANGO_SETTINGS_MODULE', 'shop.pay.card')\n"],
  ])('the settings that %s loads bear on every test', async (config, text) => {
    const files = { ...base, [config]: text }

    expect(await linkedTo(files, 'src/shop/pay/card.py')).toEqual(['tests/test_other.py', 'tests/test_own.py'])
  })
})

test.each([
  ['tests/resources/users/test_get.py', pythonTest(), {}],
  ['app/vendor/tests.py', pythonTest(), {}],
  ['checks/check_a.py', pythonTest(), { 'pytest.ini': '[pytest]\npython_files =\n  check_*.py\n' }],
  ['shop/sum.py', '"""\n>>> 1\n1\n"""\n', { 'pytest.ini': '[pytest]\naddopts = --doctest-modules\n' }],
  ['src/test/java/shop/fixtures/vendor/UserTest.java', 'package shop.fixtures.vendor;\n', {}],
  ['src/__tests__/table.js', 'sharedCases()\n', { 'src/__tests__/setup.js': '\n' }],
  ['tests/run/test.ts', 'runSamples()\n', { 'tests/run/samples/a/_config.js': "import '../../test'\n" }],
  ['src/sum.ts', 'if (import.meta.vitest) {}\n', {}],
])('%s is a test', async (path, text, others) => {
  expect(selected(await testsFor({ [path]: text, ...others }, '.'))).toEqual([path])
})

test('Go: the packages that import one, but not those that only its tests import', async () => {
  const file = (name, ...imports) =>
    `package ${name}\n${imports.map((path) => `import "example.com/shop/${path}"\n`).join('')}`
  const files = {
    'go.mod': 'module example.com/shop\n',
    'db/db.go': file('db'),
    'db/db_test.go': file('db', 'fake'),
    'fake/fake.go': file('fake'),
    'web/web.go': file('web', 'db'),
    'web/page_test.go': file('web'),
    'mail/mail_test.go': file('mail'),
  }

  expect(await linkedTo(files, 'db/db.go')).toEqual(['db/db_test.go', 'web/page_test.go'])
  expect(await linkedTo(files, 'fake/fake.go')).toEqual(['db/db_test.go'])
})

test('Rust: the tests in and around a crate, those of its dependents, and those that call it from Python', async () => {
  const unit = '#[test]\nfn works() {}\n'
  const files = {
    'Cargo.toml': '[workspace]\nmembers = ["api", "store", "mail"]\n',
    'store/Cargo.toml': '[package]\nname = "store"\n',
    'store/src/lib.rs': '#[path = "elsewhere.rs"]\nmod rows;\n',
    'store/src/elsewhere.rs': 'pub fn row() {}\n',
    'store/tests/whole.rs': unit,
    'api/Cargo.toml': '[package]\nname = "api"\n[dependencies]\nstore = { path = "../store" }\n',
    'api/src/lib.rs': `use pyo3::prelude::*;\nfn get() { store::rows::row() }\n${unit}`,
    'mail/Cargo.toml': '[package]\nname = "mail"\n',
    'mail/src/lib.rs': unit,
    'tests/test_api.py': pythonTest(),
  }

  expect(await linkedTo(files, 'store/src/elsewhere.rs')).toEqual([
    'api/src/lib.rs',
    'store/tests/whole.rs',
    'tests/test_api.py',
  ])
  expect((await repository(files).write({ 'store/src/lib.rs': unit }).impact()).data.affected[1]).toMatchObject({
    workspace: 'api',
    reason: 'depends on store',
  })
  expect(await linkedTo(files, 'store/tests/whole.rs')).toEqual(['store/tests/whole.rs'])
})

describe('Java', () => {
  const at = (set, name) => `src/${set}/java/shop/${name}.java`
  const type = (name, body = '', imports = '') =>
    `package ${['shop', ...name.split('/').slice(0, -1)].join('.')};\n${imports}\nclass ${name.split('/').at(-1)} {\n  ${body}\n}\n`
  const base = {
    'pom.xml': '<project><artifactId>shop</artifactId></project>',
    [at('main', 'Price')]: type('Price'),
    [at('test', 'OwnTest')]: type('OwnTest', 'Price price;'),
    [at('test', 'OtherTest')]: type('OtherTest'),
  }
  const user = (...parts) => ({ [at('test', 'web/UserTest')]: type('web/UserTest', ...parts) })

  test.each([
    [
      'a class of the same package',
      { ...user('', 'import shop.Cart;'), [at('main', 'Cart')]: type('Cart', 'Price price;') },
    ],
    ['a full name', user('shop.Price price;')],
    ['a quoted name', user('Object type = Class.forName("shop.Price");')],
    ['a container', user('', 'import org.springframework.boot.test.context.SpringBootTest;')],
  ])('a test is selected through %s', async (_, files) => {
    expect(await linkedTo({ ...base, ...files }, at('main', 'Price'))).toEqual([
      at('test', 'OwnTest'),
      at('test', 'web/UserTest'),
    ])
  })

  test('any test may load a service', async () => {
    const files = { ...base, 'src/main/resources/META-INF/services/shop.Rule': 'shop.Price\n' }

    expect(reasonOf(await testsFor(files, at('main', 'Price')), at('test', 'OtherTest'))).toContain('META-INF/services')
  })
})

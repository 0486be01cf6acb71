import { describe, expect, test } from 'vitest'
import { selected } from '../support/change.js'
import { repository } from '../support/project.js'

/** The receipt for an edit that replaces one piece of a file. */
function afterEdit(files, path, from, to) {
  const project = repository(files)
  expect(project.text(path)).toContain(from)
  return project.write({ [path]: project.text(path).replace(from, to) }).tests()
}

describe('TypeScript', () => {
  const using = (statement, call) => `${statement}\ntest('works', () => ${call})\n`
  const SHOP = {
    'package.json': { name: 'shop', devDependencies: { vitest: '4' } },
    'src/index.ts': "export * from './price'\nexport { ship as send } from './ship'\n",
    'src/price.ts':
      "const RATE = 2\n// Rounds down.\nfunction round(n: number) {\n  return n | 0\n}\nexport function price(n: number) {\n  return round(n * RATE)\n}\nexport function label() {\n  return 'a b'\n}\nexport function unused() {\n  return 0\n}\n",
    'src/ship.ts':
      "import { label } from './price'\nexport function ship() {\n  return label()\n}\nexport const WEIGHT = 1\n",
    'test/a.test.ts': using("import { price } from '../src'", 'price(1)'),
    'test/b.test.ts': using("import { send } from '../src'", 'send()'),
    'test/c.test.ts': using("import * as shop from '../src'", 'shop.label()'),
    'test/d.test.ts': using("import { WEIGHT } from '../src/ship'", 'WEIGHT'),
  }
  const tests = (letters) => [...letters].map((letter) => `test/${letter}.test.ts`)

  test.each([
    ['a body, through a barrel', 'n * RATE', 'n + RATE', 'a'],
    ['a private helper', 'n | 0', 'n | 1', 'a'],
    ['a constant', 'RATE = 2', 'RATE = 3', 'a'],
    ['a signature', 'price(n: number)', 'price(m: number, n: number)', 'a'],
    ['the spaces in a string, through a caller, a rename and a namespace', "'a b'", "'a  b'", 'bc'],
    ['a statement that runs on import', 'const RATE', 'console.log(1)\nconst RATE', 'abcd'],
    ['a name that another file takes', 'function label', 'function title', 'abcd'],
    ['text that does not parse', 'n | 0', 'n | (', 'abcd'],
    ['a pattern that does not compile', 'n | 0', '/a{2,1}/', 'abcd'],
    ['an await outside of async', 'n | 0', 'await n', 'abcd'],
    ['a name that is declared twice', 'return n | 0', 'const n = 0', 'abcd'],
    ['a directive', '// Rounds down.', '/** @jsx h */', 'abcd'],
  ])('follows %s', async (_, from, to, letters) => {
    expect(selected(await afterEdit(SHOP, 'src/price.ts', from, to))).toEqual(tests(letters))
  })

  test.each([
    ['a comment', 'Rounds down', 'Drops the fraction'],
    ['the layout', 'return round(n * RATE)', 'return round(\n    n * RATE,\n  );'],
    ['the ends of the lines', /\n/g, '\r\n'],
  ])('selects nothing for %s', async (_, from, to) => {
    const project = repository(SHOP).write({ 'src/price.ts': SHOP['src/price.ts'].replace(from, to) })

    expect((await project.tests()).data).toMatchObject({ scope: 'none', commands: [] })
  })

  test('says why, and on what evidence', async () => {
    expect(await afterEdit(SHOP, 'src/price.ts', 'down', 'up')).toMatchObject({
      data: { passedOver: [{ path: 'src/price.ts', reason: 'comments' }] },
      evidence: expect.arrayContaining(['symbols']),
    })
  })

  test('keeps one test that loads a file whose edit no test uses', async () => {
    expect(selected(await afterEdit(SHOP, 'src/price.ts', 'return 0', 'return 1'))).toHaveLength(1)
  })

  test('counts a function that another file calls on import for all that load that file', async () => {
    const files = { ...SHOP, 'src/ship.ts': `import { price } from './price'\n${SHOP['src/ship.ts']}price(0)\n` }

    expect(selected(await afterEdit(files, 'src/price.ts', 'n | 0', 'n | 1'))).toEqual(tests('abcd'))
  })

  test('counts all of a module that is used by a computed name', async () => {
    const files = { ...SHOP, 'test/c.test.ts': using("import * as shop from '../src'", 'shop[process.env.NAME]()') }

    expect(selected(await afterEdit(files, 'src/price.ts', 'n | 0', 'n | 1'))).toEqual(tests('ac'))
  })

  test('gives a comment to a test that reads the text', async () => {
    const reader = using("import { readFileSync } from 'node:fs'", "readFileSync('src/price.ts')")
    const receipt = await afterEdit({ ...SHOP, 'test/e.test.ts': reader }, 'src/price.ts', 'down', 'up')

    expect(selected(receipt)).toEqual(tests('e'))
  })

  test('judges a commit by its edit, and a path by the whole file', async () => {
    const project = repository(SHOP)
    const commit = project.commit('Round', { 'src/price.ts': SHOP['src/price.ts'].replace('| 0', '| 1') })

    expect(selected(await project.tests({ commit }))).toEqual(tests('a'))
    expect(selected(await project.tests({ paths: ['src/price.ts'] }))).toEqual(tests('abcd'))
  })

  test('takes no import from a message with escaped backticks', async () => {
    const project = repository({
      ...SHOP,
      'src/hint.ts': "export const hint = `Write \\`import { ship } from './ship'\\` first.`\n",
      'test/e.test.ts': using("import { hint } from '../src/hint'", 'hint'),
    })

    expect((await project.inspect('src/hint.ts')).data.imports).toEqual([])
  })
})

describe('Python', () => {
  const using = (statement, call) => `${statement}\n\ndef test_it():\n    ${call}\n`
  const SHOP = {
    'pytest.ini': '[pytest]\n',
    'shop/__init__.py': 'from .money import price, Label\n',
    'shop/money.py':
      'RATE = 2\n\ndef price(n):\n    """Gives the price."""\n    if n:\n        n += 1\n    return n * RATE  # net\n\nclass Label:\n    def text(self):\n        return "a"\n',
    'shop/gift.py': 'from shop import Label\n\nclass Gift(Label):\n    pass\n',
    'tests/test_a.py': using('from shop import price', 'price(1)'),
    'tests/test_b.py': using('from shop.gift import Gift', 'Gift().text()'),
    'tests/test_c.py': using('import shop', 'shop.Label()'),
  }
  const tests = (letters) => [...letters].map((letter) => `tests/test_${letter}.py`)

  test.each([
    ['a constant', 'RATE = 2', 'RATE = 3', 'a'],
    ['an indent that changes the meaning', '    return n * RATE', '        return n * RATE', 'a'],
    ['a method, through a subclass', '"a"', '"b"', 'bc'],
    ['a call on import', 'RATE = 2', 'RATE = 2\nprint(RATE)', 'abc'],
    ['parameters that are out of order', 'price(n)', 'price(m=1, n)', 'abc'],
    ['a parameter that is repeated', 'price(n)', 'price(n, n)', 'abc'],
    ['arguments that are out of order', 'n += 1', 'print(end=1, n)', 'abc'],
    ['parameters after a star', 'price(n)', 'price(m=1, *, n)', 'a'],
    ['an await outside of async', 'n += 1', 'await n', 'abc'],
    ['a comment', '# net', '# gross', ''],
    ['a docstring that nothing reads', 'Gives', 'Works out', ''],
  ])('follows %s', async (_, from, to, letters) => {
    expect(selected(await afterEdit(SHOP, 'shop/money.py', from, to))).toEqual(tests(letters))
  })

  test('gives a docstring to its doctest, and to a test that reads it', async () => {
    const files = {
      ...SHOP,
      'pytest.ini': '[pytest]\naddopts = --doctest-modules\n',
      'shop/money.py': SHOP['shop/money.py'].replace('price."""', 'price.\n\n    >>> price(1)\n    4\n    """'),
      'tests/test_a.py': using('from shop import price', 'assert price.__doc__'),
    }

    expect(selected(await afterEdit(files, 'shop/money.py', '    4', '    5'))).toEqual([
      'shop/money.py',
      ...tests('a'),
    ])
  })

  test('follows a fixture of conftest.py to the tests below it', async () => {
    const conftest =
      'import pytest\nfrom shop import price\n\n@pytest.fixture(autouse=True)\ndef paid():\n    price(1)\n'
    const receipt = await afterEdit({ ...SHOP, 'tests/conftest.py': conftest }, 'shop/money.py', '+= 1', '+= 2')

    expect(selected(receipt)).toEqual(tests('abc'))
  })
})

describe('Go', () => {
  const using = (name, call, header = 'package shop\n') =>
    `${header}\nimport "testing"\n\nfunc Test${name}(t *testing.T) { ${call} }\n`
  const SHOP = {
    'go.mod': 'module example.com/shop\n\ngo 1.18\n',
    'shop.go':
      'package shop\n\n// Price is net.\nfunc Price() int { return 1 }\n\nfunc Label() string { return "a" }\n\nfunc setUp() int { return 7 }\n\nfunc init() { setUp() }\n',
    'a_test.go': using('A', 'Price()'),
    'b_test.go': using('B', 'Label()'),
    'cart/c_test.go': using('C', 'shop.Price()', 'package cart\n\nimport "example.com/shop"'),
  }

  test.each([
    ['a body', 'return 1', 'return 2', ['a_test.go', 'cart/c_test.go']],
    ['what init calls', 'return 7', 'return 8', ['a_test.go', 'b_test.go', 'cart/c_test.go']],
    [
      'a build constraint',
      'package shop',
      '//go:build never\n\npackage shop',
      ['a_test.go', 'b_test.go', 'cart/c_test.go'],
    ],
    ['a comment', 'net', 'gross', []],
  ])('follows %s', async (_, from, to, tests) => {
    expect(selected(await afterEdit(SHOP, 'shop.go', from, to))).toEqual(tests)
  })

  test('runs a part of a package by the names of its functions', async () => {
    expect((await afterEdit(SHOP, 'shop.go', '"a"', '"b"')).data.commands).toEqual(["go test . '-run=^(TestB)$'"])
  })
})

describe('Rust and Java', () => {
  const CRATE = {
    'Cargo.toml': '[package]\nname = "shop"\nversion = "0.1.0"\n',
    'src/lib.rs': '/// ```\n/// assert_eq!(shop::price(), 1);\n/// ```\npub fn price() -> u8 {\n    1 // net\n}\n',
    'tests/a.rs': '#[test]\nfn it() { shop::price(); }\n',
  }
  const PRICE = 'src/main/java/shop/Price.java'
  const PROJECT = {
    'pom.xml': '<project><artifactId>shop</artifactId></project>\n',
    [PRICE]: 'package shop;\n/** Net. */\nclass Price { int get() { return 1; } }\n',
    'src/test/java/shop/PriceTest.java': 'package shop;\nclass PriceTest { @Test void it() { new Price(); } }\n',
  }

  test.each([
    [CRATE, 'src/lib.rs', 'net', 'gross', []],
    [CRATE, 'src/lib.rs', '(), 1)', '(), 2)', ['src/lib.rs']],
    [CRATE, 'src/lib.rs', '1 //', '2 //', ['src/lib.rs', 'tests/a.rs']],
    [PROJECT, PRICE, 'Net', 'Gross', []],
    [PROJECT, PRICE, '1', '2', ['src/test/java/shop/PriceTest.java']],
  ])('tell comments from examples and from code: %#', async (files, path, from, to, tests) => {
    expect(selected(await afterEdit(files, path, from, to))).toEqual(tests)
  })
})

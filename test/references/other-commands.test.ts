import { describe, expect, test } from 'vitest'
import { numberedLines, repository } from '../support/project.js'
import { itemOf, pathsOf, shownOf } from '../support/receipts.js'
import { listed } from './marks.js'

const PRICE = `function round(value: number) {
  return value
}

export function price(item: string) {
  return round(1)
}

export function label() {
  return 'a'
}
`
const SHOP = {
  'src/price.ts': PRICE,
  'src/index.ts': "export * from './price'\n",
  'src/cart.ts':
    "import { price } from './index'\nexport class Cart {\n  total() {\n    return price('a')\n  }\n  clear() {}\n}\n",
  'src/tag.ts':
    "import * as all from './price'\n// The price is not shown.\nexport const tag = () => all.label() + 'price'\n",
  'src/pay.ts':
    "import { Cart } from './cart'\nexport class Gift extends Cart {}\nexport const pay = (cart: Gift) => cart.total()\n",
  'src/reset.ts': "import { Cart } from './cart'\nexport const reset = (cart: Cart) => cart.clear()\n",
}

describe('impact', () => {
  test('of a symbol follows its references alone', async () => {
    const { data } = await repository(SHOP).impact({ paths: ['src/price.ts#round'] })
    expect(data.files).toEqual([
      { path: 'src/cart.ts', depth: 1, via: 'src/price.ts', uses: ['price'] },
      { path: 'src/pay.ts', depth: 2, via: 'src/cart.ts' },
    ])
  })

  test('puts a user behind a barrel at depth 1, and sees no use in a comment or a string', async () => {
    const project = repository(SHOP).write({ 'src/price.ts': PRICE.replace('round(1)', 'round(2)') })
    const { data } = await project.impact({ depth: 1 })
    expect(data.files.map(({ path, uses }) => [path, uses])).toEqual([
      ['src/cart.ts', ['price']],
      ['src/index.ts', undefined],
      ['src/tag.ts', undefined],
    ])
  })

  test('refuses a symbol that is not there', async () => {
    expect((await repository(SHOP).impact({ paths: ['src/price.ts#prise'] })).error.message).toContain(
      'Did you mean price?',
    )
  })
})

test('read finds an inherited method', async () => {
  expect((await repository(SHOP).read('src/pay.ts#Gift.total')).data).toMatchObject({
    path: 'src/cart.ts',
    ranges: [{ start: 3, end: 5, symbol: 'Cart.total' }],
  })
})

describe('where', () => {
  const project = repository({
    ...SHOP,
    ...Object.fromEntries(
      Array.from({ length: 16 }, (_, n) => [`src/kinds/k${n}.ts`, `export class K${n} {\n  toRow() {}\n}\n`]),
    ),
  })

  test('counts the definitions that it does not show', async () => {
    const { receipt, output } = await project.print('where', { concept: 'toRow', limit: 5 })
    expect(receipt.data.matches.map(({ kind }) => kind)).toEqual(Array(5).fill('definition'))
    expect(receipt.data.omittedDefinitions).toBe(11)
    expect(output).toContain('11 definitions')
  })

  test('says when a qualified name is not defined, and finds one that is inherited', async () => {
    expect(await project.where('Cart.toRow')).toMatchObject({ confidence: 'low', data: { notDefined: 'Cart.toRow' } })
    const { data } = await project.where('Gift.total')
    expect([data.notDefined, data.matches[0]]).toMatchObject([undefined, { id: 'Cart.total', line: 3 }])
  })
})

test('context --focus shows real callers and callees', async () => {
  const project = repository({
    ...SHOP,
    'src/sum.ts': "import './cart'\nconst other = { total() {} }\nother.total()\n",
  })
  const receipt = await project.context('', { focus: ['src/cart.ts#Cart.total'] })
  expect(itemOf(receipt, 'src/pay.ts').reasons).toContain('caller')
  expect(itemOf(receipt, 'src/price.ts').reasons).toContain('callee')
  expect(shownOf(receipt, 'src/price.ts')).toContain('export function price')
  expect(receipt.data.items.filter(({ reasons }) => reasons.includes('caller'))).toHaveLength(1)
})

describe('a review', () => {
  const review = (project, options) => project.print('context', { stage: 'review', ...options })

  test('reads as a diff, and its windows are still the lines on disk', async () => {
    const project = repository(SHOP).write({ 'src/price.ts': PRICE.replace('round(1)', 'round(2)') })
    const { receipt, output } = await review(project)
    expect(output).toContain('-  return round(1)\n+  return round(2)\n }')
    const [window] = itemOf(receipt, 'src/price.ts').windows
    expect(window).toMatchObject({ added: [{ start: 6, end: 6 }], removed: [{ before: 6, text: '  return round(1)' }] })
    expect(window.text).toBe(
      project
        .text('src/price.ts')
        .split('\n')
        .slice(window.start - 1, window.end)
        .join('\n'),
    )
    expect(receipt.data).not.toHaveProperty('omittedLines')
    expect(receipt.data).not.toHaveProperty('callers')
  })

  test('shows the unchanged callers of a changed signature', async () => {
    const project = repository(SHOP).write({
      'src/price.ts': PRICE.replace('item: string', 'item: string, count: number'),
    })
    const { receipt, output } = await review(project)
    expect(listed(receipt, receipt.data.callers)).toEqual(['src/cart.ts:4 call'])
    expect(output).toContain("call of price in Cart.total: return price('a')")
  })

  test.each([
    ['a method', SHOP, 'src/cart.ts', ['total', 'sum'], ['src/pay.ts:3 call']],
    [
      'a function behind a barrel',
      SHOP,
      'src/price.ts',
      ['price(', 'cost('],
      ['src/cart.ts:1 import', 'src/cart.ts:4 call'],
    ],
    [
      'one of two Python methods',
      {
        'a.py':
          'class A:\n    def save(self): ...\n    def run(self):\n        self.save()\nclass B:\n    def save(self): ...\n',
        'b.py':
          'from a import A, B\nclass C(A):\n    def save(self): ...\nA().save()\nB().save()\nlambda x: x.save()\n',
      },
      'a.py',
      ['def save', 'def store'],
      ['a.py:4 call', 'b.py:3 overrides', 'b.py:4 call', 'b.py:6 ?call'],
    ],
    [
      'a Go function',
      { 'go.mod': 'module m\n', 'a.go': 'package m\n\nfunc old() {}\n', 'b.go': 'package m\n\nfunc b() { old() }\n' },
      'a.go',
      ['old', 'fresh'],
      ['b.go:3 call'],
    ],
    [
      'a Java method',
      {
        'A.java': 'class A {\n  void old() {}\n}\n',
        'B.java': 'class B {\n  void old() { new A().old(); }\n  void b() { old(); }\n}\n',
      },
      'A.java',
      ['old', 'fresh'],
      ['B.java:2 call'],
    ],
    [
      'a Rust method',
      {
        'Cargo.toml': '[package]\nname = "m"\n',
        'src/a.rs': 'pub struct A;\nimpl A {\n    pub fn old(&self) {}\n}\n',
        'src/lib.rs': 'mod a;\nfn b(a: a::A) { a.old() }\n',
      },
      'src/a.rs',
      ['old', 'fresh'],
      ['src/lib.rs:2 call'],
    ],
  ])('shows what a rename of %s forgot', async (_, files, path, [from, to], stale) => {
    const { receipt, output } = await review(repository(files).write({ [path]: files[path].replace(from, to) }))
    expect(listed(receipt, receipt.data.stale)).toEqual(stale)
    expect(output).toContain('Removed or renamed, and still used:')
  })

  test('shows the users of a deleted file, and none of a method that moved to a base class', async () => {
    const project = repository(SHOP)
    project.remove('src/price.ts')
    project.write({
      'src/cart.ts': 'class Base {\n  clear() {}\n}\nexport class Cart extends Base {\n  total() {}\n}\n',
    })
    const { receipt } = await review(project)
    expect(listed(receipt, receipt.data.stale)).toEqual(['src/tag.ts:3 call'])
  })

  test('masks a secret in a removed line and in a calling line', async () => {
    const secret = ['hunter', '2!', 'Xq9'].join('')
    const files = {
      'db.py': `def open_db(password): ...\nPASSWORD = "${secret}"\n`,
      'app.py': `from db import open_db\nopen_db(password="${secret}")\n`,
    }
    const project = repository(files).write({ 'db.py': 'def open_db(user, password): ...\n' })
    const printed = [await review(project), await project.print('refs', { symbol: 'open_db' })].map(
      ({ output }) => output,
    )
    expect(printed[0]).toContain('-PASSWORD =')
    for (const output of printed)
      expect([output.includes('open_db(password='), output.includes(secret)]).toEqual([true, false])
  })

  test('puts code before a licence and imports, and counts the lines that do not fit', async () => {
    const head = `${numberedLines(60, (n) => `// Clause ${n} of the licence.`)}\n${numberedLines(30, (n) => `import { part${n} } from 'parts'`)}`
    const project = repository(SHOP).write({
      'src/new.ts': `${head}\nexport function fresh() {\n  return part1\n}\n`,
      'src/tag.ts': `${head}${SHOP['src/tag.ts']}`,
    })
    const { receipt } = await review(project, { budget: 400 })
    expect(pathsOf(receipt)[0]).toBe('src/new.ts')
    expect(shownOf(receipt, 'src/new.ts')).toContain('return part1')
    const shown = receipt.data.items
      .flatMap(({ windows }) => windows.flatMap(({ added = [] }) => added))
      .reduce((sum, { start, end }) => sum + end - start + 1, 0)
    expect(shown + receipt.data.omittedLines).toBe(95 + 91)
  })
})

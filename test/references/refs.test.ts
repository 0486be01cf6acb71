import { readdirSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { numberedLines, repository } from '../support/project.js'
import { listed } from './marks.js'

const SHOP = {
  'src/cart.ts': `import { price } from './price'
export class Cart {
  total() {
    return price() + this.shipping()
  }
  shipping() { return Math.max(1, 2) }
}
`,
  'src/price.ts': 'export function price() {\n  return 1\n}\nexport function total() {}\n',
  'src/pay.ts': "import { Cart } from './cart'\nexport function pay(cart: Cart) {\n  return cart.total()\n}\n",
  'a.test.ts': "import { price } from './src/price'\nit('is one', () => {\n  price()\n})\n",
}

describe('refs', () => {
  const project = repository(SHOP)

  test('lists source before tests, each line with the symbol around it', async () => {
    const receipt = await project.refs('price')
    expect(receipt).toMatchObject({ status: 'ok', confidence: 'high', truncated: false })
    expect(receipt.data.definitions).toEqual([{ path: 'src/price.ts', line: 1, symbol: 'price' }])
    expect(receipt.data.references).toMatchObject([
      { path: 'src/cart.ts', line: 1, kind: 'import' },
      {
        path: 'src/cart.ts',
        line: 4,
        kind: 'call',
        certainty: 'resolved',
        symbol: 'Cart.total',
        text: 'return price() + this.shipping()',
      },
      { path: 'a.test.ts', line: 1, kind: 'import' },
      { path: 'a.test.ts', line: 3, symbol: 'is one' },
    ])
  })

  test('says when a name has unrelated definitions, and its next steps pick one', async () => {
    const { receipt, output } = await project.print('refs', { symbol: 'total' })
    expect(receipt.data).toMatchObject({ unrelated: 2, references: [{ target: { symbol: 'Cart.total' } }] })
    expect(output).toContain('2 unrelated symbols have this name. Pick one')
    expect(receipt.next).toEqual([
      "repo-context refs 'src/cart.ts#Cart.total'",
      "repo-context refs 'src/price.ts#total'",
    ])
    expect((await project.refs('src/price.ts#total')).status).toBe('empty')
  })

  test('takes a line in the body for the definition', async () => {
    expect((await project.refs('src/cart.ts:4')).data.definitions).toEqual([
      { path: 'src/cart.ts', line: 3, symbol: 'Cart.total' },
    ])
  })

  test('follows callers and callees to a depth', async () => {
    const callers = await project.refs('price', { depth: 2, in: 'src' })
    expect(callers.data.references.at(-1)).toMatchObject({
      path: 'src/pay.ts',
      line: 3,
      depth: 2,
      target: { symbol: 'Cart.total' },
    })
    const callees = await project.refs('pay', { callees: true, depth: 2 })
    expect(callees.data.references.map(({ line, target }) => `${line} ${target.symbol} ${target.path}`)).toEqual([
      '3 Cart.total src/cart.ts',
      '4 price src/price.ts',
      '4 Cart.shipping src/cart.ts',
    ])
  })

  test('counts what it cuts, and cuts imports first', async () => {
    const receipt = await project.refs('price', { limit: 2 })
    expect(receipt).toMatchObject({ truncated: true, data: { total: 4, omitted: 2 } })
    expect(listed(receipt)).toEqual(['a.test.ts:3 call', 'src/cart.ts:4 call'])
  })

  test.each([
    ['pirce', 'not_found', 'Did you mean price?'],
    ['Cart.totl', 'not_found', 'Did you mean Cart.total?'],
    ['Basket.shipping', 'not_found', 'Did you mean Cart.shipping?'],
    ['src/cart.ts#shiping', 'not_found', 'Did you mean shipping?'],
    ['src/cart.ts', 'usage', 'is a file'],
    ['src/cart.ts:1', 'not_found', 'in no definition'],
    ['src/cart.ts:99', 'not_found', 'has 7 lines'],
    ['who pays', 'usage', 'not the name of a symbol'],
  ])('refuses %s', async (symbol, code, message) => {
    expect((await project.refs(symbol)).error).toMatchObject({ code, message: expect.stringContaining(message) })
  })
})

test('is never stale, and a damaged cache changes nothing', async () => {
  const project = repository(SHOP)
  const before = listed(await project.refs('Cart.total'))
  const folder = project.path('.git/repo-context/cache/top/map/symbols')
  const stored = readdirSync(folder, { recursive: true }).filter((name) => name.includes('/'))
  expect(stored).not.toEqual([])
  for (const name of stored) project.write({ [`.git/repo-context/cache/top/map/symbols/${name}`]: 'damaged' })
  expect(listed(await project.refs('Cart.total'))).toEqual(before)
  project.write({ 'src/pay.ts': SHOP['src/pay.ts'].replace('cart: Cart', 'cart: Date') })
  expect(listed(await project.refs('Cart.total'))).toEqual([])
})

test('a file that does not parse gives possible references, and is counted', async () => {
  const project = repository({
    ...SHOP,
    'src/wip.ts': "import { price } from './price'\n// price()\nfunction half( {\n  price('price')\n",
  })
  const { receipt, output } = await project.print('refs', { symbol: 'price', in: 'src/wip.ts' })
  expect(listed(receipt)).toEqual(['src/wip.ts:1 ?import', 'src/wip.ts:4 ?call'])
  expect(receipt.data.unparsed).toBe(1)
  expect(output).toContain('1 file did not parse')
})

test('in a language that is not resolved, references are possible, and the answer says so', async () => {
  const project = repository({
    'lib/cart.ex': 'defmodule Cart do\n  def total() do\n    tax(1)\n  end\n  def tax(rate) do\n  end\nend\n',
    'lib/pay.ex': 'def pay(cart) do\n  # total\n  puts "total"\n  puts "#{cart.total()}"\nend\n',
    'other.py': 'total()\n',
  })
  const { receipt, output } = await project.print('refs', { symbol: 'Cart#total' })
  expect(listed(receipt)).toEqual(['lib/pay.ex:4 ?call'])
  expect(receipt).toMatchObject({ confidence: 'low', data: { unresolvedLanguages: ['elixir'] } })
  expect(output).toContain('names in elixir are not resolved')
  expect((await project.trace('pay', 'tax')).data.steps).toMatchObject([
    { symbol: 'pay', certainty: 'possible' },
    { symbol: 'Cart.total' },
    { symbol: 'Cart.tax' },
  ])
})

test.each([
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['a byte order mark', (text) => `\ufeff${text}`],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['no last newline', (text) => text.trimEnd()],
])('files saved with %s give the same answer', async (_, save) => {
  const saved = repository(Object.fromEntries(Object.entries(SHOP).map(([path, text]) => [path, save(text)])))
  expect((await saved.refs('price', { depth: 2 })).data).toEqual(
    (await repository(SHOP).refs('price', { depth: 2 })).data,
  )
})

test('a long file is read in parts, and gives what a short one does', async () => {
  const filler = numberedLines(
    150,
    (n) => `    def step_${n}(self):\n        a = 1\n        b = 2\n        c = 3\n        return a`,
  )
  const project = repository({
    'desk.py': `class Pen:\n    def write(self): ...\n\nclass Desk:\n${filler}    def tidy(self):\n        a = 1\n        b = 2\n        c = 3\n        self.pen = Pen()\n\n    def spare(self):\n        a = 1\n        b = 2\n        c = 3\n        return Pen()\n`,
    'use.py': 'from desk import Desk\nDesk().pen.write()\nDesk().spare().write()\n',
  })
  expect(listed(await project.refs('Pen.write'))).toEqual(['use.py:2 call', 'use.py:3 call'])
  project.write({ 'run.py': 'from desk import Desk\ndef run(desk: Desk):\n    desk.spare()\n' })
  expect((await project.trace('run', 'Pen')).data.steps.map(({ symbol }) => symbol)).toEqual([
    'run',
    'Desk.spare',
    'Pen',
  ])
})

test('a method of the product that is named like a test case is still called', async () => {
  const project = repository({
    'db.py': `class Db:\n    def test_link(self):\n        return 1\n${'\n'.repeat(5000)}`,
    'app.py': 'from db import Db\ndef run(db: Db):\n    db.test_link()\n',
  })
  expect(listed(await project.refs('run', { callees: true }))).toEqual(['app.py:3 call'])
})

test('cycles, deep nesting and a huge fan-out end within the budget', async () => {
  const project = repository({
    'a.ts':
      "export * from './b'\nimport { B } from './b'\nexport class A extends B { go(): void { this.go(); ping() } }\nexport function ping() { return pong() }\nfunction pong() { return ping() }\ntype T = U; type U = T\ndeclare const t: T\nt.go()\n",
    'b.ts': "export * from './a'\nimport { A, gone } from './a'\nexport class B extends A {}\ngone.go()\n",
    'deep.ts': `import { ping } from './a'\n${'['.repeat(20_000)}\nping()\n${']'.repeat(20_000)}\n${'let a\n'.repeat(2000)}`,
    'many.ts': `import { ping } from './a'\n${numberedLines(3000, (n) => `export function caller${n}() { ping() }`)}`,
  })
  const { receipt, output } = await project.print('refs', { symbol: 'ping', depth: 100, budget: 500 })
  expect(Buffer.byteLength(output)).toBeLessThanOrEqual(2000)
  expect(receipt.data.total).toBeGreaterThan(3000)
  expect(receipt.data).toMatchObject({
    omitted: receipt.data.total - receipt.data.references.length,
    unfollowed: expect.any(Number),
    unparsed: 1,
  })
  expect(listed(await project.refs('A.go'))).toEqual(['a.ts:3 call', 'a.ts:8 ?call', 'b.ts:4 ?call'])
})

describe('trace', () => {
  const project = repository({
    ...SHOP,
    'src/main.ts': `import { pay } from './pay'
interface Step { run(): void }
class Paying implements Step {
  run() { pay(null!) }
}
function long() { longer() }
function longer() { new Paying().run() }
export function main(step: Step) {
  long()
  step.run()
}
export function loose(thing) { thing.shipping() }
${numberedLines(40, (n) => `function link${n}() { link${n + 1}() }`)}`,
  })

  test('gives the shortest chain with its calling lines, through an interface', async () => {
    expect((await project.cliReceipt(['trace', 'main', 'price'])).data.steps).toEqual([
      { path: 'src/main.ts', line: 10, symbol: 'main', text: 'step.run()', via: 'Step.run' },
      { path: 'src/main.ts', line: 4, symbol: 'Paying.run', text: 'run() { pay(null!) }' },
      { path: 'src/pay.ts', line: 3, symbol: 'pay', text: 'return cart.total()' },
      { path: 'src/cart.ts', line: 4, symbol: 'Cart.total', text: 'return price() + this.shipping()' },
      { path: 'src/price.ts', line: 1, symbol: 'price', text: 'export function price() {' },
    ])
  })

  test('marks a step that is only possible', async () => {
    expect(await project.trace('loose', 'Cart.shipping')).toMatchObject({
      confidence: 'medium',
      data: { steps: [{ certainty: 'possible' }, { symbol: 'Cart.shipping' }] },
    })
  })

  test('follows a function that is stored in a field', async () => {
    const app = repository({
      'app.py':
        'class App:\n    def load(self):\n        self.chain = wrap(self.answer)\n    def serve(self):\n        self.chain()\n    def answer(self): ...\n',
    })
    expect((await app.trace('App.serve', 'App.answer')).data.steps).toMatchObject([
      { line: 5, certainty: 'possible' },
      { line: 6 },
    ])
  })

  test('says how near it came', async () => {
    const { receipt, output } = await project.print('trace', { from: 'pay', to: 'src/price.ts#total' })
    expect(receipt).toMatchObject({
      status: 'empty',
      data: { steps: [], nearest: [{ symbol: 'pay' }, { symbol: 'Cart.total' }, { symbol: 'price' }] },
    })
    expect(output).toContain('It came nearest here')
  })

  test('keeps the ends of a chain that does not fit, and counts the rest', async () => {
    const { data } = await project.trace('link1', 'link40', { budget: 400 })
    expect([data.steps[0].symbol, data.steps.at(-1).symbol, data.steps.length + data.omitted]).toEqual([
      'link1',
      'link40',
      40,
    ])
    expect(data.omitted).toBeGreaterThan(0)
  })
})

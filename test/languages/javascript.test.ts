import { expect, test } from 'vitest'
import { definitionsOf, lineKindsOf } from './snippet.js'

test('finds declarations and class members', () => {
  const source = `
    /** A cart. */
    @Injectable({ root: true })
    export default class Cart<T>
      extends Base {
      static readonly max = 3
      #items: T[] = []
      onClear = (): void => {}
      get total(): number {
        const sum = 0
        return sum
      }
      async *entries<K>(
        key: K,
      ) {}
    }
    export interface Priced {
      price(): number
    }
    export type State =
      | 'open'
      | 'paid'
    export const pay = async (
      cart: Cart,
    ): Promise<void> => {
      function retry() {}
    }
    const enum Size {
      Small,
    }
  `
  expect(definitionsOf('a.ts', source)).toEqual([
    'type Cart 1:3-15',
    '  value Cart.max 5-5',
    '  value Cart.#items 6-6',
    '  method Cart.onClear 7-7',
    '  method Cart.total 8-11',
    '  method Cart.entries 12-14',
    'type Priced 16-18',
    '  method Priced.price 17-17',
    'type State 19-21',
    'function pay 22-26',
    '  function pay.retry 25-25',
    'type Size 27-29',
    '  value Size.Small 28-28',
  ])
})

test('names the owners of assigned functions and object methods', () => {
  const source = `
    Cart.prototype.add = function (item) {
      if (item) {
        save(item, function () {
        })
      }
    }
    exports.empty = () => []
    app.use = function use() {}
    module.exports = function create() {}
    const hooks = {
      before() {},
      after: async () => {},
      count: 1,
      ...others,
    }
  `
  expect(definitionsOf('a.js', source)).toEqual([
    'method Cart.add 1-6',
    'function exports.empty 7-7',
    'method app.use 8-8',
    'function create 9-9',
    'value hooks 10-15',
    '  method hooks.before 11-11',
    '  method hooks.after 12-12',
  ])
})

test('looks inside a wrapper function', () => {
  const source = `
    (function (root, factory) {
      root.tiny = factory()
    })(this, function () {
      var VERSION = 1
      function tiny() {}
    })
  `
  expect(definitionsOf('a.js', source)).toEqual(['value VERSION 4-4', 'function tiny 5-5'])
})

test('names tests by their titles', () => {
  const source = `
    describe('cart', () => {
      const cart = make()
      it.each([1, 2])('holds %i', () => {})
      test(
        "isn't slow",
        () => {},
      )
    })
  `
  expect(definitionsOf('a.test.js', source)).toEqual(['test cart 1-8', '  test holds %i 3-3', "  test isn't slow 4-7"])
})

test('is not misled by regular expressions, templates or JSX text', () => {
  const source = `
    const quote = /[\`'{]/
    const page = \`\${rows.map((row) => \`{\${row}\`)}
    function hidden() {}
    \`
    function View() {
      return <p>Don't {show(1)} isn't</p>
    }
    function after() {}
  `
  expect(definitionsOf('a.jsx', source)).toEqual([
    'value quote 1-1',
    'value page 2-4',
    'function View 5-7',
    'function after 8-8',
  ])
})

test('marks every form of import', () => {
  const source = `
    import {
      a,
    } from 'a'
    const b = require('b')
    const {
      c,
    } = require('c')
    export * from 'd'
    export { e } from 'e'
    export { b }
  `
  expect(lineKindsOf('a.js', source)).toBe('iiiiiiiiic')
})

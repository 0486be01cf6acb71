import { expect, test } from 'vitest'
import { parsedDefinitionsOf } from './snippet.js'

test('JavaScript: definitions that share a line, assigned functions and tests', async () => {
  const source = `
    const a = 1, b = () => {}, c = require('c')
    Cart.prototype.add = function () { const local = 1 }
    const hooks = { before() {}, 'after all': () => {}, count: 1 }
    describe('cart', () => {
      it.each([
        1,
      ])('holds %i', () => {})
      context.run.cancel('no test')
    })
    ;(function () { var VERSION = 1 })()
  `
  expect(await parsedDefinitionsOf('a.js', source)).toEqual([
    'value a 1-1',
    'function b 1-1',
    'method Cart.add 2-2',
    'value hooks 3-3',
    '  method hooks.before 3-3',
    '  method hooks.after all 3-3',
    'test cart 4-9',
    '  test holds %i 5-7',
    'value VERSION 10-10',
  ])
})

test('TypeScript: a definition starts at its own comments and decorators', async () => {
  const source = `
    let count = 0 // Not about the cart.
    /** A cart. */
    @Injectable({ make() {} })
    export class Cart extends Base<{ id: string }> {
      @Input() // Bound.
      size = 0
      onClear = (): void => {}
    }
    // About nothing.

    enum Size { Small, Large = 2 }
    namespace Shop.Till { export function open(options: { door: number }): void }
  `
  expect(await parsedDefinitionsOf('a.ts', source)).toEqual([
    'value count 1-1',
    'type Cart 2:4-8',
    '  value Cart.size 5:6-6',
    '  method Cart.onClear 7-7',
    'type Size 11-11',
    '  value Size.Small 11-11',
    '  value Size.Large 11-11',
    'type Shop.Till 12-12',
    '  function Shop.Till.open 12-12',
  ])
})

test('a line on which one definition ends and another begins goes to the later one', async () => {
  const source = `
    function first() {
      return 1
    } function second() {
      return 2
    }
  `
  expect(await parsedDefinitionsOf('a.js', source)).toEqual(['function first 1-2', 'function second 3-5'])
})

test.each(['a.vue', 'a.svelte'])('reads the script block of %s', async (path) => {
  const source = `
    <p>function hidden() {}</p>
    <script lang="ts">
      let open: boolean, busy = false
    </script>
  `
  expect(await parsedDefinitionsOf(path, source)).toEqual(['value open 3-3', 'value busy 3-3'])
})

test.each([
  ['a.tsx', 'const Row = () => <p>a</p>, Cell = <T,>(a: T) => <b />', 'function Row, function Cell'],
  ['a.py', 'low = high = 0; left, right = 1, 2', 'value low, value high, value left, value right'],
  ['a.py', 'class Queue: size = 0', 'type Queue, value Queue.size'],
  [
    'a.go',
    'type P struct { x, y int }; func (p *P[T]) Add() { var n = 1 }',
    'type P, value P.x, value P.y, method P.Add',
  ],
  ['a.rs', "enum E { A } impl<'a> Show for &'a E { fn r#try() {} }", 'type E, value E.A, extension E, method E.try'],
  ['a.rs', 'mod other; mod tests { fn works() {} }', 'type tests, function tests.works'],
  ['A.java', 'class A { int x, y; A() { int z; } }', 'type A, value A.x, value A.y, method A.A'],
  [
    'a.c',
    'typedef struct n { int (*cmp)(int); } node; int f(void); int *g(void) {}',
    'type node, value node.cmp, function g',
  ],
  ['a.c', 'enum { LOW, HIGH }; struct { int a; } pair;', 'value LOW, value HIGH, value pair'],
  [
    'a.h',
    'class S { virtual int f() = 0; void g(); operator bool() {} };',
    'type S, method S.f, method S.operator bool',
  ],
  ['a.cc', 'template <class T> void S<T>::g() {} TEST(S, Grows) {}', 'method S.g, test S.Grows'],
  ['a.cs', 'class A { int x, y; ~A() {} int Z { get; } }', 'type A, value A.x, value A.y, method A.~A, value A.Z'],
  [
    'a.rb',
    'class A::B; attr_reader :x, :y; def self.z; end; end',
    'type A.B, method A.B.x, method A.B.y, method A.B.z',
  ],
  ['a.php', '<?php class A { const X = 1; public $y; function z() {} }', 'type A, value A.X, value A.y, method A.z'],
  [
    'a.dart',
    'class A { int x = 1; A.empty(); int get y => 1; } void main() {}',
    'type A, value A.x, method A.empty, method A.y, function main',
  ],
  [
    'a.sol',
    'contract A { uint x; constructor() {} function f() public {} }',
    'type A, value A.x, method A.constructor, method A.f',
  ],
])('%s: %s', async (path, line, expected) => {
  const found = await parsedDefinitionsOf(path, `\n${line}\n`)
  expect(found.map((text) => text.trim().replace(/ 1-1$/, '')).join(', ')).toBe(expected)
})

test('C: macros belong to nothing, and an include guard is none', async () => {
  const source = `
    #ifndef A_H
    #define A_H
    struct node {
    #define TWICE(x) \\
      x; x
      int size;
    };
    static int
    visit(a)
      int a;
    {
    }
    #endif
  `
  expect(await parsedDefinitionsOf('a.c', source)).toEqual([
    'type node 3-7',
    '  function TWICE 4-5',
    '  value node.size 6-6',
    'function visit 8:9-12',
  ])
})

test('Ruby: a constant takes in its heredoc', async () => {
  const source = `
    PAGE = <<~HTML # The page.
      def hidden; end
    HTML
    def after; end
  `
  expect(await parsedDefinitionsOf('a.rb', source)).toEqual(['value PAGE 1-3', 'function after 4-4'])
})

test('Dart: a function takes in its annotations and its body', async () => {
  const source = `
    class Cart {
      /// Empties it.
      @override
      void clear() {
        var count = 0;
      }
    }
  `
  expect(await parsedDefinitionsOf('a.dart', source)).toEqual(['type Cart 1-7', '  method Cart.clear 2:4-6'])
})

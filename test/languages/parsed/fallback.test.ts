import { expect, test } from 'vitest'
import { outlineOf } from '../../../src/languages/lookup.js'
import { loadParser } from '../../../src/syntax/tree-sitter/runtime.js'
import { SourceFile } from '../../../src/code/files/source-file.js'
import { parsed, parsedDefinitionsOf } from './snippet.js'

const TWO_ON_A_LINE = 'function one() {} function two() {}'

test('a half-edited file has what the scanner finds, and what the parser adds in its sound parts', async () => {
  const source = `
    ${TWO_ON_A_LINE}
    class Cart {
      add(item) {
        if (item ===
      }
      clear() {}
    }
  `
  expect(await parsedDefinitionsOf('a.js', source)).toEqual([
    'function one 1-1',
    'function two 1-1',
    'type Cart 2-7',
    '  method Cart.add 3-5',
    '  method Cart.clear 6-6',
  ])
})

test.each([
  ['Flow', 'a.js', ['type Id = ?string', 'function find(id: Id): ?Row {', '}']],
  ['Cython', 'a.pyx', ['cdef class Tree:', '    cdef int depth(self):', '        return 0']],
  ['an export macro', 'a.h', ['class API Shape {', '  int size;', '};']],
  ['a test macro', 'a.cc', ['TEST_CASE("adds up") {', '  int sum = 0;', '}']],
  ['items in a macro', 'a.rs', ['cfg_rt! {', '    pub fn spawn() {}', '}']],
  ['a masked secret', 'a.go', ['const key = [masked', 'func Open() {', '}']],
  ['a language without a grammar', 'a.kt', ['fun open() {}']],

  ['a file that is too large', 'a.js', [TWO_ON_A_LINE, ...Array(6000).fill(`// ${'a'.repeat(90)}`)]],
  ['a file that takes too much work', 'a.c', ['int one; int two;', '/* a '.repeat(20_000)]],
])("keeps the scanner's outline for %s", async (_, path, lines) => {
  const scanned = outlineOf(path, lines)
  expect(scanned.definitions).not.toEqual([])
  expect((await parsed(path, lines)).outline).toEqual(scanned)
})

test('a grammar that is missing does not hold up the others', async () => {
  const [missing, present] = await Promise.allSettled(
    ['missing', 'go'].map((wasm) => loadParser(wasm).then((readTree) => readTree('package a\n', (root) => root.type))),
  )
  expect([missing.status, present]).toEqual(['rejected', { status: 'fulfilled', value: 'source_file' }])
})

test('a name that only the scanner gives is still found', async () => {
  const file = await parsed('a.ts', ['interface Maker {', '  new (size: number): Cart', '}'])
  expect(file.outline.definitions.map(({ name }) => name)).toEqual(['Maker'])
  expect(file.named('Maker.new')).toMatchObject([{ line: 2 }])
})

test('what was worked out before parsing is worked out again', async () => {
  const file = new SourceFile('a.js', ['run(); function late() {', '', '', '', '', '}', 'a()', 'b()', 'c()', 'd()'])
  expect([file.enclosing(2), file.chunks.length]).toEqual([undefined, 1])
  await file.parse()
  expect([file.enclosing(2)?.name, file.chunks.length]).toEqual(['late', 2])
})

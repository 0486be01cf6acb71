import fc from 'fast-check'
import { expect, test } from 'vitest'
import { outlineOf } from '../../../src/languages/lookup.js'
import { parsed } from './snippet.js'

/** Whole definitions, their halves, and what may stand around them. */
const BRACES = ['{', '}', '}', ';', '// note', '/* a', 'b */', '(', ')']
const PIECES = {
  ts: [...BRACES, 'class A {', 'm() {', 'n() {}', 'function f() {', 'function g() {}', 'const a = 1,', 'b = 2;', '@d'],
  cpp: [...BRACES, 'struct A {', '};', 'int f() {', 'int g() {}', 'int a,', 'b;', '#define M 1', 'template <class T>'],
  java: [...BRACES, 'class A {', 'void f() {', 'void g() {}', 'int a,', 'b;', '@D', 'enum E { X,', 'Y }'],
  rs: [...BRACES, 'impl A {', 'fn f() {', 'fn g() {}', 'struct S { a: u8,', 'm! {', '#[d]', 'mod m {'],
  go: [...BRACES, 'func f() {', 'func (a A) g() {}', 'type T struct {', 'a,', 'b int', 'const ('],
  py: ['class A:', 'def f():', 'def g(): pass', 'a = b = 1', ';', '@d', '# note', '(', ')', '"""'],
  rb: ['class A', 'def f', 'end', 'end', ';', 'A = 1', 'B = <<T', 'T', '# note', "it 'a' do", 'attr_reader :a,', ':b'],
}

const linesFrom = (pieces) =>
  fc.array(
    fc
      .tuple(fc.constantFrom('', '', '  ', '    '), fc.array(fc.constantFrom(...pieces), { maxLength: 3 }))
      .map(([indent, chosen]) => indent + chosen.join(' ')),
    { maxLength: 10 },
  )

test.each(Object.keys(PIECES))('any .%s file gives ranges in order, in bounds, and nested or disjoint', (extension) =>
  fc.assert(
    fc.asyncProperty(linesFrom(PIECES[extension]), async (lines) => {
      const file = await parsed(`a.${extension}`, lines)
      const { definitions, lineKinds } = file.outline
      const scanned = outlineOf(file.path, lines)
      const isOutOfBounds = ({ start, line, end }) => start < 1 || start > line || line > end || end > lines.length
      const isCrossed = (a) => definitions.some((b) => a.start < b.start && b.start <= a.end && a.end < b.end)
      expect(definitions.filter(isOutOfBounds)).toEqual([])
      expect(definitions.filter(isCrossed)).toEqual([])
      expect(definitions).toEqual(definitions.toSorted((a, b) => a.line - b.line))
      expect(scanned.definitions.filter(({ qualifiedName }) => file.named(qualifiedName).length === 0)).toEqual([])
      expect(lineKinds).toEqual(scanned.lineKinds)
    }),
    { seed: 1, numRuns: 300 },
  ),
)

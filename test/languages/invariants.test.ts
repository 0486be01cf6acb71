import fc from 'fast-check'
import { expect, test } from 'vitest'
import { LANGUAGES, outlineOf } from '../../src/languages/lookup.js'
import type { Definition } from '../../src/syntax/outline.js'

const EXTENSIONS = ['txt', ...LANGUAGES.flatMap(({ dialects }) => dialects.map(({ extensions }) => extensions[0]))]

/** Random characters almost never form a definition, so lines are also built from pieces of real syntax. */
const PIECES = [
  ...['class A', 'def f', 'fn f', 'fun f', 'func f', 'function f', 'int f()', 'f()', 'const a =', 'A = 1', 'f x = 1'],
  ...[
    'impl A',
    'namespace n',
    'defmodule A',
    'typedef struct',
    'it("a",',
    'import a',
    '@a',
    '#define A',
    '#if',
    '#else',
  ],
  ...['{', '}', '(', ')', '[', ']', ';', ':', ',', '\\', 'do', 'end', '# A', '## B', '===', '---', '```', 'A'],
  ...['"', "'", '`', '"""', '${', '/*', '*/', '//', '--', '{-', '[[', ']]', '<<A', '<<<A', '<script>', '</script>'],
  ...['a:', '- b: 1', '[a.b]', '.a,', '&-b', 'create table a', 'begin', 'GO', 'int a, b', 'enum A { B, C }', 'a, b'],
  ...['"cell_type": "code",', '"source": [', '"def f():\\n",', '"  a = 1"'],
]

const syntaxLine = fc
  .tuple(fc.constantFrom('', '', '  ', '    ', '\t'), fc.array(fc.constantFrom(...PIECES), { maxLength: 3 }))
  .map(([indent, pieces]) => indent + pieces.join(' '))

const noiseLine = fc.string({ unit: 'binary' }).map((text) => text.replace(/[\r\n]/g, ''))

const anyLines = fc.array(fc.oneof({ arbitrary: syntaxLine, weight: 9 }, { arbitrary: noiseLine, weight: 1 }), {
  maxLength: 40,
  size: 'max',
})

function expectNested(definitions: readonly Definition[], lineCount: number): void {
  let enclosing: Definition[] = []
  let previousLine = 0
  const sharesLines = new Set(definitions.map(({ line }) => line)).size < definitions.length
  for (const definition of definitions) {
    const { name, start, line, end, depth } = definition
    // Lines cannot tell which of several on one of them lies in which.
    if (line === previousLine) {
      expect([1 <= start && start <= line && line <= end && end <= lineCount, name]).toEqual([
        true,
        expect.stringMatching(/./),
      ])
      continue
    }
    enclosing = enclosing.filter((outer) => outer.end >= start)
    const isInFile = 1 <= start && start <= line && line <= end && end <= lineCount
    const isNested = enclosing.every((outer) => outer.start <= start && end <= outer.end)
    expect({ isInFile, isNested, isInOrder: line > previousLine, isNamed: name !== '', depth }).toEqual({
      isInFile: true,
      isNested: true,
      isInOrder: true,
      isNamed: true,
      // A list goes on in the lines of its first name.
      depth: sharesLines
        ? depth
        : /value|key/.test(definition.kind)
          ? Math.min(depth, enclosing.length)
          : enclosing.length,
    })
    enclosing.push(definition)
    previousLine = line
  }
}

test.each(EXTENSIONS)('any lines of a .%s file give ranges that are in bounds, and nested or disjoint', (extension) => {
  fc.assert(
    fc.property(anyLines, (lines) => {
      const { definitions, lineKinds } = outlineOf(`a.${extension}`, lines)
      expect(lineKinds).toHaveLength(lines.length)
      expectNested(definitions, lines.length)
    }),
    { seed: 1, numRuns: 150 },
  )
})

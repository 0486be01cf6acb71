import fc from 'fast-check'
import { expect, test } from 'vitest'
import { MARKER_KINDS, markersOf } from '../../src/code/files/markers.js'
import { DECODERS, encodeFacts } from '../../src/code/index/store/file-facts.js'
import { linesOf } from '../../src/util/lines.js'
import { runs, word } from '../properties/arbitraries.js'
import { textOf } from './text.js'

const COMMENTS = { 'a.ts': '//', 'a.py': '#', 'a.rs': '///', 'a.lua': '--', 'a.yml': '#', 'a.bat': 'rem', 'a.vim': '"' }

const found = (path, text) => markersOf(path, text, linesOf(text))

test('markers in comments are found at their lines, and none in code', () => {
  const row = fc.record({ kind: fc.constantFrom(...MARKER_KINDS), name: word, form: fc.nat(3), indent: fc.nat(3) })
  fc.assert(
    fc.property(fc.constantFrom(...Object.entries(COMMENTS)), fc.array(row), ([path, mark], rows) => {
      const lines = rows.map(({ kind, name, form, indent }) => {
        const marker = `@our:${kind} ${name}`
        return ' '.repeat(indent) + [`${mark} ${marker}`, `x = " ${marker}"`, `${mark} 😀 \`${marker}\``, ''][form]
      })
      const expected = rows.flatMap(({ kind, name, form }, at) =>
        form === 0 ? [{ prefix: 'our', kind, name, line: at + 1 }] : [],
      )
      expect(found(path, lines.join('\n'))).toEqual(expected)
    }),
    runs(150),
  )
})

test('in any text, a marker stands on the line that it names, and is stored as it is', () => {
  const marks = ['//', '/*', '*/', '#', '"', '`', '"""', '<!--', '-->', '\n', '\n', '\r', ' ', '\\', '\u2028', '\u3000']
  const path = fc.constantFrom(...Object.keys(COMMENTS), 'a.md', 'a.vue', 'a.ipynb', 'a.rst', 'a.php', 'a.rb', 'a.sh')
  fc.assert(
    fc.property(path, textOf([...marks, ' @our:domain ', ' @our:flow a', 'cart', '<script>'], 20), (path, text) => {
      const markers = found(path, text)
      for (const { kind, name, line } of markers) {
        expect(linesOf(text)[line - 1]).toContain(`@our:${kind}`)
        expect(linesOf(text)[line - 1]).toContain(name)
        expect(name).toMatch(/^\S+$/)
      }
      const facts = { imports: [], hints: DECODERS.hints(''), secrets: [], markers }
      expect(DECODERS.markers(encodeFacts(facts).markers)).toEqual(markers)
    }),
    runs(500),
  )
})

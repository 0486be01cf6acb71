import fc from 'fast-check'
import { parse } from 'jsonc-parser'
import { expect, test } from 'vitest'
import { JsonEditor } from '../../src/repo/config/json-editor.js'
import { runs } from './arbitraries.js'

const gap = fc.constantFrom('', ' ', '\n  ', '\r\n\t', ' /* , ] */ ', ' // , ]\n', '\n\n')
const item = fc.constantFrom('a', 'b, "]', { id: 'c', list: ['d'] })
const edit = fc.oneof(fc.record({ remove: fc.nat() }), fc.record({ append: item }), fc.record({ key: item }))

test('edits give the right value, and keep every comment, however the text is laid out', () => {
  const property = fc.property(
    fc.array(item, { maxLength: 4 }),
    fc.infiniteStream(gap),
    fc.boolean(),
    fc.array(edit, { maxLength: 6 }),
    (items, gaps, trailingComma, edits) => {
      const spaced = (token) => gaps.next().value + token + gaps.next().value
      const text = `{${spaced('"list":')}[${items.map((each) => spaced(JSON.stringify(each))).join(',')}${trailingComma && items.length > 0 ? spaced(',') : spaced('')}]${spaced('}')}`
      const editor = new JsonEditor(text)
      const expected = { list: [...items] }
      for (const { remove, append, key } of edits) {
        if (append) {
          editor.append(['list'], append)
          expected.list.push(append)
        } else if (key) {
          editor.append(['other'], key)
          expected.other = [...(expected.other ?? []), key]
        } else if (expected.list.length > 0) {
          editor.remove(['list', remove % expected.list.length])
          expected.list.splice(remove % expected.list.length, 1)
        }
      }
      const errors = []
      const commentsIn = (json) => json.match(/\/\*.*?\*\/|\/\/.*/g)

      expect([parse(editor.text, errors, { allowTrailingComma: trailingComma }), errors]).toEqual([expected, []])
      expect(commentsIn(editor.text)).toEqual(commentsIn(text))
    },
  )
  fc.assert(property, runs(1500))
})

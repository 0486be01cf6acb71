import { expect, test } from 'vitest'
import { definitionsOf } from './snippet.js'

test('finds types, extensions and their members', () => {
  const source = `
    @MainActor
    public final class Till {
        private(set) var total = 0
        init?(door: Int) {}
        class func open() {
            let text = "\\(name("}"))"
        }
    }
    extension Shop.Till: Codable {
        static func == (a: Till, b: Till) -> Bool { true }
    }
  `
  expect(definitionsOf('a.swift', source)).toEqual([
    'type Till 1:2-8',
    '  value Till.total 3-3',
    '  method Till.init 4-4',
    '  method Till.open 5-7',
    'extension Shop.Till 9-11',
    '  method Shop.Till.== 10-10',
  ])
})

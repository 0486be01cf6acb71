import { expect, test } from 'vitest'
import { definitionsOf } from './snippet.js'

test('finds classes, companions and extension functions', () => {
  const source = `
    data class Point(
        val x: Int,
    ) : Shape {
        val norm: Int
            get() = x
        companion object {
            fun origin() = Point(0)
        }
    }
    suspend fun <T> List<T>.second(): T =
        this[1]
    @Test
    fun \`adds up\`() {
        val sum = "\${join("}")}"
    }
  `
  expect(definitionsOf('a.kt', source)).toEqual([
    'type Point 1-9',
    '  value Point.norm 4-5',
    '  method Point.origin 7-7',
    'function List.second 10-11',
    'function adds up 12:13-15',
  ])
})

import { expect, test } from 'vitest'
import { definitionsOf } from './snippet.js'

test('reads blocks with and without braces', () => {
  const source = `
    final case class Money(cents: Int) {
      private[bank] val zero = 0
      def +(other: Money): Money = {
        val sum = 1
      }
    }
    object Bank:
      def open(): Unit =
        println('{')
    end Bank
  `
  expect(definitionsOf('a.scala', source)).toEqual([
    'type Money 1-6',
    '  value Money.zero 2-2',
    '  method Money.+ 3-5',
    'type Bank 7-10',
    '  method Bank.open 8-9',
  ])
})

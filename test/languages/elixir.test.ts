import { expect, test } from 'vitest'
import { definitionsOf } from './snippet.js'

test('joins the clauses of a function', () => {
  const source = `
    defmodule Shop.Till do
      alias Shop.Coin
      @limit 3

      @doc """
      def hidden, do: 1
      """
      @spec total(list) :: integer
      def total([]), do: 0

      def total([coin | rest]) do
        coin + total(rest)
      rescue
        _ -> ?"
      end

      test "adds up" do
      end
    end
  `
  expect(definitionsOf('a.ex', source)).toEqual([
    'type Shop.Till 1-19',
    '  value Shop.Till.limit 3-3',
    '  function Shop.Till.total 5:9-15',
    '  test adds up 17-18',
  ])
})

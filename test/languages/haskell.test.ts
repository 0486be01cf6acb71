import { expect, test } from 'vitest'
import { definitionsOf } from './snippet.js'

test('joins a signature with its clauses', () => {
  const source = `
    module A (size) where
    import Data.List (sort)

    data Tree a = Leaf | Node a
      deriving Show

    -- | Counts nodes.
    size :: Tree a
         -> Int
    size Leaf = 0
    size (Node x') = one
      where
        one = 1

    instance Eq a => Semigroup (Tree a) where
      Leaf <> b = b
      Node a <> _ = Node a

    spec = do
      it "counts" $
        size Leaf \`shouldBe\` 0
  `
  expect(definitionsOf('A.hs', source)).toEqual([
    'type Tree 4-5',
    'function size 7:8-13',
    'extension Tree 15-17',
    '  method Tree.<> 16-17',
    'function spec 19-21',
    '  test counts 20-21',
  ])
})

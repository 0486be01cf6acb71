import { expect, test } from 'vitest'
import { definitionsOf, lineKindsOf } from './snippet.js'

test('finds classes, functions and values, but no locals', () => {
  const source = `
    LIMIT: int = 3

    # Keeps the queue.
    @register(
        name='queue',
    )
    class Queue(Base):
        """Holds jobs."""
        size = 0

        async def take(
            self,
        ) -> Job:
            job = self.first
            def check():
                return job
            return check()

    if WINDOWS:
        def größe(): pass
  `
  expect(definitionsOf('a.py', source)).toEqual([
    'value LIMIT 1-1',
    'type Queue 3:7-17',
    '  value Queue.size 9-9',
    '  method Queue.take 11-17',
    '    function Queue.take.check 15-16',
    'function größe 20-20',
  ])
})

test('keeps unindented strings and brackets inside their function', () => {
  const source = `
    def render():
        text = """
    def hidden():
    """
        rows = [
    1,
        ]
        return text, \\
    rows
    def after(): pass
  `
  expect(definitionsOf('a.py', source)).toEqual(['function render 1-9', 'function after 10-10'])
})

test('recovers from a string and a bracket that never close', () => {
  const source = `
    def first():
        call("""
    def second():
        pass
  `
  expect(definitionsOf('a.py', source)).toEqual(['function first 1-2', 'function second 3-4'])
})

test('tells imports, comments and docstrings from code', () => {
  const source = `
    r"""About.

    More."""
    from jobs import (
        Job,
    )
    # note
    x = 1  # trailing
  `
  expect(lineKindsOf('a.py', source)).toBe('# #iii#c')
})

test('reads Cython', () => {
  const source = `
    cdef class Tree:
        cdef inline int depth(self) nogil:
            return 0
  `
  expect(definitionsOf('a.pyx', source)).toEqual(['type Tree 1-3', '  method Tree.depth 2-3'])
})

import { expect, test } from 'vitest'
import { definitionsOf, lineKindsOf } from './snippet.js'

test('finds receivers, groups and interface methods', () => {
  const source = `
    const (
        Small = iota
        Large
    )

    // Store keeps rows.
    type Store[T any] struct {
        rows []T
    }

    type Reader interface {
        Read() error
    }

    func (s *Store[T]) Add(row T) {
        var query = \`
    func hidden() {\`
    retry:
        goto retry
    }

    func New() {}
  `
  expect(definitionsOf('a.go', source)).toEqual([
    'value Small 2-2',
    'value Large 3-3',
    'type Store 6:7-9',
    '  value Store.rows 8-8',
    'type Reader 11-13',
    '  method Reader.Read 12-12',
    'method Store.Add 15-20',
    'function New 22-22',
  ])
})

test('marks an import group', () => {
  const source = `
    package a
    import (
        "fmt"
    )
  `
  expect(lineKindsOf('a.go', source)).toBe('ciii')
})

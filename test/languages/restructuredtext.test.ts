import { expect, test } from 'vitest'
import { definitionsOf } from './snippet.js'

test('ranks titles by the first use of their style', () => {
  const source = `
    =====
    Guide
    =====

    Install
    =======

    Example::

        Hidden
        ------

    Options
    -------

    Use
    ===
  `
  expect(definitionsOf('a.rst', source)).toEqual([
    'heading Guide 1:2-17',
    '  heading Install 5-14',
    '    heading Options 13-14',
    '  heading Use 16-17',
  ])
})

import { expect, test } from 'vitest'
import { dialectOf, outlineOf } from '../../src/languages/lookup.js'
import { LineKind } from '../../src/syntax/outline.js'

test.each([
  ['src/App.TSX', 'typescript'],
  ['lib/a.cjs', 'javascript'],
  ['a.pyi', 'python'],
  ['a.h', 'c'],
  ['test/a.bats', 'bash'],
  ['docs/a.mdx', 'markdown'],
  ['tools/Rakefile', 'ruby'],
  ['a.py/notes', undefined],
  ['.py', undefined],
  ['a.constructor', undefined],
])('the language of %s is %s', (path, id) => {
  expect(dialectOf(path)?.id).toBe(id)
})

test.each([
  ['#!/bin/sh', 'run() { :; }'],
  ['#!/usr/bin/env python3.12', 'def run(): pass'],
  ['#!/usr/bin/env -S node --no-warnings', 'function run() {}'],
  ['#! /usr/bin/ruby -w', 'def run; end'],
])('a script without an extension is read by its %s', (shebang, code) => {
  expect(outlineOf('bin/tool', [shebang, '', code]).definitions).toMatchObject([{ name: 'run', line: 3 }])
})

test('a file of no known language has only blank lines and code', () => {
  expect(outlineOf('notes.txt', ['#!/bin/sh', ' ', 'run() { :; }'])).toEqual({
    definitions: [],
    lineKinds: Uint8Array.of(LineKind.code, LineKind.blank, LineKind.code),
  })
})

test('the name leaves out the owners', () => {
  expect(outlineOf('a.rb', ['class A::B', 'end']).definitions).toMatchObject([{ name: 'B', qualifiedName: 'A.B' }])
})

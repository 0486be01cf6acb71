import { expect, test } from 'vitest'
import { SourceFile } from '../../src/code/files/source-file.js'
import { repository } from '../support/project.js'

const namesOf = ({ outline }) => outline.definitions.map(({ qualifiedName, line }) => `${qualifiedName} ${line}`).sort()

test.each([
  ['a.ts', 'export const width = f(1, 2), depth = "a, b",\n  height = 3', 'depth'],
  ['a.ts', 'function open() { return 1 } function close() {}', 'close'],
  ['a.ts', 'enum Size { Small, Large }\nclass Box { fill() {} empty() {} }', 'empty'],
  ['a.js', 'export const api = { load() {}, save: () => 1 }', 'save'],
  ['a.py', 'width, depth = 1, size\nfirst = second = 0', 'second'],
  ['a.go', 'package a\nvar width, depth = 1, size\ntype Box struct{ left, right int }', 'right'],
  ['a.c', 'int width, *depth = 0;\ntypedef enum { SMALL, LARGE } size;\nstruct box { int left; int right; };', 'LARGE'],
  ['a.cpp', 'enum class Size { small, large };\nstruct Box { std::map<int, int> left, right; };', 'right'],
  ['A.java', 'class A { int width, depth; void fill() {} }\nenum Size { SMALL, LARGE }', 'depth'],
  ['a.cs', 'class A { int width, depth; void Fill() {} }\nenum Size { Small, Large }', 'Large'],
  ['a.rs', 'enum Size { Small, Large }\nfn open() {} fn close() {}', 'close'],
  ['a.rb', 'class Box\n  attr_reader :width, :depth,\n    :height\nend', 'height'],
  ['a.php', '<?php\nclass Box { const A = 1, LARGE = 2; public $width, $depth; }', 'LARGE'],
  ['a.swift', 'enum Size { case small, large }', 'large'],
  ['a.dart', 'enum Size { small, large }\nint width = 1, depth = 2;', 'depth'],
])('the index knows all that is defined on one line of %s: %s', async (path, text, name) => {
  const [scanned, parsed] = [0, 1].map(() => new SourceFile(path, text.split('\n')))
  await parsed.parse()
  const { data } = await repository({ [path]: `${text}\n` }).search(name)

  expect(namesOf(scanned)).toEqual(namesOf(parsed))
  expect(data.files[0].hits.map(({ kind }) => kind)).toEqual(['definition'])
})

test('type arguments on lines of their own are no definitions', () => {
  const text =
    'type Keys<T> = {\n  kind: T extends Box\n    ? Pair<\n        Left,\n        Right,\n        any\n      >\n    : never\n}'

  expect(namesOf(new SourceFile('a.ts', text.split('\n')))).toEqual(['Keys 1', 'Keys.kind 2'])
})

import { expect, test } from 'vitest'
import { layoutProblems } from '../scripts/layout/rules.js'

const problemsOf = (files) =>
  layoutProblems(
    new Map(Object.entries({ 'code/README.md': '', 'util/README.md': '', 'languages/README.md': '', ...files })),
  )

test('source that keeps to the layout has no problem', () => {
  expect(
    problemsOf({
      'code/a.ts': "import { b } from '../util/b.js'\n// As in `test_cart.py`.\nexport type A = 'go on'",
      'util/b.ts': 'export const b = /\\.json$/',
      'languages/go/index.ts': "export const go = ['.go', 'go.mod']",
    }),
  ).toEqual([])
})

test.each([
  ['imports upward', { 'util/b.ts': "await import('../code/a.js')" }],
  ['is in no layer', { 'other/a.ts': '' }],
  ['has no README.md', { 'repo/a.ts': '' }],
  ['import each other', { 'code/x/a.ts': "import '../y/b.js'", 'code/y/c.ts': "import type { D } from '../x/d.js'" }],
  ['import each other', { 'code/a.ts': "import './x/b.js'", 'code/x/c.ts': "import '../d.js'" }],
  ['exports the type Place', { 'code/a.ts': 'export type Place = 1', 'util/b.ts': 'export interface Place {}' }],
  ['names python', { 'code/a.ts': "if (id === 'python') run()" }],
  ['names rust', { 'code/a.ts': 'function linkRust() {}' }],
  ['names go', { 'code/a.ts': "path.endsWith('_test.go')" }],
  ['names go', { 'code/a.ts': "import { go } from '../languages/go/index.js'" }],
  ['names zig', { 'code/a.ts': '/\\.(?:rs|zig)$/.test(path)' }],
  ['names pom.xml', { 'languages/shared/a.ts': 'files.has(`${folder}/pom.xml`)' }],
])('%s', (problem, files) => {
  expect(problemsOf(files)).toContainEqual(expect.stringContaining(problem))
})

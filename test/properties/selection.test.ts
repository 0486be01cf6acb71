import { posix } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { selected } from '../support/change.js'
import { repository } from '../support/project.js'
import { runs } from './arbitraries.js'

const MODULES = ['src/a.ts', 'src/b/index.ts', 'src/b/c.js', 'lib/d.tsx', 'lib/e e.mjs']
const TESTS = ['one.test.ts', 'test/two.spec.js', 'src/b/three.test.tsx']
const FORMS = [
  (specifier) => `import { x } from '${specifier}'`,
  (specifier) => `import {\n  x, // why\n} from "${specifier}";`,
  (specifier) => `export * from '${specifier}'`,
  (specifier) => `const x = require('${specifier}')`,
  (specifier) => `later(() => import(\`${specifier}\`))`,
]

const imports = fc.array(fc.tuple(fc.constantFrom(...MODULES), fc.constantFrom(...FORMS)), { maxLength: 2 })
const edit = fc.tuple(fc.constantFrom(...MODULES, ...TESTS), imports)

function textOf(path, taken) {
  const specifierOf = (target) => `./${posix.relative(posix.dirname(path), target).replace(/\.\w+$/, '')}`
  return `${taken.map(([target, form]) => form(specifierOf(target))).join('\n')}\n`
}

test('after any edits, the selection is the tests whose imports lead to the file, or else all', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.array(edit, { minLength: 2 }), fc.constantFrom(...MODULES)), { minLength: 2, maxLength: 4 }),
      async (rounds) => {
        const project = repository(Object.fromEntries([...MODULES, ...TESTS].map((path) => [path, '\n'])))
        const edges = new Map()
        for (const [edits, changed] of rounds) {
          for (const [path, taken] of edits) {
            project.write({ [path]: textOf(path, taken) })
            edges.set(
              path,
              taken.map(([target]) => target),
            )
          }
          const leading = TESTS.filter((start) => {
            const met = new Set([start])
            for (const path of met) for (const next of edges.get(path) ?? []) met.add(next)
            return met.has(changed)
          })

          expect(selected(await project.tests({ paths: [changed] }))).toEqual(
            (leading.length > 0 ? leading : TESTS).toSorted(),
          )
        }
      },
    ),
    runs(15),
  )
})

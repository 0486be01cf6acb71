import { expect, test } from 'vitest'
import { linkedTo, pythonTest, reasonOf, script, selected, spec, testsFor } from '../support/change.js'
import { repository } from '../support/project.js'

test('a file that moves between workspaces affects both, and the dependents of either', async () => {
  const needing = (name, needed) => ({
    [`packages/${name}/package.json`]: { name, dependencies: needed && { [needed]: '*' } },
  })
  const project = repository({
    'package.json': { workspaces: ['packages/*'] },
    'packages/a/x.ts': script('x'),
    ...Object.assign(needing('a'), needing('b'), needing('on-a', 'a'), needing('on-b', 'b'), needing('apart')),
  })
  project.git('mv', 'packages/a/x.ts', 'packages/b/x.ts')
  project.commit('Move')
  const { data } = await project.impact({ base: 'HEAD~1' })

  expect(data.affected.map(({ workspace }) => workspace)).toEqual(['a', 'b', 'on-a', 'on-b'])
})

test("what Jest's setup file imports selects every test under that config", async () => {
  const receipt = await testsFor(
    {
      'web/jest.config.js': "module.exports = { setupFilesAfterEnv: ['<rootDir>/setup.js'] }\n",
      'web/setup.js': "require('./clock')\n",
      'web/clock.js': '\n',
      'web/time.test.js': spec('./clock'),
      'web/cart.test.js': spec(),
      'api/apart.test.js': spec(),
    },
    'web/clock.js',
  )

  expect(selected(receipt)).toEqual(['web/cart.test.js', 'web/time.test.js'])
  expect(reasonOf(receipt, 'web/cart.test.js')).toBe('is set up by web/setup.js, which depends on web/clock.js')
})

test('a file that Python opens at run time widens to its workspace', async () => {
  const receipt = await testsFor(
    {
      'shop/pyproject.toml': '[project]\nname = "shop"\n',
      'shop/db.py': 'open("views.sql")\n',
      'shop/views.sql': 'select 1\n',
      'shop/test_db.py': pythonTest('import db'),
      'shop/test_web.py': pythonTest(),
    },
    'shop/views.sql',
  )

  expect(receipt.data.tests).toEqual(
    ['shop/test_db.py', 'shop/test_web.py'].map((path) => ({
      path,
      reason: expect.stringContaining('views.sql is a data file'),
    })),
  )
})

test('a Go test is selected with its package, and run as one', async () => {
  const files = {
    'go.mod': 'module shop\n',
    'calc/sum.go': 'package calc\n',
    'calc/extra_test.go': 'package calc\n',
    'web/a_test.go': 'package web\n',
  }

  expect((await testsFor(files, 'calc/sum.go')).data).toMatchObject({
    tests: [{ path: 'calc/extra_test.go' }],
    commands: ['go test ./calc'],
  })
})

test.each([
  ['Cart.vue', '<template><p /></template>\n<script setup lang="ts">\nimport { price } from \'./price\'\n</script>\n'],
  ['Cart.svelte', "<script>import { price } from './price'</script>\n<p>{price()}</p>\n"],
])('imports are followed through %s', async (component, text) => {
  const files = {
    [component]: text,
    'price.ts': script('price'),
    'price.test.ts': spec('./price'),
    'cart.test.ts': spec(`./${component}`),
    'mail.test.ts': spec(),
  }

  expect(await linkedTo(files, 'price.ts')).toEqual(['cart.test.ts', 'price.test.ts'])
})

// `change/run.test.ts` gives this path to Jest itself.
test('a path that looks like a pattern is quoted, and given to Jest as a path', async () => {
  const path = 'app/(shop)/[id]/a b.test.js'
  const { data } = await testsFor({ 'package.json': { scripts: { test: 'jest' } }, [path]: spec() }, path)

  expect(data.commands).toEqual([`npx --no-install jest --runTestsByPath '${path}'`])
})

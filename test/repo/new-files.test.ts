import { readdirSync, utimesSync } from 'node:fs'
import { expect, test } from 'vitest'
import { repository } from '../support/project.js'

const LONG_AGO = new Date('2020-01-01')

/** Git only trusts what it remembers of a folder whose time is well in the past. */
async function settled(project) {
  for (const entry of readdirSync(project.root, { recursive: true }))
    if (!entry.startsWith('.git/')) utimesSync(project.path(entry), LONG_AGO, LONG_AGO)
  utimesSync(project.root, LONG_AGO, LONG_AGO)
  await project.index()
  await project.index()
  return project
}

const pathsFor = async (project, task) => (await project.context(task)).data.items.map(({ path }) => path)

test.each([
  ['a new file in an old folder', (project) => project.write({ 'src/deep/b.js': 'function markTwo() {}\n' })],
  ['a file that .gitignore stops hiding', (project) => project.write({ '.gitignore': '' })],
  ['a file that is added to git in spite of .gitignore', (project) => project.git('add', '--force', 'src/deep/b.gen')],
])('%s is found by the next call', async (_, change) => {
  const project = repository({ '.gitignore': '*.gen\n', 'src/deep/a.js': 'function markOne() {}\n' })
  await settled(project.write({ 'src/deep/b.gen': 'markTwo\n' }))
  expect((await pathsFor(project, 'markTwo')).filter((path) => path.includes('/b.'))).toEqual([])

  change(project)

  expect((await pathsFor(project, 'markTwo'))[0]).toMatch(/^src\/deep\/b\./)
})

test('a file that .git/info/exclude starts to hide is gone from the next call', async () => {
  const project = await settled(
    repository({ 'src/a.js': 'let one\n' }).write({ 'src/b.js': 'function markTwo() {}\n' }),
  )
  expect(await pathsFor(project, 'markTwo')).toEqual(['src/b.js'])

  project.write({ '.git/info/exclude': 'b.js\n' })

  expect(await pathsFor(project, 'markTwo')).toEqual([])
})

import { expect, test } from 'vitest'
import { setTimeout } from 'node:timers/promises'
import { Session } from '../../src/code/session.js'
import { Repository } from '../../src/repo/repository.js'
import { repository } from '../support/project.js'
import { SHOP } from '../support/shop.js'

async function lastingSession() {
  const project = repository(SHOP)
  const session = new Session(project.root, { lasts: true })
  const look = async () => {
    // A file that was written in the instant of a snapshot is read again by the next.
    await setTimeout(50)
    return session.read(await Repository.open(project.root), async (tree) => {
      const { index, history, links } = await tree.indexed()
      return { index, history, links: await links() }
    })
  }
  return { project, look }
}

const importersOf = ({ links }, path) => links.dependentsOf(links.nodeOf(path), 1).map(({ node }) => links.paths[node])

test('a session that lasts keeps its index, history and links while the tree stays the same', async () => {
  const { look } = await lastingSession()
  const [first, second] = [await look(), await look()]

  for (const part of ['index', 'history', 'links']) expect(second[part], part).toBe(first[part])
})

test('it sees an edit, a removal and a new config, and keeps the history through them', async () => {
  const { project, look } = await lastingSession()
  const first = await look()
  expect(importersOf(first, 'src/clock.ts')).toEqual(['src/auth/session.ts'])

  project.write({ 'src/index.ts': "import './clock.js'\n" })
  expect(importersOf(await look(), 'src/clock.ts')).toEqual(['src/auth/session.ts', 'src/index.ts'])

  project.remove('src/auth/session.ts')
  expect(importersOf(await look(), 'src/clock.ts')).toEqual(['src/index.ts'])

  project.configure({ source: { ignoredPaths: ['src/index.ts'] } })
  const last = await look()
  expect(importersOf(last, 'src/clock.ts')).toEqual([])
  expect(last.history).toBe(first.history)
})

test("a file's facts come back from the store as records", async () => {
  const { project, look } = await lastingSession()
  project.write({
    'a.ts': "export { b as c } from './my file.js'\nload(`./parts/${name}`, './data.json')\n",
    'A.java': 'package shop.cart;\n',
  })
  const { index } = await look()

  expect(index.fact('imports', 'a.ts')).toMatchObject([
    { specifier: './my file.js', line: 1, passesOn: true, names: [{ name: 'b', localName: 'c' }] },
  ])
  expect(index.fact('hints', 'a.ts')).toMatchObject({ quoted: ['./data.json'], prefixes: ['./parts/'] })
  expect([index.fact('package', 'A.java'), index.fact('imports', 'A.java')]).toEqual(['shop.cart', []])
})

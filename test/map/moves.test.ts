import { expect, test } from 'vitest'
import { MAP_PATH, mapOf, mapped, monorepo, problemsOf, shopMap } from '../support/monorepo.js'
import { repository } from '../support/project.js'

const boundariesOf = (project) =>
  Object.fromEntries(mapOf(project).domains.map(({ id, boundaries }) => [id, boundaries]))

/** Folders that are described by hand. */
function described(files, ...folders) {
  const domains = folders.map((id) => ({ id, description: 'Ours.', boundaries: [id], landmarks: [] }))
  return repository({ ...files, [MAP_PATH]: { version: 1, domains } })
}

test.each([
  ['unstaged', () => undefined],
  ['committed', (project) => project.commit('Change')],
])('an empty file that turns up elsewhere (%s) does not move its folder', async (_, then) => {
  const project = described({ 'auth/__init__.py': '', 'auth/login.py': 'def login(): pass\n' }, 'auth')
  then(project.remove('auth').write({ 'mail/__init__.py': '', 'mail/send.py': 'import smtplib\n' }))
  await project.sync()

  expect(boundariesOf(project)).toEqual({ auth: [] })
})

test('a boundary follows its files into a folder of their own, but not into a crowd', async () => {
  const crowd = Object.fromEntries([1, 2, 3].map((at) => [`web/lib/w${at}.py`, `w = ${at}\n`]))
  const project = described({ 'src/shop/a.py': 'a = 1\n', 'old/deep/b.py': 'b = 2\n', ...crowd }, 'src', 'old', 'web')
  project.move('src/shop', 'shop').move('old/deep/b.py', 'web/lib/b.py').commit('Move')
  await project.sync()

  expect(boundariesOf(project)).toEqual({ src: ['shop'], old: [], web: ['web'] })
})

test('a glob follows its folder', async () => {
  const project = mapped((map) => (map.domains[0].boundaries = ['packages/billing/src/*.ts']))
  await project.move('packages/billing', 'packages/money').sync()

  expect(boundariesOf(project).billing).toEqual(['packages/money/src/*.ts'])
  expect(await problemsOf(project)).toEqual([])
})

test.each([
  ['swap their folders', { 'packages/billing': 'apps/storefront', 'apps/storefront': 'packages/billing' }],
  ['move in a chain', { 'packages/billing': 'packages/old', 'apps/storefront': 'packages/billing' }],
])('workspaces that %s are followed by their names', async (_, moves) => {
  const project = monorepo()
  await project.init()
  project.commit('Map')
  const expected = project.text(MAP_PATH).replace(/packages\/billing|apps\/storefront/g, (folder) => moves[folder])
  project
    .move('packages/billing', 'parked')
    .move('apps/storefront', moves['apps/storefront'])
    .move('parked', moves['packages/billing'])
  expect((await project.check()).status).toBe('invalid')
  await project.sync()

  expect(project.text(MAP_PATH)).toBe(expected)
})

test('a workspace is followed when it leaves its README behind', async () => {
  const project = mapped().move('apps/storefront', 'apps/site').move('apps/site/README.md', 'apps/storefront/README.md')
  await project.sync()

  expect(mapOf(project)).toEqual(JSON.parse(JSON.stringify(shopMap()).replaceAll('apps/storefront', 'apps/site')))
})

test('a shallow clone says that a removal may have been a move', async () => {
  const project = mapped().move('packages/billing', 'packages/money')
  project.commit('Move')

  expect((await project.clone('--depth', '1').sync()).warnings).toEqual([expect.stringContaining('shallow')])
})

test("a new package that happens to have a workspace's id is no move", async () => {
  const project = mapped().write({ 'packages/new/package.json': { name: '@shop/billing-core' } })
  await project.sync()

  expect(mapOf(project).workspaces.map(({ path }) => path)).toEqual([
    'packages/billing',
    'apps/storefront',
    'packages/new',
  ])
})

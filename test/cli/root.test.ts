import { expect, test } from 'vitest'
import { loadRepoContext } from '../../src/index.js'
import { plainFolder, Project } from '../support/project.js'
import { pathsOf } from '../support/receipts.js'
import { SHOP, shop } from '../support/shop.js'

test('the root is the top of the work tree, unless a config is nearer', () => {
  const project = shop()
  expect(loadRepoContext(project.path('src/cart')).root).toBe(project.root)

  project.write({ 'src/repo-context.json': { schemaVersion: 1 } })
  expect(loadRepoContext(project.path('src/cart')).root).toBe(project.path('src'))
})

test('a config above the work tree is not looked at', () => {
  const outer = plainFolder({ 'inner/src/a.js': '' }).configure({})
  outer.git('init', '--quiet', 'inner')

  expect(loadRepoContext(outer.path('inner/src')).root).toBe(outer.path('inner'))
})

test('without git or a config the root is the folder itself', () => {
  const folder = plainFolder(SHOP)
  expect(loadRepoContext(folder.path('src')).root).toBe(folder.path('src'))
})

test('a root behind a symlink is the real folder', async () => {
  const project = shop()
  const links = plainFolder().link('shop', project.root)
  const { data } = await links.cliReceipt(['--root', 'shop', 'read', links.path('shop/src/clock.ts')])

  expect(data.path).toBe('src/clock.ts')
})

test('from a subfolder, paths may be typed from there and are printed from the root', async () => {
  const cart = new Project(shop().path('src/cart'))

  for (const ref of ['price.ts', './price.ts:1', '../cart/price.ts', 'src/cart/price.ts'])
    expect((await cart.cliReceipt(['read', ref])).data.path).toBe('src/cart/price.ts')
  expect(pathsOf(await cart.cliReceipt(['search', 'totalPrice']))).toContain('test/price.test.ts')
  expect(pathsOf(await cart.cliReceipt(['search', 'totalPrice', '--in', '.']))).toEqual([
    'src/cart/price.ts',
    'src/cart/checkout.ts',
  ])
})

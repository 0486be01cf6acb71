import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { expect, test, vi } from 'vitest'
import { numberedLines, plainFolder } from '../support/project.js'
import { shop } from '../support/shop.js'

const CACHE = '.git/repo-context'

/** A shop with history and an uncommitted edit, whose cache has a base of several pages and an overlay. */
async function warmShop() {
  const project = shop({ 'src/names.ts': numberedLines(3000, (n) => `export const name${n.toString(36)}x = 0`) })
  project.commit('Clear expired sessions sooner', { 'src/clock.ts': 'export const currentTime = () => 1\n' })
  await setTimeout(30)
  await project.index()
  project.write({ 'src/cart/coupon.ts': 'export function couponDiscount() {}\n' })
  await setTimeout(30)
  const ask = async () => [
    await project.context('clear expired sessions'),
    await project.context('coupon discount', { level: 0 }),
    await project.search('totalPrice'),
  ]
  return { project, ask, warm: await ask() }
}

test('a warm cache reads no file again, and a cold one gives the same receipts', async () => {
  const { project, ask, warm } = await warmShop()
  expect((await project.index()).data.read).toBe(0)
  expect(await ask()).toEqual(warm)

  project.remove(CACHE)
  expect(await ask()).toEqual(warm)
})

const overwrite = (from, to) => (bytes) =>
  bytes.fill(0x55, Math.floor(bytes.length * from), Math.ceil(bytes.length * to))

test.each([
  ['emptied', () => ''],
  ['cut short', (bytes) => bytes.subarray(0, bytes.length >> 1)],
  ['overwritten at the start', overwrite(0, 0.05)],
  ['overwritten in the middle', overwrite(0.5, 0.51)],
  ['overwritten at the end', overwrite(0.75, 1)],
])('cache files that were %s give the same receipts', async (_, damage) => {
  const { project, ask, warm } = await warmShop()
  const folder = project.path((await project.index()).data.location)
  for (const name of readdirSync(folder)) writeFileSync(join(folder, name), damage(readFileSync(join(folder, name))))

  expect(await ask()).toEqual(warm)
  expect(await ask()).toEqual(warm)
})

test('an unwritable cache gives the same receipts', async () => {
  const { project, ask, warm } = await warmShop()
  const userCache = plainFolder()
  vi.stubEnv('XDG_CACHE_HOME', userCache.root)

  // A file in the place of the folder stops root too, as permissions would not.
  project.remove(CACHE).write({ [CACHE]: '' })
  expect(await ask()).toEqual(warm)
  expect((await project.index()).data.location).toContain(userCache.root)

  userCache.remove('repo-context')
  userCache.write({ 'repo-context': '' })
  expect(await ask()).toEqual(warm)
  expect(await project.index()).toMatchObject({
    data: { location: null },
    warnings: [expect.stringContaining('No cache folder')],
  })
  expect(project.git('status', '--porcelain', '--ignored')).toBe('?? src/cart/coupon.ts')
})

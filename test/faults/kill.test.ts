import fc from 'fast-check'
import { expect, test } from 'vitest'
import { runs } from '../properties/arbitraries.js'
import { treeOf } from '../support/files.js'
import { idsOf } from '../support/notes.js'
import { shop } from '../support/shop.js'
import { answersOf, CACHE, freshAnswersOf, largerShop, runKilledAt, temporaryFilesOf } from './setting.js'

test('a killed build changes no later answer, and what it left is cleared away', async () => {
  const project = largerShop()
  const { steps } = await runKilledAt(project, 0, ['index'])
  const fresh = await freshAnswersOf(project)

  await fc.assert(
    fc.asyncProperty(fc.noBias(fc.integer({ min: 1, max: steps })), async (step) => {
      expect((await runKilledAt(project.remove(CACHE), step, ['index'])).killed).toBe(true)
      expect(await answersOf(project)).toEqual(fresh)
      expect(temporaryFilesOf(project)).toEqual([])
    }),
    runs(4),
  )
})

test('refreshes that are killed one after another leave no pile and no stale answer', async () => {
  const project = largerShop()
  await project.index()
  for (const step of [1, 2, 2]) {
    project.write({ 'src/cart/coupon.ts': `export function couponDiscount${step}() {}\n` })
    expect((await runKilledAt(project, step, ['index'])).killed).toBe(true)
    expect(temporaryFilesOf(project)).toHaveLength(1)
  }

  expect(await answersOf(project)).toEqual(await freshAnswersOf(project))
})

test('a killed `note add` leaves no half of a note', async () => {
  const project = shop()
  const add = ['note', 'add', '--kind', 'learning', '--title', 'Lost', '--body', 'Never confirmed.']
  const { steps } = await runKilledAt(shop(), 0, add)
  await runKilledAt(project, steps - 1, add)
  expect(temporaryFilesOf(project)).toEqual([expect.stringContaining('inbox')])
  await project.addNote({ kind: 'learning', title: 'Kept', body: 'Confirmed.' })

  const listed = await project.notes({ inbox: true })
  expect([idsOf(listed), listed.warnings]).toEqual([['kept'], undefined])
  expect(temporaryFilesOf(project)).toEqual([])
})

test('a killed `setup` is finished by the next, which leaves nothing else in the work tree', async () => {
  const [project, unharmed] = [shop(), shop()]
  expect((await runKilledAt(project, 2, ['setup', 'cursor'])).killed).toBe(true)
  await Promise.all([project.setup('cursor'), unharmed.setup('cursor')])

  expect(treeOf(project)).toEqual(treeOf(unharmed))
})

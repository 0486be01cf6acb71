import { setTimeout } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { pathsOf } from '../support/receipts.js'
import { answersOf, freshAnswersOf, largerShop, temporaryFilesOf } from './setting.js'

test('twenty queries at once all answer while files change, and leave a cache that is right', async () => {
  const project = largerShop()
  let running = true
  const queries = Promise.all(Array.from({ length: 20 }, () => project.cliReceipt(['context', 'clearExpiredSessions'])))
  const ended = queries.finally(() => (running = false))

  for (let edit = 0; running; edit++) {
    project.write({ [`src/cart/coupon${edit % 3}.ts`]: `export function couponDiscount${edit % 10}() {}\n` })
    if (edit % 4 === 3) project.remove(`src/cart/coupon${(edit - 1) % 3}.ts`)
    if (edit % 10 === 5) project.commit(`Change coupon ${edit}`)
    await setTimeout(60)
  }

  expect((await ended).map((receipt) => pathsOf(receipt)[0])).toEqual(Array(20).fill('src/auth/session.ts'))
  expect(temporaryFilesOf(project)).toEqual([])
  expect(await answersOf(project)).toEqual(await freshAnswersOf(project))
})

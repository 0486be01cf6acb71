import { expect, test } from 'vitest'
import { parsedDiagram } from '../support/mermaid.js'
import { mapped, monorepo } from '../support/monorepo.js'
import { repository } from '../support/project.js'
import { itemOf, pathsOf } from '../support/receipts.js'

const INVOICE = 'packages/billing/src/invoice.ts'
const REFUND = 'packages/billing/src/refund.ts'
const CART = 'apps/storefront/src/cart.ts'
const DECOYS = {
  'apps/storefront/src/billing.ts': 'export const billing = "billing address for billing"\n',
  'apps/storefront/src/refund.ts':
    'export function roundRefund(cents: number) {\n  return Math.round(cents) // round the refund\n}\n',
}

const project = mapped(undefined, DECOYS)

test.each(['billing', 'where are the payments handled', 'grand total'])('the landmark leads for "%s"', async (task) => {
  const receipt = await project.context(task)

  expect(pathsOf(receipt)[0]).toBe(INVOICE)
  expect(itemOf(receipt, INVOICE).reasons).toContain('landmark')
  expect(receipt.evidence).toContain('map')
  expect(receipt.confidence).not.toBe('verified')
})

test('an alias brings files that never say it, and a flow its steps', async () => {
  expect(pathsOf(await project.context('payments', { level: 0 }))).toContain(REFUND)
  expect(
    pathsOf(await project.context('checkout'))
      .slice(0, 2)
      .sort(),
  ).toEqual([CART, INVOICE])
})

test('a domain settles between like files, and its landmark does not push the right one aside', async () => {
  expect(pathsOf(await project.context('round the refund in payments'))[0]).toBe(REFUND)
  expect(pathsOf(await project.context('round the refund in web'))[0]).toBe('apps/storefront/src/refund.ts')
})

test('`ranked` leaves the map out, and `map` never abstains', async () => {
  const ranked = await project.context('billing', { strategy: 'ranked' })
  const offTopic = 'round volcano eruption glacier'

  expect([pathsOf(ranked)[0], ranked.evidence.includes('map')]).toEqual(['apps/storefront/src/billing.ts', false])
  expect(pathsOf(await project.context('billing', { strategy: 'map' }))[0]).toBe(INVOICE)
  expect((await project.context(offTopic)).status).toBe('empty')
  expect((await project.context(offTopic, { strategy: 'map' })).status).toBe('ok')
})

test('--in holds against the map', async () => {
  expect(pathsOf(await project.context('checkout', { in: 'apps' }))).not.toContain(INVOICE)
})

test('a marker lifts its file without any map', async () => {
  const marked = repository({
    'a.py': '# @repo-context:role rate-limit\ndef allow(): pass\n',
    'rate_limit.py': 'def describe_rate_limit(): pass\n',
  })
  const receipt = await marked.context('rate limit')

  expect([pathsOf(receipt)[0], receipt.evidence.at(-1)]).toEqual(['a.py', 'markers'])
})

test('--map draws the domains involved, of a derived map too, inside any budget', async () => {
  const derived = monorepo()
  const { data } = await derived.context('cartTotal', { map: true })
  expect((await parsedDiagram(data.mermaid)).edges).toEqual([['@shop/storefront', '@shop/billing']])

  for (const budget of [120, 160, 250, 400]) {
    for (const format of ['json', 'piped']) {
      const { receipt, output } = await derived.print('context', { task: 'cartTotal', map: true, budget }, format)
      expect(pathsOf(receipt)[0]).toBe(CART)
      expect(Buffer.byteLength(output) / 4).toBeLessThanOrEqual(budget)
    }
  }
})

test("a domain's description leads to its code, and not to the map's own file", async () => {
  const paths = pathsOf(await project.context('money owed'))

  expect(paths[0]).toMatch(/^packages\/billing\/src/)
  expect([...paths, ...pathsOf(await project.context('payments'))].filter((path) => path.startsWith('docs/'))).toEqual(
    [],
  )
})

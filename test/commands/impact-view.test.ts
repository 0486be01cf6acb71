import { expect, test } from 'vitest'
import { shop } from '../support/shop.js'

test('the affected domains of a single workspace go by their own names', async () => {
  const { output } = await shop().print('impact', { paths: ['src/clock.ts'], summary: true })

  expect(output).toMatch(/^affected:\n {2}\w+ {2}src\/clock.ts changed\n/m)
  expect(output).toContain('\n  test  test/session.test.ts depends on')
})

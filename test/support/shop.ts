import { repository } from './project.js'

/** A small web shop: source that calls other source, tests, docs and config. */
export const SHOP = {
  'README.md': `# Shop

A small web shop with a cart and sessions.

## Getting started

Install it, then start the server.

## Shipping rules

Parcels above twenty kilograms travel by freight.
`,
  'package.json': { name: 'shop', type: 'module', scripts: { test: 'vitest' } },
  'eslint.config.js': `export default [{ rules: { eqeqeq: 'error' } }]\n`,
  'src/index.ts': `import { checkout } from './cart/checkout.js'

export function startServer(port: number) {
  return { port, routes: { checkout } }
}
`,
  'src/auth/session.ts': `import { currentTime } from '../clock.js'

export class Session {
  expiresAt = 0

  refresh(minutes: number) {
    this.expiresAt = currentTime() + minutes * 60_000
  }

  isExpired() {
    return this.expiresAt < currentTime()
  }
}

/** Drops the sessions that have expired. */
export function clearExpiredSessions(sessions: Session[]) {
  return sessions.filter((session) => !session.isExpired())
}
`,
  'src/cart/price.ts': `export interface Line {
  cents: number
  quantity: number
}

export function totalPrice(lines: Line[]) {
  return lines.reduce((sum, line) => sum + line.cents * line.quantity, 0)
}

export function applyDiscount(cents: number, percent: number) {
  return Math.round(cents * (1 - percent / 100))
}
`,
  'src/cart/checkout.ts': `import { applyDiscount, totalPrice, type Line } from './price.js'

export function checkout(lines: Line[], coupon: number) {
  const cents = totalPrice(lines)
  return applyDiscount(cents, coupon)
}
`,
  'src/clock.ts': `export function currentTime() {
  return Date.now()
}
`,
  'test/price.test.ts': `import { applyDiscount, totalPrice } from '../src/cart/price.js'

test('adds up the lines', () => {
  expect(totalPrice([{ cents: 2, quantity: 3 }])).toBe(6)
})

test('takes off a discount', () => {
  expect(applyDiscount(200, 10)).toBe(180)
})
`,
  'test/session.test.ts': `import { clearExpiredSessions, Session } from '../src/auth/session.js'

test('clears a session that has expired', () => {
  expect(clearExpiredSessions([new Session()])).toEqual([])
})
`,
}

export function shop(moreFiles = {}) {
  return repository({ ...SHOP, ...moreFiles })
}

import { readFileSync, writeFileSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { runs } from '../properties/arbitraries.js'
import { answersOf, CACHE, filesUnder, freshAnswersOf, largerShop } from './setting.js'

const DAMAGES = {
  cut: (bytes, at) => bytes.subarray(0, at),
  flipped: (bytes, at) => bytes.map((byte, position) => (position === at ? byte ^ (1 << (at % 8)) : byte)),
}

/** For each file, where it is damaged, as a share of its length. */
const places = fc.infiniteStream(fc.noBias(fc.nat(9999)).map((place) => place / 10_000))

test.each(Object.keys(DAMAGES))('cache files that are %s at any place change no answer', async (kind) => {
  const project = largerShop()
  await setTimeout(30)
  await project.index()
  project.write({ 'src/cart/coupon.ts': 'export function couponDiscount() {}\n' })
  await setTimeout(30)
  await answersOf(project)
  const intact = filesUnder(project, CACHE).map((file) => [file, readFileSync(file)])
  const fresh = await freshAnswersOf(project)
  expect(intact.length).toBeGreaterThan(5)

  await fc.assert(
    fc.asyncProperty(places, async (shares) => {
      // Not all at once: one file's rebuild would hide the damage in another.
      for (const turn of [0, 1, 2]) {
        intact.forEach(([file, bytes], number) => {
          const at = Math.floor(shares.next().value * bytes.length)
          writeFileSync(file, number % 3 === turn ? DAMAGES[kind](bytes, at) : bytes)
        })
        expect(await answersOf(project)).toEqual(fresh)
      }
    }),
    runs(1),
  )
})

import { expect, test } from 'vitest'
import { rateText } from '../../src/commands/shared/evidence-view.js'
import { verdictOn } from '../../src/features/evaluation/falsify/falsify.js'
import { compare, rateOf, signTest } from '../../src/features/evaluation/shared/statistics.js'

// One-tailed binomial probabilities for p = 1/2, as in Siegel, Nonparametric Statistics (1956), table D.
test.each([
  [5, 0, 0.031],
  [5, 1, 0.188],
  [6, 1, 0.109],
  [8, 1, 0.035],
  [10, 1, 0.011],
  [10, 2, 0.055],
  [12, 2, 0.019],
  [15, 3, 0.018],
  [17, 3, 0.006],
  [20, 5, 0.021],
  [20, 6, 0.058],
  [25, 7, 0.022],
  [25, 12, 0.5],
])('of %i pairs, %i or fewer losses have the chance %f', (pairs, losses, chance) => {
  expect(Math.abs(signTest(pairs - losses, losses) - chance)).toBeLessThan(0.00051)
})

test('the sign test holds without pairs, and with thousands', () => {
  expect(signTest(0, 0)).toBe(1)
  expect(signTest(1501, 1500)).toBeCloseTo(0.5, 6)
})

// The worked examples of Newcombe, Statistics in Medicine 17 (1998), 857-872.
test.each([
  [81, 263, 0.255, 0.366],
  [15, 148, 0.062, 0.16],
  [0, 20, 0, 0.161],
  [1, 29, 0.006, 0.172],
])("%i of %i has Wilson's interval from %f to %f", (successes, cases, low, high) => {
  expect(rateOf(Array.from({ length: cases }, (_, at) => at < successes))).toMatchObject({
    low: expect.closeTo(low, 3),
    high: expect.closeTo(high, 3),
    cases,
  })
})

test('a table shows a rate as if it were rounded once', () => {
  // 141 of 203 is 0.6946.
  expect(rateText(rateOf(Array.from({ length: 203 }, (_, at) => at < 141)))).toBe('69% (63-75)')
})

const pairs = (wins, losses) => {
  const ours = [...Array(wins).fill(1), ...Array(losses).fill(-1), 0, 0, 0]
  return compare(ours, Array(ours.length).fill(0))
}
const target = (calibrated = {}) => {
  const fixed = { safety: rateOf([1, 1]), abstention: rateOf([1, 0]) }
  return { arms: { fixed, calibrated: { ...fixed, ...calibrated } }, calibrated: { decision: 'adopted' } }
}

test('one extra win is inconclusive, at p = 0.5', () => {
  for (const comparison of [pairs(1, 0), pairs(4, 3)]) {
    expect(comparison).toMatchObject({ p: 0.5, ties: 3 })
    expect(verdictOn(comparison, comparison, [target()]).verdict).toBe('inconclusive')
  }
})

test.each([
  [pairs(5, 0), pairs(5, 0), 'survives-this-test', 'beats_both'],
  [pairs(4, 0), pairs(9, 0), 'inconclusive', 'no_clear_difference'],
  [pairs(9, 0), pairs(2, 1), 'inconclusive', 'no_clear_difference'],
  [pairs(9, 0), pairs(1, 1), 'falsified', 'placebo_does_as_well'],
  [pairs(0, 5), pairs(9, 0), 'falsified', 'loses_to_fixed'],
  [pairs(1, 0), pairs(0, 5), 'falsified', 'loses_to_placebo'],
])('%j against fixed and %j against the placebo is %s', (toFixed, toPlacebo, verdict, ground) => {
  expect(verdictOn(toFixed, toPlacebo, [target()])).toEqual({ verdict, ground })
})

test.each([
  [{ safety: rateOf([1, 0]) }, 'less_safe'],
  [{ abstention: rateOf([0, 0]) }, 'abstains_less'],
])('no gain makes up for %j in one target', (worse, ground) => {
  const targets = [target({ abstention: rateOf([1, 1]) }), target(worse)]

  expect(verdictOn(pairs(20, 0), pairs(20, 0), targets)).toEqual({ verdict: 'falsified', ground })
})

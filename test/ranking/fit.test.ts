import { expect, test } from 'vitest'
import { fitSoftmax } from '../../scripts/fit/softmax.js'

/** The option with the signal is the right one in `wins` of four choices. */
const choices = (name, wins) =>
  [0, 1, 2, 3].map((turn) => ({
    weight: 1,
    options: [
      { signals: { [name]: 1 }, right: turn < wins },
      { signals: {}, right: turn >= wins },
    ],
  }))

test('a weight is the logarithm of the odds that its signal gives, and evidence is never held against a file', () => {
  const examples = [...choices('helps', 3), ...choices('misleads', 1), ...choices('hurts', 1)]

  const weights = fitSoftmax(examples, { evidence: ['helps', 'misleads'], traits: ['hurts'], l2: 0, everyRight: 0 })

  expect(weights).toEqual({ helps: expect.closeTo(Math.log(3), 1), hurts: expect.closeTo(-Math.log(3), 1) })
})

import fc from 'fast-check'
import { getEncoding } from 'js-tiktoken'
import { expect, test } from 'vitest'
import { repository } from '../support/project.js'
import { contextInput, files, runs, word } from './arbitraries.js'

const o200k = getEncoding('o200k_base')
const COUNTERS = {
  bytes: (output) => Buffer.byteLength(output) / 4,
  o200k: (output) => o200k.encode(output, [], []).length,
}

const request = fc.record({
  command: fc.oneof(
    { weight: 2, arbitrary: fc.tuple(fc.constant('context'), contextInput) },
    { weight: 1, arbitrary: fc.tuple(fc.constant('search'), fc.record({ text: word })) },
  ),
  budget: fc.oneof(fc.integer({ min: 1, max: 200 }), fc.integer({ min: 200, max: 2500 })),
  format: fc.constantFrom('json', 'piped', 'terminal'),
})

test.each(Object.keys(COUNTERS))(
  'output keeps a budget in %s, or the error names one that it keeps',
  async (tokenizer) => {
    const property = fc.asyncProperty(
      files,
      fc.array(request, { minLength: 8, maxLength: 8 }),
      fc.boolean(),
      async (tree, requests, warns) => {
        const project = repository(tree)
        if (warns) project.configure({ unknownKey: true })
        for (const {
          command: [name, input],
          budget,
          format,
        } of requests) {
          const print = (tokens) => project.print(name, { ...input, budget: tokens, tokenizer }, format)
          const first = await print(budget)
          const minimum = first.receipt.error?.message.match(/the minimum here is (\d+)/)?.[1]
          const { receipt, output } = minimum ? await print(Number(minimum)) : first

          expect(receipt.error).toBeUndefined()
          expect(Number(minimum ?? Infinity)).toBeGreaterThan(budget)
          expect(COUNTERS[tokenizer](output)).toBeLessThanOrEqual(Number(minimum ?? budget))
        }
      },
    )
    await fc.assert(property, runs(8))
  },
)

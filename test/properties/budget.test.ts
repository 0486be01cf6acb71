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

const of = (alphabet, length) => fc.string({ unit: fc.constantFrom(...alphabet), minLength: length, maxLength: length })
const between = (min, max) =>
  fc.array(fc.integer({ min, max }), { minLength: 20 }).map((codes) => String.fromCodePoint(...codes))

test.each([
  ['numbers', fc.array(fc.nat(255), { minLength: 16 }).map((row) => row.join(', '))],
  ['hashes', of('0123456789abcdef', 64)],
  ['base64', fc.base64String({ minLength: 72, maxLength: 76 })],
  ['a genome', of('ACGT', 70)],
  ['punctuation', of('+-<>[].,;|', 60)],
  ['rare Chinese characters', between(0x4e00, 0x9fff)],
  ['emoji', between(0x1f300, 0x1f5ff)],
])('on a table of %s, a budget in bytes is passed by at most a tenth in real tokens', async (_, row) => {
  const rows = fc.sample(row, { seed: 1, numRuns: 300 }).map((text) => `    "${text}",  # row\n`)
  const project = repository({ 'crc.py': `def crc_table():\n  return [\n${rows.join('')}  ]\n` })

  for (const format of ['piped', 'json'])
    for (const [name, input] of [
      ['context', { task: 'crc_table', budget: 2000 }],
      ['search', { text: 'row', limit: 200, budget: 2000 }],
    ]) {
      const tokens = COUNTERS.o200k((await project.print(name, input, format)).output)
      expect(tokens).toBeLessThanOrEqual(2200)
      expect(tokens).toBeGreaterThan(1500)
    }
})

import fc from 'fast-check'
import { expect, test } from 'vitest'
import { IntList } from '../../src/util/int-list.js'
import { Container, encodeContainer } from '../../src/code/index/store/container.js'
import { mergePostings } from '../../src/code/index/store/postings-merge.js'
import { PostingsReader } from '../../src/code/index/store/postings-reader.js'
import { PostingsWriter } from '../../src/code/index/store/postings-writer.js'
import { Vocabulary } from '../../src/code/index/terms/vocabulary.js'
import { runs } from '../properties/arbitraries.js'

/** Both signs, both ends, and neighbours in one bucket. */
const KEYS = [0, 1, 2, 1 << 18, 0x7fffffff, -0x80000000, -2, -1]

const unit = fc.record({ keys: fc.array(fc.constantFrom(...KEYS)), isKept: fc.boolean() })
const part = fc.record({ units: fc.array(unit), gapBefore: fc.constantFrom(0, 100, 10_000, 3_000_000) })

const readerOf = (sections) => new PostingsReader(Container.of(encodeContainer({}, sections)))

test('merged postings are those of the units that were kept', () => {
  const property = fc.property(fc.array(part, { maxLength: 5 }), (parts) => {
    const vocabulary = new Vocabulary()
    const expected = new Map(KEYS.map((key) => [key, []]))
    let next = 0
    const written = parts.map(({ units, gapBefore }) => {
      const writer = new PostingsWriter(vocabulary)
      next += gapBefore
      const renumbered = Int32Array.from(units, ({ keys, isKept }, number) => {
        for (const key of keys) writer.addKey(key, number)
        if (!isKept) return -1
        for (const key of new Set(keys)) expected.get(key).push(next, keys.filter((other) => other === key).length)
        return next++
      })
      return { reader: readerOf(writer.encode()), units: renumbered }
    })
    const merged = readerOf(mergePostings(written))

    for (const key of KEYS) {
      const found = new IntList()
      merged.read(key, found)
      expect([...found.view()]).toEqual(expected.get(key))
    }
  })
  fc.assert(property, runs(100))
})

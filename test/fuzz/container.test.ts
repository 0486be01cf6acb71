import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Container, DamagedCacheError, encodeContainer } from '../../src/code/index/store/container.js'
import { runs } from '../properties/arbitraries.js'
import { plainFolder } from '../support/project.js'

const text = fc.string({ unit: 'binary' }).map((written) => written.replaceAll('\0', ''))
const contents = fc.record({
  label: text,
  bytes: fc.nat(9000).map((length) => Buffer.alloc(length, 'a prime number of bytes')),
  integers: fc.int32Array(),
  strings: fc.array(text),
})

const encoded = ({ label, ...sections }) => encodeContainer({ label }, sections)

const READERS = {
  label: (container) => container.labels.label,
  bytes: (container) => container.bytes('bytes'),
  integers: (container) => container.integers('integers'),
  strings: (container) => container.strings('strings'),
}

const same = (value) => (ArrayBuffer.isView(value) ? value.join() : value)

test('what is stored is read back, whole or by any range, from a file or from memory', () => {
  const folder = plainFolder()
  fc.assert(
    fc.property(contents, fc.array(fc.tuple(fc.nat(), fc.nat())), (content, ranges) => {
      const file = encoded(content)
      for (const container of [Container.of(file), Container.open(folder.write({ file }).path('file'))]) {
        for (const [from, span] of ranges) {
          const offset = from % (content.bytes.length + 1)
          const length = span % (content.bytes.length - offset + 1)
          expect(container.bytes('bytes', offset, length).equals(content.bytes.subarray(offset, offset + length))).toBe(
            true,
          )
        }
        for (const [name, read] of Object.entries(READERS)) expect(same(read(container))).toEqual(same(content[name]))
        expect(container.size).toBe(file.length)
        container.close()
      }
    }),
    runs(40),
  )
})

test('a damaged file gives what was stored or says that it is damaged, and is never whole', () => {
  const folder = plainFolder()
  const damage = fc.record({ at: fc.oneof(fc.nat(300), fc.nat()), flip: fc.nat(255), cuts: fc.boolean() })
  fc.assert(
    fc.property(contents, damage, (content, { at, flip, cuts }) => {
      const file = encoded(content)
      file[at % file.length] ^= flip || 1
      folder.write({ file: cuts ? file.subarray(0, at % file.length) : file })
      const container = Container.open(folder.path('file'))
      if (!container) return
      for (const [name, read] of Object.entries(READERS)) {
        let value
        try {
          value = read(container)
        } catch (error) {
          expect(error).toBeInstanceOf(DamagedCacheError)
          continue
        }
        expect(same(value)).toEqual(same(content[name]))
      }
      expect(() => container.whole()).toThrow(DamagedCacheError)
      container.close()
    }),
    runs(150),
  )
})

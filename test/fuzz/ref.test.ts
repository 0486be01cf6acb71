import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseRef, writeFileRef } from '../../src/features/read/ref.js'
import { RepoContextError } from '../../src/output/errors.js'
import { runs } from '../properties/arbitraries.js'
import { fileName, textOf } from './text.js'

const line = fc.integer({ min: 1, max: 5_000_000 })
const part = fc.oneof(
  fc.constant({}),
  fc.tuple(line, fc.nat(3)).map(([start, more]) => ({ range: { start, end: start + more } })),
  textOf(['Cart', '.', '::', '#', ' ', 'L', '1', ':', '-'], 4)
    .filter(Boolean)
    .map((name) => ({ name })),
)

test('a ref that we print is read back as the same place, and is no option', () => {
  fc.assert(
    fc.property(fc.array(fileName, { minLength: 1, maxLength: 2 }), part, (names, part) => {
      const path = names.join('/')
      const written = writeFileRef({ path, ...part })
      // Such a name is GitHub's way to write lines.
      fc.pre(!/^L\d+(?:-L?\d+|:\d+)?$/.test(part.name))

      expect(parseRef(written, (other) => other === path, [])).toEqual({ kind: 'file', path, ...part })
      expect(written).not.toMatch(/^-/)
    }),
    runs(500),
  )
})

test('any text is a ref within bounds, or a usage error', () => {
  const pieces = ['a.ts', 'file:', 'ref://file/', 'git:', 'pr:', 'kx:', 'tix:', ':', '#', 'L', '-', '0', '12', '%', '/']
  fc.assert(
    fc.property(textOf(pieces, 6), (written) => {
      let ref
      try {
        ref = parseRef(written, (path) => path === 'a.ts', ['tix'])
      } catch (error) {
        expect(error).toBeInstanceOf(RepoContextError)
        expect(error.code).toBe('usage')
        return
      }
      if (ref.range) expect(ref.range.start >= 1 && ref.range.end >= ref.range.start).toBe(true)
      if (ref.kind === 'pull_request') expect(ref.number).toMatch(/^\d+$/)
      expect([ref.revision, ref.id, ref.name]).not.toContain('')
      expect(ref.kind === 'adapter').toBe(written.startsWith('tix:'))
    }),
    runs(500),
  )
})

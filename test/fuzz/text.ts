import fc from 'fast-check'

/** Text that is mostly made of the pieces a parser cares about, since random characters reach few of its branches. */
export function textOf(pieces, maxLength = 12) {
  const piece = fc.oneof(
    { weight: 9, arbitrary: fc.constantFrom(...pieces) },
    fc.string({ unit: 'binary', maxLength: 3 }),
  )
  return fc.array(piece, { maxLength, size: 'max' }).map((parts) => parts.join(''))
}

const IN_NAMES = ['a', 'B', '7', ' ', '.', '-', '#', ':', '"', "'", '\\', '%41', '\t', '\n', '\r', '\x01', '\u2028']

/** Any name that a file can have. */
export const fileName = fc
  .array(fc.constantFrom(...IN_NAMES, 'é', '😀', '*', '[', 'git:', '#L1', ' b'), { minLength: 1, maxLength: 5 })
  .map((parts) => parts.join(''))
  .filter((name) => !/^\.\.?$|\.git/.test(name))

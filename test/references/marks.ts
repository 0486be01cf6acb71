import { expect, test } from 'vitest'
import { repository } from '../support/project.js'

/** The references of a receipt, as `path:line kind`, with `?` before a kind that is only possible. */
export function listed({ data }, references = data.references) {
  return references
    .map(({ path, line, kind, certainty }) => `${path}:${line} ${certainty === 'possible' ? '?' : ''}${kind}`)
    .sort()
}

/**
 * A test for each symbol, by its tag. A line that refers to it says so in a comment, as `[tag call]` or `[tag ?call]`.
 * No other line may be listed.
 */
export function testMarks(files, symbols) {
  const project = repository(files)
  // A long file is parsed in parts.
  const padding = '\n'.repeat(5000)
  const long = repository(
    Object.fromEntries(
      Object.entries(files).map(([path, text]) => [path, typeof text === 'string' ? text + padding : text]),
    ),
  )
  test.each(Object.entries(symbols))('%s: %s', async (tag, symbol) => {
    const marked = Object.entries(files).flatMap(([path, text]) =>
      String(text)
        .split('\n')
        .flatMap((line, row) =>
          [...line.matchAll(/\[(\w+) (\??\w+)\]/g)]
            .filter((mark) => mark[1] === tag)
            .map((mark) => `${path}:${row + 1} ${mark[2]}`),
        ),
    )
    expect(marked).not.toEqual([])
    // The second answer of each comes from the cache.
    for (const one of [project, project, long, long])
      expect(listed(await one.refs(symbol, { budget: 100_000 }))).toEqual(marked.sort())
  })
}

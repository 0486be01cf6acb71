import { expect, test } from 'vitest'
import { withoutFrontMatter } from '../../src/languages/markdown/front-matter.js'
import { outlineOf } from '../../src/languages/lookup.js'

test.each([
  ['---', 'a: 1', '---'],
  ['', '---', 'a: 1', '...'],
  ['+++', 'a = 1', '+++ '],
  ['', '---', '# a comment', 'a: 1', '---'],
])('front matter is neither text nor a heading: %j', (...block) => {
  const lines = [...block, '# Title']

  expect(withoutFrontMatter(lines.join('\n'))).toBe('# Title')
  expect(outlineOf('a.md', lines).definitions.map(({ name }) => name)).toEqual(['Title'])
})

test('a rule that is never closed opens none', () => {
  expect(withoutFrontMatter('---\nText')).toBe('---\nText')
})

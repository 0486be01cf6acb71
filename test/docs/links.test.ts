import { existsSync } from 'node:fs'
import { join, posix } from 'node:path'
import { expect, test } from 'vitest'
import { PACKAGE } from '../support/cli.js'
import { PAGES, proseOf } from './pages.js'

/** As GitHub makes them from headings. */
function anchorsOf(path) {
  const headings = proseOf(path).match(/(?<=^#+ ).+/gm)
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  )
}

function linksOf(page) {
  const targets = proseOf(page).match(/(?<=\]\()(?!\w+:)[^)]+/g) ?? []
  return targets.map((target) => {
    const [file, anchor] = target.split('#')
    return { page, target, anchor, path: file ? posix.join(posix.dirname(page), file) : page }
  })
}

test('every link leads to a file, and to a heading in it', () => {
  const links = PAGES.flatMap(linksOf)
  const broken = links.filter(
    ({ path, anchor }) => !existsSync(join(PACKAGE, path)) || (anchor && !anchorsOf(path).includes(anchor)),
  )

  expect(links.length).toBeGreaterThan(100)
  expect(broken.map(({ page, target }) => `${page}: ${target}`)).toEqual([])
})

test('the README links to every page', () => {
  const linked = ['README.md', ...linksOf('README.md').map(({ path }) => path)]

  expect(PAGES.filter((page) => !linked.includes(page))).toEqual([])
})

import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { PACKAGE } from '../support/cli.js'

export const PAGES = [
  'README.md',
  ...readdirSync(join(PACKAGE, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
]

/** The commands of the benchmarks are those of scripts, and need large clones. */
export const OWN_PAGES = PAGES.filter((path) => path !== 'docs/benchmarks.md')

const FENCED = /^(`{3,})(\w*)\n([^]*?)\n\1$/gm

export const textOf = (path) => readFileSync(join(PACKAGE, path), 'utf8')

export const proseOf = (path) => textOf(path).replace(FENCED, '')

/** The lines of the page's shell blocks. The last of a block has `shown`, if a block of text follows at once. */
export function examplesOf(path) {
  const blocks = [...textOf(path).matchAll(FENCED)]
  return blocks.flatMap(({ 0: whole, 2: language, 3: text, index }, at) => {
    if (!/^(?:sh|bash|shell)$/.test(language)) return []
    const next = blocks[at + 1]
    const shown = next?.[2] === 'text' && next.index === index + whole.length + 2 ? next[3] : undefined
    const lines = text.split('\n').map((line) => line.replace(/(?:^| +)# .*/, ''))
    return lines.map((line, place) => ({ line, shown: place === lines.length - 1 ? shown : undefined }))
  })
}

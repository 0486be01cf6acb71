import { readFileSync } from 'node:fs'
import { format, resolveConfig } from 'prettier'
import { LANGUAGES } from '../src/languages/lookup.js'
import type { Dialect, Language } from '../src/languages/shared/language.js'

export const LANGUAGES_PAGE = 'docs/languages.md'

const TABLE = /(?<=<!-- The table is written by `npm run schemas`\. -->\n\n)(?:\|.*\n)*/

/** The page, with its table as the descriptors have it. */
export async function languagesPage(): Promise<string> {
  const languages = LANGUAGES.filter(({ dialects }) => dialects.length > 0).toSorted((a, b) =>
    a.name.localeCompare(b.name, 'en'),
  )
  const rows = [
    ['Language', 'Files', 'Outline', 'Imports', '`refs`', 'Edits', 'Packages', 'Runners'],
    Array<string>(8).fill('-'),
    ...(await Promise.all(languages.map(rowOf))),
  ]
  const page = readFileSync(LANGUAGES_PAGE, 'utf8').replace(
    TABLE,
    rows.map((cells) => `| ${cells.join(' | ')} |\n`).join(''),
  )
  return format(page, { ...(await resolveConfig(LANGUAGES_PAGE)), filepath: LANGUAGES_PAGE })
}

async function rowOf(language: Language): Promise<string[]> {
  const { name, dialects, modules, ecosystems = [], tests } = language
  const [symbols, structure] = [await language.loadSymbolRules?.(), await language.loadStructureRules?.()]
  /** Says for which dialects it holds, unless that is all or none. */
  const where = (word: string, otherwise: string, holds: (dialect: Dialect, sample: string) => unknown): string => {
    const some = dialects.filter((dialect) => holds(dialect, `a.${dialect.extensions[0]!}`))
    return some.length === 0
      ? otherwise
      : some.length === dialects.length
        ? word
        : `${word}: ${some.map(({ id }) => id).join(', ')}`
  }
  const [{ isProse, isData }] = dialects as [Dialect]
  return [
    name,
    dialects.map(({ extensions }) => `\`.${extensions[0]!}\``).join(' '),
    isProse ? 'headings' : isData ? 'keys' : where('parsed', 'scanned', ({ loadGrammar }) => loadGrammar),
    where('followed', '', ({ scanner, isUnlinked }) => modules && scanner && !isUnlinked),
    where('resolved', (isProse ?? isData) ? '' : 'by name', (_, sample) => symbols?.wasmOf(sample)),
    where(structure?.names ? 'by symbol' : 'comments', '', (_, sample) => structure?.wasmOf(sample)),
    ecosystems.map(({ id }) => id).join(', '),
    tests?.runners?.join(', ') ?? '',
  ]
}

import { isMap, isNode, isScalar, parseDocument, type Document } from 'yaml'
import { findFrontMatter } from '../../../languages/markdown/front-matter.js'
import type { JsonPath } from '../../../repo/config/json-document.js'
import { yamlCauseOf } from '../../../repo/config/yaml-document.js'
import { lineAt } from '../../../util/lines.js'
import { isTable, type Table } from '../../../util/loose-values.js'

export interface FrontMatterBlock {
  /** Every single value is a string, so that `id: 0012` and `title: No` stay as written. Empty keys are left out. */
  fields: Table
  /** The 0-based line after the front matter. */
  bodyRow: number
  syntaxError?: { line: number; message: string }
  lineOf: (at: JsonPath) => number
}

const LONGEST = 50_000

/** Parses a note's front matter. Undefined when the file has none. */
export function frontMatterOf(lines: readonly string[]): FrontMatterBlock | undefined {
  const rows = findFrontMatter(lines)
  if (rows?.fence !== '---') return undefined
  const { opening, closing } = rows
  const broken = (line: number, message: string): FrontMatterBlock => ({
    fields: {},
    bodyRow: closing + 1,
    syntaxError: { line, message },
    lineOf: () => line,
  })
  if (closing < 0) return broken(opening + 1, 'the front matter has no closing ---')
  const source = lines.slice(opening + 1, closing).join('\n')
  if (source.length > LONGEST) return broken(opening + 1, `the front matter is over ${LONGEST} characters`)
  const lineAtOffset = (offset: number): number => opening + 1 + lineAt(source, offset)
  try {
    const document = parseDocument(source, { schema: 'failsafe', prettyErrors: false, logLevel: 'error' })
    const [error] = document.errors
    if (error) return broken(lineAtOffset(error.pos[0]), `the front matter is not YAML: ${yamlCauseOf(error)}`)
    const alias = /(?=\*)(?<=^[ \t]*(?:- |[\w-]+: (?:\[ ?)?))\*\S*[./]/m.exec(source)
    if (alias) return broken(lineAtOffset(alias.index), 'a glob that starts with * has to be in quotes')
    const value: unknown = document.toJS() ?? {}
    if (!isTable(value)) return broken(opening + 2, 'the front matter is not a list of keys and values')
    const stated = Object.entries(value).filter(
      ([key, field]) => field && (key === 'id' || key === 'title' || (field !== '~' && field !== 'null')),
    )
    const lineOf = (at: JsonPath): number => {
      const offset = offsetOf(document, at)
      return offset === undefined ? opening + 1 : lineAtOffset(offset)
    }
    return { fields: Object.fromEntries(stated), bodyRow: closing + 1, lineOf }
  } catch (error) {
    return broken(opening + 1, `the front matter is not YAML: ${yamlCauseOf(error)}`)
  }
}

/** The offset of an item in a list, else that of its key. */
function offsetOf(document: Document, at: JsonPath): number | undefined {
  const item = at.length > 1 ? document.getIn(at, true) : undefined
  const pairs = isMap(document.contents) ? document.contents.items : []
  const node = item ?? pairs.find(({ key }) => isScalar(key) && key.value === at[0])?.key
  return isNode(node) ? node.range?.[0] : undefined
}

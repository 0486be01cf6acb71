import {
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  printParseErrorCode,
  type Node,
  type ParseError,
} from 'jsonc-parser'
import { lineAt } from '../../util/lines.js'

/** The most levels of JSON. Within it, whatever reads a value may recurse. */
const DEEPEST_JSON = 100

export type JsonPath = readonly PropertyKey[]

/** JSON with comments and trailing commas that remembers where each value stood. */
export interface JsonDocument {
  value: unknown
  syntaxError: { line: number; message: string } | undefined
  /** Keys whose value replaces an earlier one in the same object. */
  repeatedKeys: { line: number; key: string }[]
  /** The line of the value, or of the nearest one around it when it is missing. */
  lineOf(path: JsonPath): number
}

export function parseJsonDocument(text: string): JsonDocument {
  try {
    const document = parsePlain(text) ?? parse(text)
    if (!isDeeperThan(document.value, DEEPEST_JSON)) return document
  } catch (error) {
    // The parser recurses, and runs out of stack before it runs out of brackets.
    if (!(error instanceof RangeError)) throw error
  }
  const syntaxError = { line: 1, message: 'it is nested too deeply' }
  return { value: undefined, syntaxError, repeatedKeys: [], lineOf: () => 1 }
}

function isDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(inner, levels - 1))
}

const STRING_OR_KEY = /(?<!\\)"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?/g

/** Plain JSON without a repeated key is read many times faster by the built-in parser. Lines are found when asked for. */
function parsePlain(text: string): JsonDocument | undefined {
  let value: unknown
  try {
    value = JSON.parse(text)
  } catch {
    return undefined
  }
  const keysIn = (json: string): number => json.replace(STRING_OR_KEY, '$1').split(':').length
  if (keysIn(text) !== keysIn(JSON.stringify(value))) return undefined
  let located: JsonDocument | undefined
  return { value, syntaxError: undefined, repeatedKeys: [], lineOf: (path) => (located ??= parse(text)).lineOf(path) }
}

function parse(text: string): JsonDocument {
  const errors: ParseError[] = []
  const tree = parseTree(text, errors, { allowTrailingComma: true })
  const lineOf = (path: JsonPath): number => {
    const node = tree && findNodeAtLocation(tree, path as (string | number)[])
    return node || path.length === 0 ? lineAt(text, node?.offset ?? 0) : lineOf(path.slice(0, -1))
  }
  const [error] = errors
  const syntaxError = error && { line: lineAt(text, error.offset), message: describeSyntaxError(text, error) }
  const repeatedKeys = repeatedKeysIn(tree).map((key) => ({ line: lineAt(text, key.offset), key: String(key.value) }))
  return { value: tree && getNodeValue(tree), syntaxError, repeatedKeys, lineOf }
}

function repeatedKeysIn(node: Node | undefined): Node[] {
  const children = node?.children ?? []
  const keys = node?.type === 'object' ? children.flatMap((property) => property.children?.[0] ?? []) : []
  const seen = new Set<unknown>()
  const repeated = keys.filter((key) => seen.size === seen.add(key.value).size)
  return [...repeated, ...children.flatMap(repeatedKeysIn)]
}

function describeSyntaxError(text: string, { error, offset }: ParseError): string {
  const what = printParseErrorCode(error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase()
  if (/^(?:<{7}|={7}|>{7})/.test(text.slice(offset))) return 'it holds the marks of a merge conflict'
  if (text.startsWith('```', offset)) return 'it holds the ``` of a Markdown code block'
  const character = text.codePointAt(offset)
  if (character === undefined) return text.trim() === '' ? 'the file is empty' : `${what} at the end of the file`
  // A no-break space or a curly quote looks right on the screen, so it is named by its number.
  const name = character < 127 ? '' : ` (U+${character.toString(16).toUpperCase().padStart(4, '0')})`
  return `${what} at \`${String.fromCodePoint(character)}\`${name}`
}

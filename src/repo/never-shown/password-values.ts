import { MASK } from './tokens.js'

/** An escaped or doubled quote neither opens nor closes one, or a run of them could be read in countless ways. */
export const QUOTED = String.raw`(?<!\\)"(?:[^"\\\n]|\\.)*"|(?<!')'(?:[^'\n]|'')*'(?!')`

const LONGEST_LEAD = 400

/** Values that show their own end: strings, a list of strings, and JSON's string on the line below its key. */
const DELIMITED = new RegExp(
  String.raw`"""[^]{0,4000}?"""|'''[^]{0,4000}?'''|${QUOTED}|\[(?:\s{0,80}(?:${QUOTED}),?){1,100}\s{0,80}\]|\n\s{0,80}(?:${QUOTED})(?=\s{0,80}[,}])`,
  'y',
)

/** A bare value ends with its line, at a comment, or with the string that it is in, as in "Server=db;Password=x". */
const BARE = /(?:\d+|true|false|null)(?=,)|[^\n]*?(?=\s#|"[,\]}]|"?(?:\n|$))/y
const BARE_IN_BRACES = /[^\n]*?(?=, | ?\}|"[,\]}]|,"|,?(?:\n|$))/y

const REFERENCE = /^(?:\$[{(]|\$[A-Z_][A-Z0-9_]*\b|\{\{|%\{|%\([\w.]+\)|<[^>]*>$|<%|(?:env|ENC)[(:[])/
const NO_VALUE = /^(?:true|false|null|none|~|)$/i
const YAML_REFERENCE = /^(?:\*[\w-]+$|![A-Za-z]+ )/
const VERSION_RANGE = /^(?:(?:[~^<>=]{1,2} ?\d+|\d+\.\d+)\.[\dx*]|workspace:|npm:)/

/** The fallback in `${DB_PASSWORD:-fallback}` and in Spring's `${db.password:fallback}`. */
const FALLBACK = /(\$\{(?:[A-Z_][A-Z0-9_]*|[\w-]+\.[\w.-]+):-?)(?![?$-])[^{}]+(?=\})/g

/** The text of the value that starts at `from`, whose key holds `keyAt`. Empty for an object, which has its own keys. */
export function valueAt(text: string, from: number, keyAt: number): string {
  const delimited = stickyMatch(DELIMITED, text, from)
  if (delimited) return delimited
  if (text[from] === '{' || text[from] === '[') return ''
  const before = text.slice(Math.max(keyAt - LONGEST_LEAD, 0), keyAt + 1)
  const lead = before.slice(before.lastIndexOf('\n') + 1)
  const inBraces = lead.lastIndexOf('{') > lead.lastIndexOf('}') && text[from] !== '$'
  const value = stickyMatch(inBraces ? BARE_IN_BRACES : BARE, text, from)
  if (!/^(?:[|>][+-]?)?\s*$/.test(value)) return value.trimEnd()
  const comment = stickyMatch(/ #[^\n]*/y, text, from + value.length)
  const block = blockBelow(text, from + value.length + comment.length, lead.search(/[^ -]/))
  const isObject = value.trim() === '' && /:(?:\s|$)/.test(block)
  return isObject ? '' : value + comment + block
}

/** A value as it may be shown. `word` is the part of its key that makes it suspect. */
export function maskedValue(word: string, value: string): string {
  if (value.startsWith('[')) return value.replace(new RegExp(QUOTED, 'g'), (entry) => maskedValue(word, entry))
  if (/^[ \t]*\n/.test(value))
    return value.replace(
      /^([ \t]*(?:- )?)([^\s#].*)/gm,
      (_, indent: string, line: string) => indent + maskedValue(word, line),
    )
  const content = value.replace(/^(["'])([^]*)\1$/, '$2')
  if (REFERENCE.test(content)) return value.replace(FALLBACK, `$1${MASK}`)
  if (NO_VALUE.test(content) || /^# /.test(value) || VERSION_RANGE.test(content) || YAML_REFERENCE.test(value))
    return value
  // `id-token: write` is a permission.
  if (content.length < 6 && !/^(?:pass|pwd|secret)/i.test(word)) return value
  const opening = /^(?:"""|'''|["']|!!str |[|>][+-]?(?: #[^\n]*(?=\n)|(?=\s*\n)))?/.exec(value)![0]
  const closing = /^["']/.test(opening) && value.endsWith(opening) && value.length > opening.length ? opening : ''
  return opening + value.slice(opening.length, value.length - closing.length).replace(/\S[^\n]*/g, MASK) + closing
}

/** The lines that belong to a YAML key: those indented deeper, and list entries at its own depth. */
function blockBelow(text: string, from: number, indent: number): string {
  return stickyMatch(new RegExp(String.raw`(?:\n(?: {${indent}}(?: |- )[^\n]*|(?=\n)))*`, 'y'), text, from)
}

function stickyMatch(pattern: RegExp, text: string, from: number): string {
  pattern.lastIndex = from
  return pattern.exec(text)?.[0] ?? ''
}

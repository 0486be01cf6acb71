import { MASK } from './tokens.js'

const CONFIG_FILE =
  /(?:\.(?:ya?ml|json[c5]?|toml|ini|cfg|conf|cnf|properties|npmrc|yarnrc)|\.env(?:[._-][^/]*)?)(?:\.(?:example|sample|template|dist))?$/i

const SECRET_WORD = String.raw`pass(?:word|wd|phrase)?|pwd|secret|token|(?:api|access|secret|private)[_.-]?key|secret_key_base|_auth`
const QUOTED = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\n]|'')*'`
const KEY = new RegExp(String.raw`(${SECRET_WORD})["']?[ \t]{0,40}[:=][ \t]{0,40}`, 'gi')
const VALUE = new RegExp(String.raw`"""[^]{0,4000}?"""|'''[^]{0,4000}?'''|${QUOTED}|[^\n]*`, 'y')

/** Kubernetes and CI files name a variable on one line and give its value on the next. */
const NAME_THEN_VALUE = new RegExp(
  String.raw`((?:${SECRET_WORD})["']?,?[ \t]{0,8}\n[ \t]{0,80}"?value"?:[ \t]{0,8})(${QUOTED}|[^\n]*)`,
  'gi',
)

const NOT_LITERAL =
  /^(?:$|\$[{(A-Z_]|\{\{|\{$|\[$|\[\]$|\{\}$|%[({]|<[^>]*>$|<%|(?:true|false|null|none|~)$|(?:env|ENC)[(:[])/
const YAML_REFERENCE = /^(?:\*[\w-]+$|![A-Za-z]+ |[{[])/
const VERSION_RANGE = /^(?:[~^<>=]|\d+\.\d+\.|workspace:|npm:)/

export function isConfigFile(path: string): boolean {
  return CONFIG_FILE.test(path)
}

/** Masks the literal values of password-like keys. References such as `${DB_PASSWORD}` stay, as do all lines. */
export function maskPasswords(text: string): string {
  let masked = ''
  let done = 0
  for (const key of text.matchAll(KEY)) {
    const from = key.index + key[0].length
    if (key.index < done || !startsWord(text, key.index)) continue
    const value = valueAt(text, from, key.index)
    masked += text.slice(done, from) + (isSecret(key[1]!, value) ? maskValue(value) : value)
    done = from + value.length
  }
  return (masked + text.slice(done)).replace(NAME_THEN_VALUE, (all, lead: string, value: string) =>
    isSecret('password', value) ? lead + maskValue(value) : all,
  )
}

/** `dbPass` and `PGPASSWORD` name secrets; `bypass` and `jsonwebtoken` do not. */
function startsWord(text: string, at: number): boolean {
  return (
    !/^(?:[a-z][a-z]|[A-Z][A-Z])/.test(text.slice(Math.max(at - 1, 0), at + 1)) ||
    /^passw|^secret/i.test(text.slice(at, at + 6))
  )
}

function valueAt(text: string, from: number, keyAt: number): string {
  VALUE.lastIndex = from
  const value = VALUE.exec(text)?.[0] ?? ''
  if (/^["']/.test(value)) return value
  if (/^[|>][+-]?\s*$/.test(value)) return value + blockBelow(text, from + value.length, keyAt)
  // An object is no password, but may hold one.
  if (/^[{[]/.test(value)) return ''
  // In JSON, or inside a quoted string such as "Server=db;Password=x", the value ends before the line does.
  const end = /^(?:\d+|true|false|null)(?=[,}])/.exec(value)?.[0].length ?? value.search(/\s#|"[,\]}]|"$/)
  return (end < 0 ? value : value.slice(0, end)).trimEnd()
}

/** The lines of a YAML block scalar: those indented deeper than its key. */
function blockBelow(text: string, from: number, keyAt: number): string {
  const indent = text.slice(text.lastIndexOf('\n', keyAt) + 1, keyAt + 1).search(/[^ -]/)
  const block = new RegExp(String.raw`(?:\n(?: {${indent + 1}}[^\n]*|(?=\n)))*`, 'y')
  block.lastIndex = from
  return block.exec(text)?.[0] ?? ''
}

function isSecret(word: string, value: string): boolean {
  const content = value.replace(/^(["'])([^]*)\1$/, '$2')
  if (NOT_LITERAL.test(content) || (content === value && YAML_REFERENCE.test(value))) return false
  if (/^(?:pass|pwd)/i.test(word)) return true
  // `id-token: write` is a permission, and "csrf-token": "^1.0.0" a dependency.
  return !VERSION_RANGE.test(content) && (/^secret/i.test(word) || content.length >= 6)
}

function maskValue(value: string): string {
  const opening = /^(?:"""|'''|["']|[|>][+-]?(?=\s*\n))?/.exec(value)![0]
  const closing = /^["']/.test(opening) && value.endsWith(opening) && value.length > opening.length ? opening : ''
  return opening + value.slice(opening.length, value.length - closing.length).replace(/\S[^\n]*/g, MASK) + closing
}

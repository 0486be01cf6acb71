import type { Scan } from './rule.js'
import type { NameMention, SecretName } from './secret-names.js'
import { addIfSecret, isMixed, looksGenerated } from './secret-values.js'
import { leadOf, lineEndOf, matchAt } from './spans.js'

/** Nothing but indentation, a list's dash or a comment sign comes before the key. `.npmrc` puts a registry there. */
export const STARTS_LINE = /^\s{0,90}(?:[#;] ?|\/\/\S{1,150}:)?(?:- +)*(?:export |override )?["']?$/

/** A word ends at what parts the settings of a connection string or a URL, and before a sentence's punctuation. */
const WORD = /[^\s"'`;&<\\]{0,4000}[^\s"'`;&<\\.,:)\]]/y
const SHELL_WORD = /[^\s"'`]{0,4000}[^\s"'`;)]/y
const IN_BRACES = /[^\n]{1,400}?(?=, | ?\}|"[,\]}]|,"|,?(?:\n|$))/y

const CALL = /^(?:[\w$]+(?:(?:\.|::|->)[\w$]+)+|[a-z_]+\d*|[a-z]+(?:[A-Z][a-z]+)+)[([]/
const MEMBER = /^[a-z_$][\w$]*(?:\.[a-z_$][\w$]*)+$/i
/** An alias, a tag, a collection, a comment or the header of a block. */
const YAML_SYNTAX = /^(?:\*[\w-]+$|![A-Za-z]+(?: |$)|[[{#]|[|>][+-]?$)/

/** In characters on each side. */
const SCOPE = 20_000

/** Reads a value without quotes at `at`. The operator comes with the spaces around it. */
export function readBare(scan: Scan, mention: NameMention, operator: string, at: number): void {
  if (!/^(?:[:?+]?=|:(?:\*\*)?)$/.test(operator.trim())) return
  const { text, kind } = scan
  const { name, start, isField } = mention
  const lead = leadOf(text, start)
  const open = scan.openAt(at)
  const isQuoted = open !== '' && open !== '#'
  const startsLine = isField === true || (!isQuoted && STARTS_LINE.test(lead))
  const isInBraces = !isQuoted && operator !== '=' && /[{,] ?["']?$/.test(lead)
  const written = text.slice(start, mention.end)
  // A variable of the environment, a flag, or a part of a connection string or a URL.
  const isSetting = kind === 'config' || kind === 'shell' || /^[A-Z][A-Z\d_]*$|^-/.test(written) || /[;&?]$/.test(lead)

  if (kind === 'config' && (startsLine || isInBraces)) readEntry(scan, name, at, operator.trim() === ':', !startsLine)
  else if (kind === 'code' && open === '') readWord(scan, at, name, (word) => isNoVariable(text, at, word))
  else if (operator === '=' && isSetting)
    readWord(scan, at, name, () => true, kind === 'shell' && !isQuoted ? SHELL_WORD : WORD)
  else readInText(scan, mention, operator, at, startsLine)
}

/** The value of a key in a config file, up to the end of its line or its place in braces. */
function readEntry(scan: Scan, name: SecretName, at: number, isYaml: boolean, isInBraces: boolean): void {
  const { text } = scan
  const line = isInBraces ? (matchAt(IN_BRACES, text, at)?.[0] ?? '') : text.slice(at, lineEndOf(text, at))
  const value = line.split(/\s#/, 1)[0]!.trimEnd()
  if (name.isPlural && /^\[[^"']*\]$/.test(value))
    for (const { 0: entry, index } of value.matchAll(/[^\s,[\]{}]+/g))
      addIfSecret(scan, { start: at + index, end: at + index + entry.length }, name)
  // A config may hold a script, and TOML has collections too.
  const isSyntax =
    (isYaml ? YAML_SYNTAX : /^[[{](?:$|["'\s])/).test(value) || (CALL.test(value) && /\)[,;]?$/.test(value))
  if (isSyntax || (/[,;]$/.test(value) && MEMBER.test(value.slice(0, -1)))) return
  const hasComma = /^(?:-?[\d.]+|true|false|null),$/.test(value)
  addIfSecret(scan, { start: at, end: at + value.length - Number(hasComma) }, name)
}

/** Source may hold a config in a string of many lines. A variable would be named somewhere else too. */
function isNoVariable(text: string, at: number, word: string): boolean {
  if (!/^(?!0x)[\w+/=-]+$/.test(word) || !looksGenerated(word)) return false
  return text.slice(Math.max(at - SCOPE, 0), at + SCOPE).split(word, 3).length === 2
}

/** In prose, a comment or a string, where a sentence or an example of code may follow the name too. */
function readInText(
  scan: Scan,
  { name, start, end }: NameMention,
  operator: string,
  from: number,
  startsLine: boolean,
): void {
  const { text } = scan
  const written = text.slice(start, end)
  const scheme = name.words.endsWith('authorization') ? matchAt(/[A-Za-z-]{3,10} (?=\S)/y, text, from)?.[0] : undefined
  const at = from + (scheme?.length ?? 0)
  readWord(scan, at, name, (word) => {
    const next = text[at + word.length] ?? '\n'
    const isHeader =
      operator === ': ' && /^(?:X-|(?:Proxy-)?Authorization|\w+-(?:token|key)$)/i.test(written) && /[\n"']/.test(next)
    if (isHeader) return true
    if (MEMBER.test(word)) return false
    const isYaml = operator === ': ' && startsLine && /^[a-z]/.test(written) && next === '\n' && !word.includes('_')
    const needsNoLength = name.strength === 'password' || operator === '='
    return isYaml || looksGenerated(word) || (isMixed(word) && (needsNoLength || word.length >= 16))
  })
}

/** The word at a position, if `accepts` takes it for a value. */
export function readWord(
  scan: Scan,
  at: number,
  name: SecretName,
  accepts: (word: string) => boolean,
  pattern = WORD,
): void {
  const word = matchAt(pattern, scan.text, at)?.[0]
  if (word !== undefined && !CALL.test(word) && accepts(word))
    addIfSecret(scan, { start: at, end: at + word.length }, name)
}

import { readBare, STARTS_LINE } from './bare-values.js'
import type { Scan } from './rule.js'
import type { NameMention, SecretName, Strength } from './secret-names.js'
import { addIfSecret, isMixed } from './secret-values.js'
import { lastGroupOf, leadOf, matchAt, type TextSpan } from './spans.js'
import { stringAt, stringsOfExpression } from './strings.js'
import { columnOf, scalarsBelow } from './yaml-values.js'

/** Before the name in `isHidden ? "password" : "text"`, in the ARN of a secret, and in `Public key: …`. */
const GIVES_NO_VALUE = /\? ["']$|\d:$|public $/i

/** Calls that only convert the string that they are given. */
const CONVERSION =
  /^(?:(?:new )?(?:\[\]byte|[Ss]tring(?:::from|\.init)?|str|Some|Ok|Secret\w{0,8}(?:::new)?|Buffer\.from|[\w.]{0,20}b64decode|atob|sensitive|aws\.String|ptr\.To|Optional\.of)?\(\s{0,90}){1,3}\w{0,2}$/
/** What comes before a default: `|| "x"`, `default="x"`, `fetch(name) { "x" }`. */
const BEFORE_DEFAULT = /(?:\|\||\?[?:]|\bor|default ?[=:]|(?:unwrap_or|orElse)\(|\) \{)\s{0,90}$/
const OPENS_LIST = /^(?:\[|\(|&\[|vec!\[|array\(|(?:new String\[\] ?|\[\]string)?\{|(?:List|Set)\.of\(|listOf\()/

/** Reads the value at `at`, which `operator` gives to a name. The operator comes with the spaces around it. */
export function readAssigned(scan: Scan, mention: NameMention, operator: string, at: number): void {
  const { text, kind } = scan
  const { name } = mention
  const fallback =
    text.startsWith('${', mention.start - 2) && matchAt(/[-=]?(?![?+$])([^{}\n]{1,200})(?=\})/y, text, at)
  if (fallback) return void addIfSecret(scan, lastGroupOf(fallback), name)
  if (GIVES_NO_VALUE.test(text.slice(Math.max(mention.start - 8, 0), mention.start))) return
  const from = at + matchAt(/(?:!!str |&[\w-]{1,40} |\\\n\s{0,90})?/y, text, at)![0].length
  if (kind === 'shell' && text[from] === '`') return
  if (readString(scan, from, name, name.strength, mention.start)) return
  if (readLines(scan, mention, operator, from)) return
  if (kind === 'code' || /^(?:[[{(]|[\w.$:]{1,80}[([])/.test(text.slice(from, from + 82)))
    readExpression(scan, name, from)
  readBare(scan, mention, operator, from)
}

/** False when no string starts there. `nameAt` tells apart a quote that only closes the string that the name is in. */
export function readString(scan: Scan, at: number, name: SecretName, strength = name.strength, nameAt = at): boolean {
  const { text } = scan
  let string = stringAt(text, at)
  if (!string) return false
  const scheme = matchAt(/(?:Bearer|Basic|[Tt]oken) ["'] ?[+.] ?(?=["'])/y, text, string.start)?.[0]
  if (scheme !== undefined) return readString(scan, string.start + scheme.length, name, strength, nameAt)
  const value = text.slice(string.start, string.end)
  if (value.includes('\n')) addLines(scan, string, name, strength)
  else if (scan.openAt(nameAt) !== '' && scan.openAt(at) === string.quote && !/^[\w+/=-]+$/.test(value)) return true
  else if (addIfSecret(scan, string, name, strength))
    for (let joint; (joint = matchAt(/[ \t]{0,4}[+.\\]\s{0,90}|\s{1,90}\+ ?| /y, text, string.after)?.[0]);) {
      const next = stringAt(text, string.after + joint.length)
      if (!next || joint === ' ' || /\s/.test(text.slice(next.start, next.end))) break
      scan.spans.push((string = next))
    }
  return true
}

/** A value of several lines is secret as a whole if one of them is. */
function addLines(scan: Scan, { start, end }: TextSpan, name: SecretName, strength: Strength): void {
  for (const { 0: line, index } of scan.text.slice(start, end).matchAll(/\S(?:[^\n]*\S)?/g)) {
    if (line.startsWith('-----')) return
    if (!/\s/.test(line) || line.length === end - start)
      if (addIfSecret(scan, { start: start + index, end: start + index + line.length }, name, strength))
        return void scan.spans.push({ start, end })
  }
}

/** A value on the lines below: a string, a here document or a YAML block. False when the value is on this line. */
function readLines(scan: Scan, { name, start }: NameMention, operator: string, at: number): boolean {
  const { text, kind } = scan
  const document = matchAt(/<<[-~<]?["']?(\w{1,20})["']?\n([^]{0,4000}?)(?=\n\s{0,40}\1\b)/y, text, at)
  if (document) return (addLines(scan, lastGroupOf(document), name, name.strength), true)
  const below = matchAt(/\n\s{0,90}(?=\w{0,2}["'])/y, text, at)?.[0]
  const string = below === undefined ? undefined : stringAt(text, at + below.length)
  const isOwn = string && (kind === 'code' || operator.includes(':')) && !matchAt(/ ?[:=]/y, text, string.after)
  if (isOwn && string.quote.length === 1) return readString(scan, at + below!.length, name)
  if (operator.trim() !== ':' || kind === 'code') return false
  const lead = leadOf(text, start)
  const scalars = scalarsBelow(text, at, columnOf(lead))
  for (const scalar of (STARTS_LINE.test(lead) && scalars) || []) {
    const value = text.slice(scalar.start, scalar.end)
    if (value.includes('\n')) addLines(scan, scalar, name, name.strength)
    else if (/^(?:value|default)?$/i.test(scalar.key ?? '') && (kind === 'config' || !/\s/.test(value)))
      addIfSecret(scan, scalar, name)
    else if (isOneOfMany(name, scalar.key ?? '', value)) addIfSecret(scan, scalar, name, 'password')
  }
  return scalars !== undefined
}

/** `passwords` may be a map from users to theirs. */
function isOneOfMany({ isPlural, strength }: SecretName, key: string, value: string): boolean {
  return (
    isPlural === true &&
    strength !== 'key' &&
    isMixed(value) &&
    !/name|user|id|file|key|host|region|algorithm/i.test(key) &&
    !/^[\w-]+[-./:=]/.test(value)
  )
}

/** Strings that are converted, listed or given as a default are the value. Any other has to look generated. */
function readExpression(scan: Scan, name: SecretName, at: number): void {
  const { text } = scan
  const { strings } = stringsOfExpression(text, at)
  const opening = strings[0]?.lead ?? ''
  const isList = name.isPlural === true && OPENS_LIST.test(opening)
  let [isJoined, key] = [false, '']
  for (const [number, string] of strings.entries()) {
    const { lead, depth } = string
    const value = text.slice(string.start, string.end)
    const isConverted = number === 0 && CONVERSION.test(lead) && !(lead.startsWith('(') && text[string.after] === ',')
    const isEntry = isList && depth === 1
    if (isJoined && /^\+?$/.test(lead.trim())) scan.spans.push(string)
    else if (isConverted || BEFORE_DEFAULT.test(lead) || (isEntry && string.isWhole))
      isJoined = addIfSecret(scan, string, name)
    else if (matchAt(/\s{0,4}(?::|=>)/y, text, string.after) && !lead.includes('?')) key = value
    else if (isEntry && isOneOfMany(name, key + lead, value)) addIfSecret(scan, string, name, 'password')
    else if (name.strength !== 'key' && depth <= 2 && !opening.startsWith('{')) addIfSecret(scan, string, name, 'key')
  }
}

/** The argument of `setPassword("x")`, or one that looks generated among several. */
export function readArguments(scan: Scan, { name }: NameMention, at: number): void {
  if (name.strength === 'key') return
  const only = stringAt(scan.text, at + 1)
  if (only && scan.text[only.after] === ')' && /(?:^|_)(?:set|with|check)_|password(?:_equals)?$/.test(name.words))
    readString(scan, at + 1, name)
  else if (only || name.strength !== 'token') readExpression(scan, { ...name, strength: 'token' }, at)
}

import { readArguments, readAssigned, readString } from './assigned-values.js'
import { readWord } from './bare-values.js'
import type { MaskingRule, Scan } from './rule.js'
import { NAME_PARTS, PASSWORD_NAME, secretNameOf, type NameMention, type SecretName } from './secret-names.js'
import { addIfSecret, isMixed, looksGenerated } from './secret-values.js'
import { leadOf, matchAt } from './spans.js'
import { stringAt } from './strings.js'

const LONGEST_NAME = 100

const NAME_UNITS = new Uint8Array(128).map((_, unit) => Number(/[\w.-]/.test(String.fromCharCode(unit))))

/** What may close a name: a quote, Markdown's emphasis, and the bracket of `settings["password"]`. */
const CLOSING = /(?:\\?["']|`|\*\*|&quot;)?\]?/y

/** A type between a name and its `=`, as TypeScript, Go, C, Visual Basic and C# write it. */
const TYPE = String.raw`[?!]?:[ \t]?[A-Za-z&\[][\w&'<>\[\].|?]{0,40}(?: \|? ?[A-Za-z]{1,20}){0,2}(?= =)|(?: As)? [sS]tring|\[\w{0,20}\]| \{ get;[ a-z;]{0,20}\}`
const ASSIGNS = new RegExp(
  String.raw`(?:${TYPE})?[ \t]{0,40}(=>|[=!]==?|:?:=|[?+]=|\|\|=?|\?\?=?|<-|=(?!~)|:(?!:))(?:\*\*(?= ))?[ \t]{0,40}`,
  'y',
)

/** A call that sets or looks up something by name, and takes its value or a default next. */
const TAKES_A_VALUE = /(?:set|put|add|def|get|env|fetch|header|prop|config)\w{0,20}[( ]\s{0,4}\\?["':]$|\[\s?:$/i

/** The name is itself the value of a field such as `name`, and the secret is in a field beside it. */
const NAMED_BY_FIELD = /(?:name|key|variable)["']?(?:[ \t]{0,20}[:=][ \t]{0,4}|[ >])["']?[\w/:@-]{0,80}$/i
const VALUE_FIELD = String.raw`["']?(?:\w{0,9}value|default)["']?[ \t]{0,20}[:=][ \t]{0,4}`
const OTHER_FIELD = String.raw`(?!["']?(?:name|key)\b)["']?\w{1,30}["']?[ \t]{0,20}[:=][ \t]{0,4}(?:"[^"\n]{0,300}"|[^\s"{}]{1,60}),?\s{1,90}`
const VALUE_AFTER = new RegExp(String.raw`(?:,|\s?\{)?\s{0,90}(?:${OTHER_FIELD}){0,4}${VALUE_FIELD}`, 'iy')
const VALUE_BEFORE = new RegExp(
  String.raw`((?:- |\{\s{0,90}|<\w{1,30} )${VALUE_FIELD})[^\n{}]{1,300}?\s{0,90}["']?(?:name|key)["']?[ \t]{0,4}[:=][ \t]{0,4}["']?$`,
  'i',
)

/** From the end of a name in XML to the text of its element, or of the `value` element that follows. */
const XML_TEXT =
  /(?:[^<>]{0,200}(?<!\/)>|<\/(?:[\w-]{0,20}name|key)>)\s{0,90}(?:<(?:[\w-]{0,20}value|string)>\s{0,90})?(?:<!\[CDATA\[([^]{1,2000}?)\]\]>|([^<>\s][^<>]{0,2000}))(?=\s{0,90}<\/)/diy

/** A line that is a name, a space and a value: Docker's `ENV`, a shell's `setenv`, or a directive of a config file. */
const SETS_A_VARIABLE =
  /(?:^\s{0,8}(?:ENV|setx|setenv|SetEnv|set(?: -\w{1,4})?)|config(?:ure)? set) (?:\/\/\S{1,150}:)?$/

/** Up to the end of a name that a string follows without an operator: in C, Gradle, nginx, Elixir, Lisp and SQL. */
const BEFORE_DIRECTIVE =
  /(?:^\s{0,90}(?:# ?define |set \$)?|[@:{] ?|\(def\w{0,8} )[\w.-]{1,100}$| PASSWORD$|(?:with|login) password$/

/** Most names are keys, whose values have to look generated. This turns nearly all of them down at once. */
const GENERATED_NEARBY = /[^]{0,200}?(?:[A-Za-z]\d{1,20}[A-Za-z]|[a-z][A-Z]{1,3}[a-z]{1,2}[A-Z])/y

/** SQL's way to give a password. A comment may use the same words, but not in capitals or after a quoted user. */
const IDENTIFIED_BY = /IDENTIFIED (?:WITH \w{1,40} )?BY |(?<=['"`] |user \w{1,40} )identified (?:with \w{1,40} )?by /y

/** After a flag in prose or in a usage line, these are not its value. */
const NO_ARGUMENT =
  /^(?:[A-Z_]+|[-[<(|].*|an?|and|or|is|to|if|in|for|the|with|was|will|option|flag|argument|parameter|switch|value|instead)[.,:]?$/

/** Literal values that are known as secrets by the name that they are given. */
export const NAMED_SECRETS: MaskingRule = {
  cues: [...NAME_PARTS, 'identified'],
  read(scan, at, cue) {
    const { text } = scan
    const latest = scan.spans.at(-1)
    if (latest && latest.start <= at && at < latest.end) return latest.end
    let [start, end] = [at, at + cue.length]
    while (NAME_UNITS[text.charCodeAt(start - 1)] === 1) start--
    while (NAME_UNITS[text.charCodeAt(end)] === 1) end++
    // A word alone on its line, such as Python's `pass`.
    if (end - start === cue.length && text[end] === '\n' && text.endsWith('   ', start)) return end
    const name = end - start > LONGEST_NAME ? undefined : secretNameOf(text.slice(start, end))
    if (name && (name.strength !== 'key' || matchAt(GENERATED_NEARBY, text, end)))
      readAfter(scan, { name: sharpened(name, scan, start), start, end })
    const login = cue === 'identified' && matchAt(IDENTIFIED_BY, text, at)?.[0]
    if (login) readString(scan, at + login.length, PASSWORD_NAME)
    return end
  },
}

/** In a config file, a script or a flag, `token` has no second meaning. */
function sharpened(name: SecretName, { text, kind }: Scan, start: number): SecretName {
  const isSetting = kind === 'config' || kind === 'shell' || text.startsWith('--', start)
  return isSetting && name.strength === 'token' && /tokens?$/.test(name.words) ? { ...name, strength: 'apiKey' } : name
}

/** Finds where the value of a name starts, by what follows the name. */
function readAfter(scan: Scan, mention: NameMention): void {
  const { text } = scan
  const { name, start } = mention
  const end = mention.end + matchAt(CLOSING, text, mention.end)![0].length
  const operator = matchAt(ASSIGNS, text, end)?.[0]
  if (operator !== undefined) readAssigned(scan, mention, operator, end + operator.length)
  // A plain `key` is far too common a word, unless it is an element or a flag.
  else if (!/^keys?$/.test(name.words) || text[start - 1] === '<' || text[start] === '-')
    readUnassigned(scan, mention, end)
}

/** The value is in an element, in a field beside the name, in the next argument, or after a space. */
function readUnassigned(scan: Scan, mention: NameMention, end: number): void {
  const { text } = scan
  const { name, start } = mention
  const lead = leadOf(text, start)
  if (NAMED_BY_FIELD.test(lead) && readPair(scan, mention, end)) return
  const isFlag = text[start] === '-' && /(?:^|[\s"'`=])$/.test(lead)
  const comma = matchAt(/,\s{0,90}/y, text, end)?.[0]
  if (/<(?:\w{1,20}:)?$/.test(lead)) readXmlText(scan, mention)
  else if (comma !== undefined) {
    const next = end + comma.length
    if (isFlag ? !/^["']-/.test(text.slice(next, next + 2)) : TAKES_A_VALUE.test(lead)) readString(scan, next, name)
    else if (/password|apiKey/.test(name.strength) && isPair(text, lead, next)) readString(scan, next, name, 'token')
    else if (end > mention.end) readString(scan, next, name, 'key')
  } else if (text[end] === '(') readArguments(scan, mention, end)
  else if (text.startsWith(') { ', end) && TAKES_A_VALUE.test(lead)) readString(scan, end + 4, name)
  else if (text[end] === '{') readString(scan, end + 1, name)
  else if (isFlag) readAfterFlag(scan, mention, end)
  else if (end === mention.end || text[end - 1] === '`') readAfterSpace(scan, mention, end, lead)
}

/** A tuple of two, as in a list of headers or in Erlang's config. */
function isPair(text: string, lead: string, next: number): boolean {
  return /(?<![\w>])[({[]["']?$/.test(lead) && /[)}\]]/.test(text[stringAt(text, next)?.after ?? -1] ?? '')
}

function readXmlText(scan: Scan, { name, end }: NameMention): void {
  const [start, last] = matchAt(XML_TEXT, scan.text, end)?.indices!.slice(1).find(Boolean) ?? []
  if (start !== undefined)
    addIfSecret(scan, { start, end: start + scan.text.slice(start, last).trimEnd().length }, name)
}

/** False when no value stands beside the name. */
function readPair(scan: Scan, mention: NameMention, end: number): boolean {
  const { text, spans } = scan
  const found = spans.length
  const from = Math.max(mention.start - 500, 0)
  const after = matchAt(VALUE_AFTER, text, end)?.[0]
  const before = after === undefined ? VALUE_BEFORE.exec(text.slice(from, mention.start)) : null
  const at = after === undefined ? before && from + before.index + before[1]!.length : end + after.length
  if (at === null) readXmlText(scan, { ...mention, end })
  else readAssigned(scan, { ...mention, isField: true }, ': ', at)
  return at !== null || spans.length > found
}

/** The value follows after a space, on a continued line, or as the next entry of a YAML list. */
function readAfterFlag(scan: Scan, { name }: NameMention, end: number): void {
  const gap = matchAt(/ (?:\\\n\s{0,90})?|\n\s{0,90}- /y, scan.text, end)?.[0]
  if (gap === undefined || readString(scan, end + gap.length, name)) return
  const at = end + gap.length
  const isSentence =
    (scan.kind === 'prose' || scan.openAt(at) === '#') && matchAt(/[a-z]{1,20} [a-z]{1,20}\s/y, scan.text, at)
  if (!isSentence) readWord(scan, at, name, (word) => !NO_ARGUMENT.test(word))
}

function readAfterSpace(scan: Scan, { name, start }: NameMention, end: number, lead: string): void {
  const { text, kind } = scan
  const gap = matchAt(/[ \t]{1,40}(?:is |\| {1,40})?/y, text, end)?.[0]
  if (gap === undefined) return
  const at = end + gap.length
  const string = stringAt(text, at)
  const isSet = SETS_A_VARIABLE.test(lead)
  if (string) {
    const value = text.slice(string.start, string.end)
    const isDirective =
      string.quote !== '`' && gap.trim() === '' && BEFORE_DIRECTIVE.test(lead + text.slice(start, end))
    if (
      isSet ||
      name.words === 'authorization' ||
      (isDirective && !/\s/.test(value)) ||
      (isMixed(value) && name.words !== 'pass')
    )
      readString(scan, at, name)
  } else if (isSet) readWord(scan, at, name, () => true)
  else if (name.words === 'bearer') readWord(scan, at, PASSWORD_NAME, (word) => isMixed(word) || word.length >= 20)
  else if (kind === 'config' && lead.trim() === '' && name.strength === 'password')
    readWord(scan, at, name, (word) => /^;?$/.test(matchAt(/.{0,2}/y, text, at + word.length)![0]) || isMixed(word))
  else if (name.strength !== 'key' && (kind !== 'code' || scan.openAt(start) !== ''))
    readWord(scan, at, name, (word) => looksGenerated(word) || (gap.trim() !== '' && isMixed(word)))
}

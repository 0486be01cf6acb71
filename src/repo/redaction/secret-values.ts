import type { FileKind } from './file-kind.js'
import type { Scan } from './rule.js'
import { wordsOf, type SecretName, type Strength } from './secret-names.js'
import type { TextSpan } from './spans.js'

const SCHEME = /^(?:Bearer|Basic|Token|Bot|OAuth|Negotiate|NTLM|Api-?Key|Key|SSWS) (?=\S+$)/i

/** A variable, a template or a format that is filled in later. */
const REFERENCE =
  /^\$(?:[{(]|[A-Z_][A-Z0-9_]*\b|[A-Za-z_]+(?:$|:|\.[a-z]|->)|\d$)|^%(?:\([\w.]+\)|\w+%$|[a-z]$)|^@(?:[\w.]+@$|[A-Z][A-Z\d_]+$|\.?\/)|^<[^>]*>$|^(?:env|ENC)[(:[]|\{\{|\{%|<[%?]|\\\(|[$#%]\{[\w.]|^\{(?:[\w.[\]]*\}|\w{1,40}[.(].*\}$)|\{[a-z_.]{1,40}\}/

/** The fallback in `${DB_PASSWORD:-fallback}` and in Spring's `${db.password:fallback}`. */
const FALLBACK = /^(\$\{(?:[A-Z_][A-Z0-9_]*|[\w-]+\.[\w.-]+):[-=]?)(?![?$=+-])([^{}]+)\}$/

const NO_VALUE =
  /^(?:true|false|yes|no|on|off|null|nil|none|undefined|string|str|text|boolean|bool|object|number|function|required|optional|inherit|hidden|read|write|include|omit|same-origin|\[?masked(?:\].*)?|[\W_]*|x{3,}|\\[nrt0])$/i
const PLACEHOLDER =
  /(?:^|[\W_])(?:your|placeholder|redacted|todo|x{4})|[\W_]here$|\.\.\.|…|\*{3}|%[sd]\b|^\[[\w -]+\]$|^__\w+__$/i
const VERSION_RANGE = /^(?:(?:[~^<>=]{1,2} ?\d+|\d+\.\d+)\.[\dx*]|workspace:|npm:)/

/** A URL, a path or a file name says where the secret is. A password in a URL is found by its own rule. */
const LOCATION =
  /^(?:\(?\[[^\]]{1,80}\]\(|[a-z][a-z\d+]{1,20}:\/\/|[a-z.]{1,30}\.(?:com|org|io)\/|arn:|(?:file|classpath|vault):|~\/|\.\.?\/|[A-Z]:\\)|^\/[A-Z]?[a-z_.-]{2,40}(?:\/|$)|^[\w./-]{1,200}\.(?:pem|key|crt|pub|json|ya?ml|txt|html?|[jt]sx?|py|php|vue|svg|png|jks|p12)$/

/** A label that starts like a sentence holds one of these. A passphrase seldom does both. */
const IN_A_SENTENCE =
  /\b(?:passw(?:or)?ds?|passphrase|secret|token|key|the|is|are|be|for|to|of|de)\b|[.?!:]$|[^\0-\x7f]/i
/** Even without a capital, these ask for a value or complain of one. */
const IN_A_MESSAGE = /\b(?:your|must|should|required|invalid|incorrect|missing|enter|please|too|cannot|can't|is not)\b/i
/** It has no capitals, or none that a label needs. */
const OTHER_SCRIPT = /[\u0370-\uffff]/
const WORD_FOR_PASSWORD =
  /^(?:Passw(?:or)?d|Passphrase|Secret|Passwort|Kennwort|Wachtwoord|Senha|Passord|Salasana)s?:?$/

/**
 * Adds the secret part of a value to the scan, and says whether it has one. Pass a lower `strength` than the name's
 * where the syntax leaves doubt that the value belongs to it.
 */
export function addIfSecret(scan: Scan, { start, end }: TextSpan, name: SecretName, strength = name.strength): boolean {
  const value = scan.text.slice(start, end)
  const [, lead = SCHEME.exec(value)?.[0] ?? '', secret = value.slice(lead.length)] = FALLBACK.exec(value) ?? []
  if (!isSecret(secret, name, strength, scan.kind)) return false
  scan.spans.push({ start: start + lead.length, end: start + lead.length + secret.length })
  return true
}

/** Stands for a value that is given elsewhere, or for none. */
export function isStandIn(value: string): boolean {
  return REFERENCE.test(value) || NO_VALUE.test(value)
}

function isSecret(value: string, name: SecretName, strength: Strength, kind: FileKind): boolean {
  if (strength === 'key') return isKeyMaterial(value, name)
  if (isStandIn(value) || LOCATION.test(value) || VERSION_RANGE.test(value)) return false
  if (looksGenerated(value)) return true
  if (PLACEHOLDER.test(value)) return false
  if (kind === 'translation') return strength !== 'token' && isMixed(value) && !isLabel(value)
  if (strength === 'token')
    return isMixed(value) && (value.length >= 10 || name.words.endsWith('_token')) && !/[:/.=]|^[A-Z\d_]+$/.test(value)
  if (isLabel(value)) return false
  if (strength === 'apiKey' && (value.length < 6 || /\s/.test(value))) return false
  return !namesIt(value, name, kind)
}

/** A plain `key` is mostly that of a map, where an id or a hash would be no secret. */
function isKeyMaterial(value: string, { words }: SecretName): boolean {
  const isPlain = /^keys?$|_keys$/.test(words)
  if (value.length < (isPlain ? 20 : 12) || !/^(?:base64:)?[\w+/=-]+$/.test(value)) return false
  return looksGenerated(value) && !LOCATION.test(value) && (!isPlain || /[A-Za-z\d]{16}/.test(value))
}

/** Whether a word has both letters and digits. */
export function isMixed(value: string): boolean {
  return value.length >= 6 && /[a-z][!-,.@]?\d|\d[a-z]/i.test(value) && !/\s/.test(value)
}

/** It changes between letters and digits, or between cases, more often than a name such as `sha256Digest` does. */
export function looksGenerated(value: string): boolean {
  if (value.length < 8 || /[^!-~]/.test(value)) return false
  const words = wordsOf(value)
  const changes = value.match(/[a-z](?=\d)|\d(?=[a-z])/gi)?.length ?? 0
  if (changes >= 3 && changes * 8 >= value.length) return true
  const cases = value.match(/[a-z][A-Z]/g)?.length ?? 0
  return value.length >= 16 && cases >= 3 && value.length < 3.2 * words.length
}

function isLabel(written: string): boolean {
  const value = written.trim()
  const isCapitalised = /^[A-Z\xc0-\xde]/.test(value)
  if (/\s/.test(value))
    return IN_A_MESSAGE.test(value) || OTHER_SCRIPT.test(value) || (isCapitalised && IN_A_SENTENCE.test(value))
  const isForeignWord = OTHER_SCRIPT.test(value) || (isCapitalised && /[^\0-\x7f]/.test(value))
  return WORD_FOR_PASSWORD.test(value) || (isForeignWord && !/\d/.test(value))
}

/** The name of a field, a variable, a header or an event, as in `DB_PASSWORD = "db.password"`. */
function namesIt(value: string, { words, strength }: SecretName, kind: FileKind): boolean {
  if (!/^[A-Za-z_.:/#@-]+$/.test(value)) return false
  const isSetting = kind === 'config' || kind === 'shell'
  if (!/pass|secret|token|key|auth/i.test(value))
    return !isSetting && /^[a-z]+(?:\.[A-Za-z_]+){2}|^[a-z]+\/[A-Za-z]+$/.test(value)
  if (/^[A-Z]+_[A-Z_]+$|\w[./]\w|^[.#@/-]|^[Xx]-/.test(value)) return true
  const own = `_${wordsOf(value).join('_')}_`
  const repeatsName = `_${words}_`.includes(own) || (strength === 'apiKey' && own.includes(`_${words}_`))
  return !isSetting && (repeatsName || /_(?:field|input|label|column|param)_/.test(own))
}

import { baseNameOf } from '../folders.js'
import { maskedValue, QUOTED, valueAt } from './password-values.js'

const CONFIG_FILE =
  /(?:\.(?:ya?ml|json[c5]?|toml|ini|cfg|conf|cnf|properties|npmrc|yarnrc)|\.env(?:[._-][^]*)?)(?:\.(?:example|sample|template|dist|default|local|bak|old|orig|erb|j2|tmpl|tpl|in))?~?$/i

/** In these formats a space may stand between a key and its value. */
const SPACED_FILE = /\.(?:properties|conf|cfg)\b/i

export const SECRET_WORD = String.raw`pass(?:words?|wd|phrase)?|pwd|secret|token|(?:api|access|secret|private)[_.-]?key|secret_key_base|_auth`

/** `password_2` and `password.admin` hold a password; `password_file` and `password_min_length` do not. */
const WHOSE = String.raw`[._-]?\d{1,3}|[._-](?:admin|root|prod|production|staging|dev|test|old|new|value)`

const KEY = new RegExp(String.raw`(${SECRET_WORD})(?:${WHOSE})?["']?[ \t]{0,40}[:=][ \t]{0,40}`, 'gi')
const SPACED_KEY_AND_VALUE =
  /^([ \t]{0,40}[\w.-]{0,80}(?:password|passwd|requirepass|masterauth)[ \t]{1,40})([^\s=:]\S*)$/gim

/** Kubernetes and CI files give a variable's name in one field and its value in the next. */
const NAME_THEN_VALUE = new RegExp(
  String.raw`((?:${SECRET_WORD})["']?,?\s{1,90}"?value"?:[ \t]{0,8})(${QUOTED}|[^\n]*)`,
  'gi',
)

export function isConfigFile(path: string): boolean {
  return CONFIG_FILE.test(baseNameOf(path))
}

/** Masks the literal values of password-like keys. References such as `${DB_PASSWORD}` stay, as do all lines. */
export function maskPasswords(path: string, text: string): string {
  let masked = ''
  let done = 0
  for (const key of text.matchAll(KEY)) {
    const from = key.index + key[0].length
    if (key.index < done || !startsWord(text, key.index)) continue
    const value = valueAt(text, from, key.index)
    masked += text.slice(done, from) + maskedValue(key[1]!, value)
    done = from + value.length
  }
  const afterLead = (_: string, lead: string, value: string): string => lead + maskedValue('password', value)
  masked = (masked + text.slice(done)).replace(NAME_THEN_VALUE, afterLead)
  return SPACED_FILE.test(baseNameOf(path)) ? masked.replace(SPACED_KEY_AND_VALUE, afterLead) : masked
}

/** `dbPass` and `PGPASSWORD` name secrets; `bypass`, `jsonwebtoken` and the shell's `$PWD` do not. */
function startsWord(text: string, at: number): boolean {
  if (text.startsWith('$PWD', at - 1)) return false
  return (
    !/^(?:[a-z][a-z]|[A-Z][A-Z])/.test(text.slice(Math.max(at - 1, 0), at + 1)) ||
    /^passw|^secret/i.test(text.slice(at, at + 6))
  )
}

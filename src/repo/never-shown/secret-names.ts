import type { Span } from './spans.js'

/**
 * How surely a name says that its value is secret, from most to least:
 * - `password`: people choose it, so it may look like anything.
 * - `apiKey`: a service issues it.
 * - `token`: the word has other meanings too, so the value has to look generated.
 * - `key`: the word nearly always has another meaning.
 */
export type Strength = 'password' | 'apiKey' | 'token' | 'key'

export interface SecretName {
  /** Its words in lower case, joined by `_`. */
  words: string
  strength: Strength
  /** It names a list or a map of secrets. */
  isPlural?: boolean
}

/** A secret name where it stands. */
export interface Mention extends Span {
  name: SecretName
  /** The value has a field of its own beside the name, as in a list of `name` and `value`. */
  isField?: boolean
}

/** For a value that is a password by where it stands. */
export const PASSWORD_NAME: SecretName = { words: 'password', strength: 'password' }

/** Every secret name holds one of these. */
export const NAME_PARTS = 'pass pwd _pw rootpw bindpw secret token key auth cred psk salt bearer cookie'.split(' ')

/** `password_2` and `password.admin` hold a password; `password_file` and `password_min_length` do not. */
const WHICH_ONE =
  /(?:_(?:\d{1,3}|admin|root|prod|production|staging|dev|test|old|new|value|data|b_64|base_64|hex|str|string|plain|hash|confirm|confirmation|fallbacks?|equals)){1,3}$/

const ACCOUNT =
  'db|database|sql|mysql|pg|postgres|mongo|redis|rabbitmq|ldap|smtp|mail|email|ftp|ssh|sudo|become|vault|wifi|user|admin|root|default|auth|login|bind|store|key|keystore|require'
const PASSWORD = new RegExp(
  `(?:passw(?:or)?d|pass_?phrase|passcode|(?<!no[nt]_?)secret|secret_?key(?:_base)?)s?$|(?:^|_)(?:(?:${ACCOUNT})_?(?:pass|pwd?)|pwd|psk|masterauth)$|^pass$`,
)

const KEY_KIND =
  'api|access|private|priv|signing|encryption|master|auth|license|licence|app|application|account|client|consumer|shared|subscription|hmac|jwt|deploy|role'
const TOKEN_KIND =
  'api|access|auth|oauth|refresh|bearer|bot|secret|private|session|security|admin|personal|deploy|github|gh|gitlab|slack|npm|vault'
const API_KEY = new RegExp(`(?:^|_)(?:${KEY_KIND})_?keys?$|apikeys?$|(?:^|_)(?:${TOKEN_KIND})_?tokens?$|authorization$`)

const TOKEN = /(?:^|_)(?:tokens?|auth|authentication|credentials?|creds|salt|pass|pw|bearer|cookie)$/
const SECRET_INSIDE = /(?:^|_)(?:passw(?:or)?d|secrets?|token|(?:api|access|secret|private)_?key)_/

/** These say where a secret is or what it is like. */
const ABOUT_IT =
  /_(?:ids?|names?|files?|path|dir|ur[il]|arn|refs?|type|kind|field|label|header|prefix|pattern|regexp?|chars|format|algorithm|alg|hashers?|version|endpoint|checksum|digest|fingerprint|class|message|error|length)$/
const NOT_SECRET =
  /(?:^|_)(?:public|pub|publishable|cache|primary|foreign|partition|sort|idempotency|host|gpg|page|site)_?(?:key|token)s?$/

/** `forgotPassword` is a label, `getSecret` takes a name, and so does `existingSecret`. */
const DOES_SOMETHING =
  /^(?:get|read|load|fetch|find|ask|prompt)_|(?:^|_)(?:enter|forgot|show|hide|reset|change|update|require|invalid|incorrect|missing|no|is|has|use|generate|existing|pull|label|title|error|msg)_(?:[a-z]{1,12}_)?[a-z]{1,12}$/

const known = new Map<string, SecretName | undefined>()
const MOST_KNOWN = 20_000

/** Undefined for a name that says nothing of a secret. */
export function secretNameOf(written: string): SecretName | undefined {
  if (known.has(written)) return known.get(written)
  if (known.size >= MOST_KNOWN) known.clear()
  const words = wordsOf(written).join('_')
  const strength = strengthOf(words, written)
  const name = strength && { words, strength, isPlural: /[^s]s$/.test(words) }
  // A slice of a file would keep all of it in memory.
  known.set(structuredClone(written), name)
  return name
}

export function wordsOf(name: string): string[] {
  return (name.match(/[A-Z]?[a-z]+|[A-Z]{1,40}(?![a-z])|\d+/g) ?? []).map((word) => word.toLowerCase())
}

function strengthOf(words: string, written: string): Strength | undefined {
  const head = words.replace(WHICH_ONE, '')
  if (ABOUT_IT.test(head) || NOT_SECRET.test(head)) return undefined
  // What stands before a dot is the owner, as in `error.password`.
  const acts = (): boolean => DOES_SOMETHING.test(wordsOf(written.slice(written.lastIndexOf('.') + 1)).join('_'))
  if (/(?:^|_)secrets$/.test(head) && !words.startsWith('client')) return 'token'
  if (PASSWORD.test(head)) return acts() ? 'token' : 'password'
  if (API_KEY.test(head) || /(?:^|[^A-Za-z])_auth$/.test(written)) return acts() ? 'token' : 'apiKey'
  if (TOKEN.test(head) || SECRET_INSIDE.test(head)) return 'token'
  return /(?:^|_)keys?$/.test(head) ? 'key' : undefined
}

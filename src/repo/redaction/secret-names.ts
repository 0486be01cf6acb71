import type { TextSpan } from './spans.js'

/**
 * How surely a name says that its value is secret, from most to least:
 * - `password`: people choose it, so it may look like anything.
 * - `apiKey`: a service issues it.
 * - `token`: the word has other meanings too, so the value has to look generated.
 * - `key`: the word nearly always has another meaning.
 */
export type Strength = 'password' | 'apiKey' | 'token' | 'key'

export interface SecretName {
  /** The name's words in lower case, joined by `_`. */
  words: string
  strength: Strength
  /** It names a list or a map of secrets. */
  isPlural?: boolean
}

/** A secret name where it stands. */
export interface NameMention extends TextSpan {
  name: SecretName
  /** The value has a field of its own beside the name, as in a list of `name` and `value`. */
  isField?: boolean
}

/** The name to assume for a value that is a password by where it stands. */
export const PASSWORD_NAME: SecretName = { words: 'password', strength: 'password' }

/** Every secret name holds one of these. */
export const NAME_PARTS = 'pass pwd _pw rootpw bindpw secret token key auth cred psk salt bearer cookie'.split(' ')

const setOf = (words: string): Set<string> => new Set(words.split(' '))

/** `password_2` and `password.admin` hold a password; `password_file` and `password_min_length` do not. */
const WHICH_ONE = setOf(
  'admin root prod production staging dev test old new value data b base hex str string plain hash confirm confirmation fallback equal',
)
/** Words that say where a secret is or what it is like, and so name none. */
const ABOUT_IT = setOf(
  'id name file path dir url uri arn ref type kind field label header prefix pattern regex regexp char format algorithm alg hasher version endpoint checksum digest fingerprint class message error length',
)
/** `forgotPassword` is a label, `getSecret` takes a name, and so does `existingSecret`. */
const VERBS = setOf(
  'enter forgot show hide reset change update require invalid incorrect missing no not is has use generate existing pull label title error msg',
)
const FIRST_VERBS = setOf('get read load fetch find ask prompt')

const ACCOUNTS = setOf(
  'db database sql mysql pg postgres mongo redis rabbitmq ldap smtp mail email ftp ssh sudo become vault wifi user admin root default auth login bind store key keystore require',
)
const KEY_KINDS = setOf(
  'api access private priv signing encryption master auth license licence app application account client consumer shared subscription hmac jwt deploy role',
)
const TOKEN_KINDS = setOf(
  'x api access auth oauth refresh bearer bot secret private session security admin personal deploy github gh gitlab slack npm vault',
)
const NOT_SECRET = setOf('public pub publishable cache primary foreign partition sort idempotency host gpg page site')
const LIKE_TOKENS = setOf('token auth authentication credential cred salt pass pw bearer cookie')

/** Words that are often run together with the one before them, as in `PGPASSWORD` and `apikey`. */
const RUN_TOGETHER = /^(.+?)(passw(?:or)?d|passphrase|secret|pass|pwd?|token|key)$/

const known = new Map<string, SecretName | undefined>()
const MOST_KNOWN = 20_000

/** Undefined for a name that says nothing of a secret. */
export function secretNameOf(written: string): SecretName | undefined {
  if (known.has(written)) return known.get(written)
  if (known.size >= MOST_KNOWN) known.clear()
  const parts = wordsOf(written)
  const [words, strength] = [parts.join('_'), strengthOf(parts, written)]
  const name = strength && { words, strength, isPlural: /[^s]s$/.test(words) }
  // A slice of a file would keep all of it in memory.
  known.set(structuredClone(written), name)
  return name
}

export function wordsOf(name: string): string[] {
  return (name.match(/[A-Z]?[a-z]+|[A-Z]{1,40}(?![a-z])|\d+/g) ?? []).map((word) => word.toLowerCase())
}

function strengthOf(all: readonly string[], written: string): Strength | undefined {
  const words = all.map((word) => word.replace(/(?<=.[^s])s$/, ''))
  while (words.length > 1 && (WHICH_ONE.has(words.at(-1)!) || words.at(-1)! < 'a')) words.pop()
  if (words.length > 1 && ABOUT_IT.has(words.at(-1)!)) return undefined
  const last = words.at(-1) ?? ''
  const [, kind = words.at(-2) ?? '', noun = last] = last === 'password' ? [] : (RUN_TOGETHER.exec(last) ?? [])
  const isApart = noun === last
  if (NOT_SECRET.has(kind) && (noun === 'key' || noun === 'token')) return undefined
  const strength = strengthOfNoun(kind, noun, isApart, written)
  if (strength) {
    // What stands before a dot is the owner, as in `error.password`.
    const own = wordsOf(written.slice(written.lastIndexOf('.') + 1))
    const acts = FIRST_VERBS.has(own[0]!) || own.slice(-3, -1).some((word) => VERBS.has(word)) || /^no[nt]$/.test(kind)
    // `secrets` lists the names of secrets more often than their values.
    return acts || all.at(-1) === 'secrets' ? 'token' : strength
  }
  const saysSecret = (word: string, at: number): boolean =>
    ['password', 'passwd', 'secret', 'token', 'apikey'].includes(word) ||
    (word === 'key' && KEY_KINDS.has(words[at - 1]!))
  if ((isApart && LIKE_TOKENS.has(noun)) || words.some(saysSecret)) return 'token'
  return isApart && noun === 'key' ? 'key' : undefined
}

/** `kind` is the word before the noun. */
function strengthOfNoun(kind: string, noun: string, isApart: boolean, written: string): Strength | undefined {
  if (['password', 'passwd', 'passphrase', 'passcode', 'secret', 'psk', 'masterauth'].includes(noun)) return 'password'
  if (noun === 'pwd' && isApart) return 'password'
  if (noun === 'pass' || noun === 'pwd' || noun === 'pw')
    return ACCOUNTS.has(kind) || (noun === 'pass' && kind === '') ? 'password' : undefined
  if (noun === 'phrase' && kind === 'pass') return 'password'
  if (noun === 'key')
    return kind.endsWith('secret') ? 'password' : KEY_KINDS.has(kind) || kind.endsWith('api') ? 'apiKey' : undefined
  const isIssued = noun === 'token' ? TOKEN_KINDS.has(kind) : noun === 'authorization' || written === '_auth'
  return isIssued ? 'apiKey' : undefined
}

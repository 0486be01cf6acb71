import { SECRET_WORD } from '../../repo/never-shown/passwords.js'
import { MASK, maskTokens } from '../../repo/never-shown/tokens.js'

/** The name and all up to the value, the name's last word, the value's opening quote, and the value. Markdown may dress them. */
const ASSIGNMENT = new RegExp(
  String.raw`((?<!by|com|over|under)(${SECRET_WORD})["'*_\x60]{0,3}[ \t]{0,20}[:=][*_]{0,2}[ \t]{0,20}\x60?(["']?)|(bearer) )([^\s"'\x60()]{6,200})(?![^\s"'\x60)])`,
  'gi',
)

/** It says where the secret is, or stands in for one. */
const NO_LITERAL =
  /^[$<{%*[/~]|^arn:|:\/\/|^[a-z_]\w*(?:\.[a-z_]\w*)+\W?$|your|example|here\b|xxx|placeholder|\.\.\.|…/i

/** The text of a note as it may be shown or sent. Beside tokens of a known shape, literal passwords are masked. */
export function maskNote(text: string): string {
  return maskTokens(text).replace(
    ASSIGNMENT,
    (all, lead: string, name: string | undefined, quote: string | undefined, _: unknown, value: string) =>
      isLiteral(name ?? 'token', value, Boolean(quote)) ? lead + MASK : all,
  )
}

/** Prose follows a colon too, as in `Token: OAuth2`. So a literal has to look unlike a word. */
function isLiteral(name: string, value: string, isQuoted: boolean): boolean {
  if (NO_LITERAL.test(value)) return false
  const isMixed = /\d/.test(value) && /[a-z]/i.test(value)
  return /^(?:pass|pwd|secret$)/i.test(name)
    ? isMixed || (isQuoted && value.length >= 10)
    : isMixed && value.length >= 16
}

/** The first line, from 1, that holds a credential. */
export function credentialLineOf(text: string, masked = maskNote(text)): number | undefined {
  const shown = masked.split('\n')
  const row = text.split('\n').findIndex((line, at) => line !== shown[at])
  return row < 0 ? undefined : row + 1
}

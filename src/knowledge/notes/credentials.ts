import { maskPasswords } from '../../repo/never-shown/passwords.js'
import { maskTokens } from '../../repo/never-shown/tokens.js'

/** A name and one value. In prose, only a value in quotes or one with letters and digits is taken for a literal. */
const ASSIGNMENT =
  /(?<![\w.-])[\w.-]{3,60}["']? ?[:=] ?(?:"[^"\s]{6,200}"|'[^'\s]{6,200}'|(?=[^\s`]{0,200}\d)(?=[^\s`]{0,200}[a-z])[^\s`()]{6,200}(?![^\s`]))/gi

/** The first line, from 1, that holds a known token or a literal password. */
export function credentialLineOf(text: string): number | undefined {
  const masked = maskTokens(text).split('\n')
  const row = text.split('\n').findIndex((line, at) => line !== masked[at] || holdsPassword(line))
  return row < 0 ? undefined : row + 1
}

function holdsPassword(line: string): boolean {
  if (!/pass|pwd|secret|token|key/i.test(line)) return false
  return (line.match(ASSIGNMENT) ?? []).some((assignment) => maskPasswords('', assignment) !== assignment)
}

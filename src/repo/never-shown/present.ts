import { decodeText, type Decoded } from '../decode.js'
import { withoutOutputs } from './notebook.js'
import { isConfigFile, maskPasswords } from './passwords.js'
import { maskTokens } from './tokens.js'

/** A file's text with `\n` line ends and without notebook outputs. Undefined for binary data. */
export function textOf(path: string, bytes: Buffer): Decoded | undefined {
  const decoded = decodeText(bytes)
  if (!decoded) return undefined
  const text = decoded.text.includes('\r') ? decoded.text.replaceAll('\r\n', '\n') : decoded.text
  return isNotebook(path) ? { text: withoutOutputs(text), utf8: false } : { text, utf8: decoded.utf8 }
}

/** The text as it may be shown. Secrets are masked in the whole file, so no window can cut one loose. */
export function masked(path: string, text: string): string {
  return maskTokens(isConfigFile(path) ? maskPasswords(path, text) : text)
}

export function isNotebook(path: string): boolean {
  return /\.ipynb$/i.test(path)
}

/** Only `\n` ends a line, as for git. */
export function linesOf(text: string): string[] {
  const lines = text.split('\n')
  if (lines.at(-1) === '') lines.pop()
  return lines
}

export function lineAt(text: string, offset: number): number {
  let line = 1
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++
  return line
}

import { decodeText, type Decoded } from '../decode.js'
import { masked } from './mask.js'
import { withoutOutputs } from './notebook.js'
import { holdsOnlySecrets } from './secret-files.js'

export interface FileText extends Decoded {
  /** A search of the file's bytes finds what a search of this text would. */
  isVerbatim: boolean
}

/** A file's text with `\n` line ends and without notebook outputs, or why it has none. It is not masked yet. */
export function textOf(path: string, bytes: Buffer): FileText | { leftOut: 'binary' | 'secret' } {
  const decoded = decodeText(bytes)
  // A PDF may start with pages of plain text, so its first NUL lies past where git looks.
  if (!decoded || (decoded.encoding === 'unknown' && bytes.includes(0))) return { leftOut: 'binary' }
  const { encoding } = decoded
  const text = decoded.text.includes('\r') ? decoded.text.replaceAll('\r\n', '\n') : decoded.text
  if (holdsOnlySecrets(path, text)) return { leftOut: 'secret' }
  return isNotebook(path)
    ? { text: withoutOutputs(text), encoding, isVerbatim: false }
    : { text, encoding, isVerbatim: encoding === 'utf-8' }
}

/** The lines of a file in a commit, as they may be shown. */
export function shownLinesOf(path: string, bytes: Buffer | undefined): string[] {
  const file = bytes && textOf(path, bytes)
  return file && 'text' in file ? linesOf(masked(path, file.text)) : []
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

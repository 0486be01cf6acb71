import { decodeText, type Decoded } from '../../util/decode.js'
import { linesOf } from '../../util/lines.js'
import { masked } from './mask.js'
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

function isNotebook(path: string): boolean {
  return /\.ipynb$/i.test(path)
}

const STRUCTURE = /["[\]{}]/g
const HIDDEN_KEY = /"(?:outputs|attachments|widgets)"\s{0,80}:\s{0,80}[[{]/y

/** Empties a notebook's outputs and keeps its line numbers. It is not parsed, so broken JSON hides them too. */
function withoutOutputs(text: string): string {
  let kept = ''
  let done = 0
  let depth = 0
  STRUCTURE.lastIndex = 0
  for (let mark = STRUCTURE.exec(text); mark; mark = STRUCTURE.exec(text)) {
    if (mark[0] === '"') {
      HIDDEN_KEY.lastIndex = mark.index
      const opensHidden = depth === 0 && HIDDEN_KEY.test(text)
      STRUCTURE.lastIndex = opensHidden ? HIDDEN_KEY.lastIndex : stringEnd(text, mark.index + 1)
      if (!opensHidden) continue
      kept += text.slice(done, HIDDEN_KEY.lastIndex)
      done = HIDDEN_KEY.lastIndex
      depth = 1
    } else if (depth > 0) {
      depth += mark[0] === '[' || mark[0] === '{' ? 1 : -1
      if (depth > 0) continue
      const hidden = text.slice(done, mark.index)
      const lastLine = hidden.slice(hidden.lastIndexOf('\n') + 1)
      kept += lineBreaksOf(hidden) + (lastLine.trim() === '' ? lastLine : '')
      done = mark.index
    }
  }
  return kept + (depth > 0 ? lineBreaksOf(text.slice(done)) : text.slice(done))
}

function stringEnd(text: string, from: number): number {
  let at = from
  while (at < text.length && text[at] !== '"' && text[at] !== '\n') at += text[at] === '\\' ? 2 : 1
  return at + 1
}

function lineBreaksOf(text: string): string {
  return text.replace(/[^\n]+/g, '')
}

export const MAX_FILE_BYTES = 4 * 1024 * 1024

/** Most of a notebook's bytes are outputs, which are dropped. */
const MAX_NOTEBOOK_BYTES = 8 * MAX_FILE_BYTES

export function isTooLarge(path: string, bytes: number): boolean {
  return bytes > (isNotebook(path) ? MAX_NOTEBOOK_BYTES : MAX_FILE_BYTES)
}

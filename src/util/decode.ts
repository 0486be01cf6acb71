import { isUtf8 } from 'node:buffer'
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js'

export interface Decoded {
  text: string
  /** `unknown` is any that is not Unicode. It is read as Windows-1252, which keeps its ASCII and may garble the rest. */
  encoding: 'utf-8' | 'utf-16' | 'unknown'
}

/** As far as git looks for the NUL that makes a file binary. */
const SNIFFED_LENGTH = 8000

/** Decodes as the WHATWG standard does, which goes by the byte order mark and drops it. Undefined for binary data. */
export function decodeText(bytes: Buffer): Decoded | undefined {
  const encoding = isUtf8(bytes) ? 'utf-8' : getBOMEncoding(bytes)?.startsWith('utf-16') ? 'utf-16' : 'unknown'
  if (encoding !== 'utf-16' && bytes.subarray(0, SNIFFED_LENGTH).includes(0)) return undefined
  const text = legacyHookDecode(bytes, encoding === 'unknown' ? 'windows-1252' : encoding)
  return encoding === 'utf-16' && text.includes('\0') ? undefined : { text, encoding }
}

const MOST_NAMED = 3

/** `names` are files, or the standard input. */
export function encodingWarning(names: readonly string[]): string {
  const rest = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : ''
  return `Not UTF-8, so read as Windows-1252, which garbles any other encoding: ${names.slice(0, MOST_NAMED).join(', ')}${rest}.`
}

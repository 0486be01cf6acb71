import { isUtf8 } from 'node:buffer'

export interface Decoded {
  text: string
  /** False when a byte-wise UTF-8 search would read the file wrongly. */
  utf8: boolean
}

/** As far as git looks for the NUL that makes a file binary. */
const SNIFFED_BYTES = 8000

/** Reads UTF-8, UTF-16 and Windows-1252 text, without its BOM. Undefined for binary data. */
export function decodeText(bytes: Buffer): Decoded | undefined {
  const start = bytes.subarray(0, SNIFFED_BYTES)
  const wide = wideEncoding(start)
  if (wide) {
    const text = new TextDecoder(wide).decode(bytes)
    return text.includes('\0') ? undefined : { text, utf8: false }
  }
  if (start.includes(0)) return undefined
  const body = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? bytes.subarray(3) : bytes
  const text = body.toString()
  if (isUtf8(body)) return { text, utf8: true }
  // UTF-8 with a few stray bytes stays UTF-8: those bytes alone are replaced.
  const strays = text.split('\ufffd').length - 1
  if ((text.match(/[\u0080-\ufffc]/g)?.length ?? 0) > strays) return { text, utf8: false }
  // Without `stream`, some Node versions take a shortcut that reads Latin-1 instead.
  return { text: new TextDecoder('windows-1252').decode(body, { stream: true }), utf8: false }
}

function wideEncoding(start: Buffer): 'utf-16le' | 'utf-16be' | undefined {
  if (start[0] === 0xff && start[1] === 0xfe) return 'utf-16le'
  if (start[0] === 0xfe && start[1] === 0xff) return 'utf-16be'
  if (start.length < 8 || (start[0] !== 0 && start[1] !== 0)) return undefined
  // Without a BOM, UTF-16 shows as printable ASCII with a zero beside each character.
  const zeroAt = start[0] === 0 ? 0 : 1
  const units = Math.min(start.length >> 1, 200)
  let printable = 0
  for (let unit = 0; unit < units; unit++) {
    const byte = start[2 * unit + 1 - zeroAt]!
    if (start[2 * unit + zeroAt] === 0 && (byte >= 32 || (byte >= 9 && byte <= 13))) printable++
  }
  return printable < units * 0.9 ? undefined : zeroAt === 0 ? 'utf-16be' : 'utf-16le'
}

/** A file as one string, and as an array that is several times faster to walk. */
export interface Text {
  string: string
  codes: Uint16Array
}

const SHARED_CAPACITY = 1 << 18

let sharedBuffer: Buffer | undefined
/** What the shared array holds. */
let latest: Text | undefined

/** The lines as one text, which ends in a newline. */
export function joinLines(lines: readonly string[]): Text {
  return walkable(lines.concat('').join('\n'))
}

/** The result is valid until the next call, because files of a usual size share one array. */
export function walkable(string: string): Text {
  // Masking, the scanner and the index each ask for the same file in turn.
  if (string === latest?.string) return latest
  const buffer =
    string.length > SHARED_CAPACITY
      ? Buffer.alloc(string.length * 2)
      : (sharedBuffer ??= Buffer.alloc(SHARED_CAPACITY * 2))
  buffer.write(string, 'utf16le')
  const text = { string, codes: new Uint16Array(buffer.buffer, buffer.byteOffset, string.length) }
  if (buffer === sharedBuffer) latest = text
  return text
}

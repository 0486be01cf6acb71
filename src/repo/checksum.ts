import { crc32 } from 'node:zlib'

const CHECKSUM_BYTES = 4

/** The content behind a checksum that also covers `version`, so that a stale file fails as a damaged one does. */
export function withChecksum(content: Buffer, version: string): Buffer {
  const checksum = Buffer.alloc(CHECKSUM_BYTES)
  checksum.writeUInt32LE(crc32(content, crc32(version)))
  return Buffer.concat([checksum, content])
}

/** The content that `withChecksum` was given for this version, or undefined. */
export function checkedContent(stored: Buffer | undefined, version: string): Buffer | undefined {
  if (!stored || stored.length < CHECKSUM_BYTES) return undefined
  const content = stored.subarray(CHECKSUM_BYTES)
  return stored.readUInt32LE() === crc32(content, crc32(version)) ? content : undefined
}

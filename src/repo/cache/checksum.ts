import zlib from 'node:zlib'
import { RepoContextError } from '../../output/errors.js'

/** Not imported by name, so that on a Node without it `requireNode` gets to say what is wrong. */
export const { crc32 } = zlib

export const IS_NODE_SUPPORTED = 'crc32' in zlib

export const UNSUPPORTED_NODE = {
  message: `Node ${process.versions.node} is not supported: it lacks zlib.crc32.`,
  hint: 'Use Node 20.19 or a later 20, or 22.2 or later.',
}

export function requireNode(): void {
  if (!IS_NODE_SUPPORTED) throw new RepoContextError('refused', UNSUPPORTED_NODE.message, UNSUPPORTED_NODE.hint)
}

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

/** The build replaces this with a digest of the code that decides what a cache holds. */
declare const CACHE_FORMAT: string | undefined

export const FORMAT = typeof CACHE_FORMAT === 'string' ? CACHE_FORMAT : 'unbundled'

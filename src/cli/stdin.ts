import { readSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import { RepoContextError, systemCodeOf } from '../receipt/errors.js'
import { decodeText } from '../repo/decode.js'

/** Far more than a task is read for; this only keeps an endless pipe from filling memory. */
const MOST_BYTES = 8 * 1024 * 1024
const CHUNK_BYTES = 64 * 1024
const RETRY_MS = 5

export async function readStandardInput(): Promise<string> {
  const chunks: Buffer[] = []
  for (let bytes = 0; bytes <= MOST_BYTES;) {
    const chunk = await nextChunk()
    if (chunk.length === 0) break
    chunks.push(chunk)
    bytes += chunk.length
  }
  const text = decodeText(Buffer.concat(chunks))?.text
  if (text?.trim()) return text.replaceAll('\0', ' ')
  const problem = text === undefined ? 'is binary data' : 'is empty'
  throw new RepoContextError(
    'usage',
    `The task on standard input ${problem}.`,
    'Pipe text in, as in `repo-context context - < issue.md`.',
  )
}

/** Empty at the end. Setting up `process.stdin` would take longer than reading an issue. */
async function nextChunk(): Promise<Buffer> {
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES)
  for (;;) {
    try {
      return Buffer.from(chunk.subarray(0, readSync(0, chunk)))
    } catch (error) {
      // Windows reports the end of a pipe as an error.
      if (systemCodeOf(error) === 'EOF') return Buffer.alloc(0)
      if (systemCodeOf(error) !== 'EAGAIN') throw error
      await setTimeout(RETRY_MS)
    }
  }
}

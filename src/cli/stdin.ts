import { RepoContextError } from '../receipt/errors.js'
import { decodeText } from '../repo/decode.js'

/** Far more than a task is read for; this only keeps an endless pipe from filling memory. */
const MOST_BYTES = 8 * 1024 * 1024

export async function readStandardInput(): Promise<string> {
  const chunks: Buffer[] = []
  let bytes = 0
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk)
    if ((bytes += chunk.length) > MOST_BYTES) break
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

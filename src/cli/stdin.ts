import { readSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import { isatty } from 'node:tty'
import type { Definition } from '../commands/command.js'
import { isRequired, optionsOf, spellingOf } from '../commands/options.js'
import { RepoContextError, systemCodeOf } from '../receipt/errors.js'
import { decodeText } from '../repo/decode.js'
import { unquote } from '../repo/diff.js'

/** Far more than a task is read for; this only keeps an endless pipe from filling memory. */
const MOST_BYTES = 8 * 1024 * 1024
const CHUNK_BYTES = 64 * 1024
const RETRY_MS = 5

/** Reads standard input into the field that asks for it. */
export async function fillFromStdin(definition: Definition, input: Record<string, unknown>): Promise<void> {
  const options = optionsOf(definition.input)
  // Without these the call fails anyway, and should not wait for a body first.
  const hasRequired = (): boolean => options.every(([key, field]) => Boolean(input[key]) || !isRequired(field))
  for (const [key, field] of options) {
    const [{ piped }, given] = [spellingOf(field), input[key]]
    if (piped === 'task' && given === '-') input[key] = await readTask()
    if (piped === 'body' && (given === '-' || (given === undefined && hasRequired() && !isatty(0))))
      input[key] = await readBody()
    if (piped === 'paths' && input.stdin) input[key] = [given ?? [], await readPaths()].flat()
  }
}

async function readTask(): Promise<string> {
  const text = decodeText(await readBytes())?.text
  if (text?.trim()) return text.replaceAll('\0', ' ')
  const problem = text === undefined ? 'is binary data' : 'is empty'
  throw new RepoContextError(
    'usage',
    `The task on standard input ${problem}.`,
    'Pipe text in, as in `repo-context context - < issue.md`.',
  )
}

/** A note may be its title alone, so no input is no error. */
async function readBody(): Promise<string> {
  const text = decodeText(await readBytes())?.text
  if (text !== undefined) return text
  throw new RepoContextError('usage', 'The body on standard input is binary data.', 'Pipe text in, or pass --body.')
}

/** As git prints them: one a line and quoted where need be, or ended by NUL. */
async function readPaths(): Promise<string[]> {
  const bytes = await readBytes()
  if (bytes.length > MOST_BYTES)
    throw new RepoContextError(
      'too_large',
      `The paths on standard input are over ${MOST_BYTES >> 20} MB.`,
      'Use --base.',
    )
  if (bytes.at(-1) === 0 && bytes.at(-2) !== 10 && bytes[0] !== 0xff)
    return bytes.toString().split('\0').filter(Boolean)
  const text = decodeText(bytes)?.text ?? bytes.toString()
  return text
    .split(/\r?\n/)
    .filter((line) => line.trim() !== '')
    .map(unquote)
}

async function readBytes(): Promise<Buffer> {
  const chunks: Buffer[] = []
  for (let bytes = 0; bytes <= MOST_BYTES;) {
    const chunk = await nextChunk()
    if (chunk.length === 0) break
    chunks.push(chunk)
    bytes += chunk.length
  }
  return Buffer.concat(chunks)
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

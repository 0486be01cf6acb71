import { isatty } from 'node:tty'
import type { CommandDefinition } from '../../commands/shared/command.js'
import { isRequired, optionsOf, spellingOf } from '../../commands/shared/options.js'
import { RepoContextError } from '../../output/errors.js'
import { unquote } from '../../repo/git/diff.js'
import { nulSeparated } from '../../repo/git/git.js'
import { decodeText, encodingWarning } from '../../util/decode.js'

/** Far more than a task is read for; this only keeps an endless pipe from filling memory. */
const MOST_BYTES = 8 * 1024 * 1024
/** Reads standard input into the field that asks for it, and gives the warnings about that. */
export async function fillFromStdin(definition: CommandDefinition, input: Record<string, unknown>): Promise<string[]> {
  const options = optionsOf(definition.input)
  // Without these the call fails anyway, and should not wait for a body first.
  const hasRequired = (): boolean => options.every(([key, field]) => Boolean(input[key]) || !isRequired(field))
  for (const [key, field] of options) {
    const [{ piped }, given] = [spellingOf(field), input[key]]
    const isImplied = piped === 'body' && given === undefined && hasRequired() && !isatty(0)
    if (!piped || !(piped === 'paths' ? input.stdin : given === '-' || isImplied)) continue
    const bytes = await readBytes()
    const decoded = decodeText(bytes)
    if (piped === 'paths') input[key] = [given ?? [], pathsIn(bytes, decoded?.text)].flat()
    else input[key] = (piped === 'task' ? taskIn : bodyIn)(decoded?.text)
    return decoded?.encoding === 'unknown' ? [encodingWarning(['the standard input'])] : []
  }
  return []
}

function taskIn(text: string | undefined): string {
  if (text?.trim()) return text.replaceAll('\0', ' ')
  const problem = text === undefined ? 'is binary data' : 'is empty'
  throw new RepoContextError(
    'usage',
    `The task on standard input ${problem}.`,
    'Pipe text in, as in `repo-context context - < issue.md`.',
  )
}

/** A note may be its title alone, so no input is no error. */
function bodyIn(text: string | undefined): string {
  if (text !== undefined) return text
  throw new RepoContextError('usage', 'The body on standard input is binary data.', 'Pipe text in, or pass --body.')
}

/** As git prints them: one a line and quoted where need be, or ended by NUL, which makes them no text. */
function pathsIn(bytes: Buffer, text: string | undefined): string[] {
  if (bytes.length > MOST_BYTES)
    throw new RepoContextError(
      'too_large',
      `The paths on standard input are over ${MOST_BYTES >> 20} MB.`,
      'Use --base.',
    )
  if (text === undefined) return nulSeparated(bytes.toString()).filter(Boolean)
  return text
    .split(/\r?\n/)
    .filter((line) => line.trim() !== '')
    .map(unquote)
}

async function readBytes(): Promise<Buffer> {
  const chunks: Buffer[] = []
  let bytes = 0
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk)
    if ((bytes += chunk.length) > MOST_BYTES) break
  }
  return Buffer.concat(chunks)
}

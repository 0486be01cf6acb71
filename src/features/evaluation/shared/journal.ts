import {
  closeSync,
  constants,
  fchmodSync,
  fstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  writeSync,
} from 'node:fs'
import { dirname } from 'node:path'
import type * as z from 'zod/mini'
import { RepoContextError } from '../../../output/errors.js'
import { writeFailure } from '../../../repo/files/write-files.js'
import { messageOf, systemCodeOf } from '../../../util/errors.js'
import { jsonOrUndefined } from '../../../util/loose-values.js'

/** Never follow a link, and never wait on a pipe. */
const CAREFULLY = constants.O_NOFOLLOW | constants.O_NONBLOCK
const APPENDING = constants.O_RDWR | constants.O_APPEND | constants.O_CREAT | CAREFULLY
const OWNER_ONLY = 0o600
const HEAD_BYTES = 96
const MOST_LINES_NAMED = 5

/** A file with one JSON record a line, which is only ever appended to. */
export class Journal {
  constructor(
    readonly file: string,
    /** The journal's name in messages. */
    private readonly name: string,
    /** The third key of its records; given where the config or a committed link may have led to somebody else's file. */
    private readonly mark?: string,
  ) {}

  /** One write for each record, so that records of calls at the same time never mix. Without one, it only checks. */
  append(record?: { version: number }): void {
    try {
      mkdirSync(dirname(this.file), { recursive: true })
      const descriptor = openSync(this.file, APPENDING, OWNER_ONLY)
      try {
        this.appendTo(descriptor, record)
      } finally {
        closeSync(descriptor)
      }
    } catch (error) {
      throw error instanceof RepoContextError ? error : writeFailure(this.name, error)
    }
  }

  /** A line that is torn, or is no such record, is skipped and stays in the file. */
  read<Entry>(schema: z.ZodMiniType<Entry>): { entries: Entry[]; warnings: string[] } {
    let text = ''
    try {
      const descriptor = openSync(this.file, constants.O_RDONLY | CAREFULLY)
      try {
        text = readFileSync(descriptor, 'utf8')
      } finally {
        closeSync(descriptor)
      }
    } catch (error) {
      const cause = systemCodeOf(error) ?? messageOf(error)
      if (cause !== 'ENOENT') return { entries: [], warnings: [`${this.name} cannot be read (${cause}).`] }
    }
    const entries: Entry[] = []
    const skipped: number[] = []
    text.split('\n').forEach((line, at) => {
      if (line.trim() === '') return
      const parsed = schema.safeParse(jsonOrUndefined(line.trim()))
      if (parsed.success) entries.push(parsed.data)
      else skipped.push(at + 1)
    })
    const lines = skipped.slice(0, MOST_LINES_NAMED).join(', ') + (skipped.length > MOST_LINES_NAMED ? ', …' : '')
    const warning = `${this.name}: skipped line ${lines}: torn, or not a record that this version knows.`
    return { entries, warnings: skipped.length > 0 ? [warning] : [] }
  }

  private appendTo(descriptor: number, record: object | undefined): void {
    const { size, mode } = fstatSync(descriptor)
    const textAt = (position: number, length: number): string => {
      const bytes = Buffer.alloc(length)
      return bytes.toString('utf8', 0, readSync(descriptor, bytes, 0, length, position))
    }
    if (this.mark !== undefined && !startsAsOurs(textAt(0, HEAD_BYTES).trimStart(), this.mark))
      throw new RepoContextError('refused', `${this.name} holds something else.`, 'Name another file in the config.')
    if (!record) return
    if ((mode & 0o077) !== 0) fchmodSync(descriptor, OWNER_ONLY)
    const isTorn = size > 0 && textAt(size - 1, 1) !== '\n'
    const line = Buffer.from(`${isTorn ? '\n' : ''}${JSON.stringify(record)}\n`)
    if (writeSync(descriptor, line) < line.length) throw new Error('the disk is full')
  }
}

/** Every record starts with its version and its time. The first may be torn anywhere. */
function startsAsOurs(head: string, mark: string): boolean {
  const [first = ''] = head.replace(/\d+/, '1').split('\n')
  const untimed = first.replace(/(?<=At":")[^"]*/, '')
  const start = `{"version":1,"recordedAt":"","${mark}"`
  return untimed.startsWith(start) || start.startsWith(untimed)
}

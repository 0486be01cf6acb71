import { rowAfterFrontMatter } from '../../../languages/markdown/front-matter.js'
import { tidied } from '../../../languages/markdown/text.js'
import type { FileLocation, Problem } from '../../../output/problems.js'
import type { JsonPath } from '../../../repo/config/json-document.js'
import { errorAt, warningAt } from '../../../repo/config/problems.js'
import { validateDocument } from '../../../repo/config/validate.js'
import type { Content } from '../../../repo/files/reader.js'
import { WHY_LEFT_OUT } from '../../../repo/files/user-path.js'
import { maskText } from '../../../repo/redaction/mask.js'
import { linesOf } from '../../../util/lines.js'
import { stringOf, type Table } from '../../../util/loose-values.js'
import { didYouMean } from '../../../util/suggest.js'
import { readAdr } from './adr.js'
import { credentialLineOf } from './credentials.js'
import { entryOf } from './entry.js'
import { frontMatterOf, type FrontMatterBlock } from './front-matter.js'
import type { NoteForm } from './locations.js'
import { isKnownStatus, NOTE_KINDS, NOTE_STATUSES, NOTE_VERSION, type NoteEntry } from './note.js'
import { frontMatterSchema } from './schema.js'
import { dateIn, statusIn } from './status.js'

export interface ParsedNote {
  /** Absent for a malformed note, and for a page that is none, such as the folder's README. */
  entry?: NoteEntry
  problems: Problem[]
}

const EXAMPLE = 'Start the file with the lines ---, id: …, kind: …, title: … and ---; `note add` writes them.'

export function parseNote(file: string, content: Content, form: NoteForm): ParsedNote {
  if ('leftOut' in content) {
    const message = `the note ${WHY_LEFT_OUT[content.leftOut]}`
    return { problems: [errorAt('syntax', { file, line: 1 }, message, 'Make it a text file, or move it away.')] }
  }
  const text = tidied(content.text)
  const masked = maskText(text)
  const [lines, shown] = [linesOf(text), linesOf(masked)]
  const block = frontMatterOf(lines)
  const parsed = isAdr(form, block?.fields ?? {}) ? asAdr(file, shown, block) : asNote(file, shown, block, form)
  const line = credentialLineOf(text, masked)
  if (line !== undefined) {
    const fix = 'Remove it, and replace it if the file was ever shared.'
    parsed.problems.push(warningAt('credential', { file, line }, 'this line holds what looks like a credential', fix))
  }
  return parsed
}

/** The line of a key or a list's item; in an ADR, the first line that holds the text. */
export function lineIn(text: string, at: JsonPath, written: string): number {
  const lines = linesOf(tidied(text))
  const block = frontMatterOf(lines)
  if (block?.fields[at[0] as string] !== undefined) return block.lineOf(at)
  return Math.max(lines.findIndex((line) => line.includes(written)) + 1, 1)
}

function isAdr(form: NoteForm, { id, kind, title }: Table): boolean {
  if (form === 'either') return kind === undefined
  return form === 'adr' && !(id && title && NOTE_KINDS.some((known) => known === kind))
}

/** Reads a file as an ADR. `shown` is its lines, masked. */
function asAdr(file: string, shown: string[], block: FrontMatterBlock | undefined): ParsedNote {
  const start = block?.bodyRow ?? rowAfterFrontMatter(shown)
  // Hugo writes TOML, and MADR's `status: superseded by [ADR-5: New](5.md)` is not YAML.
  const loose = shown
    .slice(0, block && !block.syntaxError ? 0 : start)
    .map((line) => /^(\w+) ?[:=] {0,40}"?(.*?)"?$/.exec(line.slice(0, 500)))
  const stated = {
    ...Object.fromEntries(loose.flatMap((field) => (field ? [[field[1]!, field[2]]] : []))),
    ...block?.fields,
  }
  const { fields, bodyRow, outcome } = readAdr(file, shown.slice(start), stated)
  const entry: NoteEntry = { ...entryOf(fields, shown, start + bodyRow, outcome), adr: true }
  const line = Math.max(shown.findIndex((text) => /status/i.test(text)) + 1, 1)
  return { entry, problems: statusProblems(entry, { file, line }) }
}

function statusProblems({ status }: NoteEntry, place: FileLocation): Problem[] {
  if (isKnownStatus(status)) return []
  const message = `unknown status ${status}, so the note counts as active.${didYouMean(status, NOTE_STATUSES)}`
  return [warningAt('schema', place, message, `Use one of ${NOTE_STATUSES.join(', ')}.`)]
}

function asNote(file: string, shown: string[], block: FrontMatterBlock | undefined, form: NoteForm): ParsedNote {
  const failed = (line: number, message: string, fix: string): ParsedNote => ({
    problems: [errorAt('syntax', { file, line }, message, fix)],
  })
  if (form === 'page' && block?.fields.kind === undefined) return { problems: [] }
  if (!block) return failed(1, 'the note has no front matter', EXAMPLE)
  if (block.syntaxError) {
    const fix = 'Put quotes around a value that holds ": " or starts with a sign such as * or [.'
    return failed(block.syntaxError.line, block.syntaxError.message, fix)
  }
  const { lineOf } = block
  const value = withTypes(block.fields)
  if (typeof value.version === 'number' && value.version > NOTE_VERSION)
    return failed(lineOf(['version']), `the note is of version ${value.version}`, 'Upgrade repo-context to read it.')
  const document = { value, repeatedKeys: [], lineOf }
  const { value: fields, problems } = validateDocument(file, document, frontMatterSchema, 'schema/note.json')
  if (!fields) return { problems }
  const date = dateIn(fields.date)
  const entry = entryOf({ ...fields, date, status: statusIn([fields.status ?? '']) }, shown, block.bodyRow)
  if (fields.date && !date)
    problems.push(
      warningAt(
        'schema',
        { file, line: lineOf(['date']) },
        `the date ${fields.date} is not understood`,
        'Write it as YYYY-MM-DD.',
      ),
    )
  return { entry, problems: [...problems, ...statusProblems(entry, { file, line: lineOf(['status']) })] }
}

function withTypes(fields: Table): Table {
  const typed = { ...fields }
  for (const key of ['version', 'confidence'])
    if (/^-?(?:\d*\.)?\d+$/.test(stringOf(fields[key]) ?? '')) typed[key] = Number(fields[key])
  if (typeof fields.kind === 'string') typed.kind = fields.kind.toLowerCase()
  return typed
}

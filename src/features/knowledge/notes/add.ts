import { stringify } from 'yaml'
import { RepoContextError } from '../../../output/errors.js'
import type { Catalogue } from './catalogue.js'
import { credentialLineOf } from './credentials.js'
import type { InboxNote, Inbox } from './inbox.js'
import { NOTE_VERSION } from './note.js'
import type { FrontMatter } from './schema.js'

export type NewNote = Omit<FrontMatter, 'id' | 'version' | 'date'> & { id?: string; body: string }

const LONGEST_BODY = 100_000
const LONGEST_SLUG = 50

/** Its id is the title's words; a number tells it from the notes that have those already. */
export function addNote(inbox: Inbox, catalogue: Catalogue, { id: wanted, body, ...fields }: NewNote): InboxNote {
  if (body.length > LONGEST_BODY) {
    const message = `The body is over ${LONGEST_BODY} characters, so the note is not stored.`
    throw new RepoContextError('too_large', message, 'Keep the point in the note, and link to the rest.')
  }
  refuseCredentials({ id: wanted, ...fields, body })
  if (wanted !== undefined && !/^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]{0,59}$/u.test(wanted)) {
    const hint = 'Use up to 60 letters, digits, dots, dashes and underscores: it becomes the name of a file.'
    throw new RepoContextError('usage', `--id ${wanted} cannot be an id.`, hint)
  }
  const stem = wanted ?? (slugOf(fields.title) || fields.kind)
  const waiting = new Set(inbox.candidates().map(({ id }) => id))
  const { kind, title, status, ...rest } = fields
  for (let number = 1; ; number++) {
    const id = number === 1 ? stem : `${stem}-${number}`
    const frontMatter: FrontMatter = { version: NOTE_VERSION, id, kind, title, status, date: today(), ...rest }
    const text = `---\n${stringify(frontMatter, { lineWidth: 0 })}---\n${body && `\n${body}\n`}`
    const added = waiting.has(id) || catalogue.withId(id) ? undefined : inbox.add(id, text)
    if (added) return added
    if (wanted) throw new RepoContextError('exists', `There is a note ${id} already.`, 'Choose another --id.')
  }
}

function refuseCredentials(fields: Record<string, string | number | string[] | undefined>): void {
  for (const [name, value] of Object.entries(fields)) {
    const line = credentialLineOf([value].flat().join('\n'))
    if (line === undefined) continue
    const place = name === 'body' ? `Line ${line} of the body` : `--${name}`
    const message = `${place} holds what looks like a credential, so the note is not stored.`
    throw new RepoContextError(
      'credential',
      message,
      'Say where the secret is kept, as in ${DB_PASSWORD}, and add the note again.',
    )
  }
}

function slugOf(title: string): string {
  const words =
    title
      .normalize()
      .toLowerCase()
      .replace(/['’]/g, '')
      .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? []
  const whole = Array.from(words.join('-'))
  if (whole.length <= LONGEST_SLUG) return whole.join('')
  return whole
    .slice(0, LONGEST_SLUG + 1)
    .join('')
    .replace(/-[^-]*$/, '')
}

/** Today's date in the user's time zone. */
function today(): string {
  const now = new Date()
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10)
}

import { Catalogue } from '../../features/knowledge/notes/catalogue.js'
import { Inbox } from '../../features/knowledge/notes/inbox.js'
import type { Outcome } from '../../output/receipt.js'
import { maskText } from '../../repo/redaction/mask.js'
import type { CandidateInput } from '../note-promote/command.js'
import type { Call } from '../shared/command.js'
import { fenced, oneLine } from '../shared/style.js'
import type { NoteDropData } from './command.js'

type Result = Outcome<NoteDropData>

export async function run({ repository }: Call<Result>, { id }: CandidateInput): Promise<Result> {
  const inbox = new Inbox(repository)
  const candidate = inbox.find(id)
  if (!candidate) throw inbox.notFound(id, await Catalogue.of(repository))
  const { text } = await inbox.open(candidate)
  inbox.remove(candidate)
  return { status: 'ok', data: { id: candidate.id, text: maskText(text) } }
}

export function view({ data: { id, text } }: Result): string {
  return `Dropped inbox:${oneLine(id)}, which was:\n${fenced(text.trimEnd(), 'markdown')}`
}

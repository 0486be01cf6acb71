import { Catalogue } from '../../features/knowledge/notes/catalogue.js'
import { Inbox } from '../../features/knowledge/notes/inbox.js'
import { promoteNote } from '../../features/knowledge/notes/promote.js'
import type { Outcome } from '../../output/receipt.js'
import type { Call } from '../shared/command.js'
import { oneLine, type Style } from '../shared/style.js'
import type { CandidateInput, NotePromoteData } from './command.js'

type Result = Outcome<NotePromoteData>

export async function run({ repository }: Call<Result>, input: CandidateInput): Promise<Result> {
  const inbox = new Inbox(repository)
  const catalogue = await Catalogue.of(repository)
  const candidate = inbox.find(input.id)
  if (!candidate) throw inbox.notFound(input.id, catalogue)
  const { id, path, warnings } = await promoteNote(repository, inbox, catalogue, await inbox.open(candidate))
  return { status: 'ok', data: { id, ref: `kx:${id}`, path }, warnings }
}

export function view({ data: { ref, path } }: Result, style: Style): string {
  return `Promoted ${oneLine(ref)} to ${style.place(path)}. Commit it to share it.`
}

import { Catalogue } from '../../features/knowledge/notes/catalogue.js'
import { Inbox } from '../../features/knowledge/notes/inbox.js'
import { byDate, noteLineOf, type Note } from '../../features/knowledge/notes/note.js'
import type { Outcome } from '../../output/receipt.js'
import type { Call } from '../shared/command.js'
import { withinUsualSize } from '../shared/fitting.js'
import { oneLine, type Style } from '../shared/style.js'
import type { ListedNote, NoteListData, NoteListInput } from './command.js'

type Result = Outcome<NoteListData>

const USUAL_LIMIT = 100

export async function run(
  { repository, render }: Call<Result>,
  { inbox, kind, tag, limit }: NoteListInput,
): Promise<Result> {
  const { opened, warnings } = await new Inbox(repository).openAll()
  const catalogue = inbox ? undefined : await Catalogue.of(repository)
  const chosen = (notes: readonly Note[]): Note[] =>
    notes
      .filter(
        (note) =>
          note.kind === (kind ?? note.kind) &&
          (!tag || note.tags.some((own) => own.toLowerCase() === tag.toLowerCase())),
      )
      .sort((a, b) => Number(b.active) - Number(a.active) || byDate(a, b))
  const waiting = chosen(opened.flatMap(({ note }) => note ?? []))
  const all = [...waiting, ...chosen(catalogue?.notes ?? [])]
  const resultOf = (most: number): Result => ({
    status: all.length > 0 ? 'ok' : 'empty',
    data: {
      notes: all.slice(0, most).map((note, at) => listed(note, at < waiting.length)),
      omitted: Math.max(all.length - most, 0),
    },
    warnings: [...warnings, ...(catalogue?.warnings() ?? [])],
  })
  return withinUsualSize(resultOf, render, { given: limit, usual: USUAL_LIMIT })
}

function listed(note: Note, isWaiting: boolean): ListedNote {
  const { path, active, date, tags, paths, confidence, supersededBy, adr } = note
  const source = isWaiting ? 'inbox' : adr ? 'adr' : 'note'
  return {
    ...noteLineOf(note),
    source,
    path,
    active,
    ...(date && { date }),
    tags,
    paths,
    confidence,
    ...(supersededBy && { supersededBy }),
  }
}

export function view({ status, data: { notes, omitted } }: Result, { colors }: Style): string {
  if (status === 'empty') return 'No notes. `note add` writes one.'
  const lines = notes.map(({ ref, title, kind, status, date, supersededBy }) => {
    const standing = supersededBy ? [`superseded by ${supersededBy}`] : status === 'active' ? [] : [status]
    return `${colors.cyan(oneLine(ref))} ${oneLine(title)} ${colors.dim(`[${oneLine([kind, ...standing, ...(date ? [date] : [])].join(', '))}]`)}`
  })
  return [...lines, ...(omitted > 0 ? [colors.dim(`${omitted} more not shown`)] : [])].join('\n')
}

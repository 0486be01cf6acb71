import { addNote } from '../../features/knowledge/notes/add.js'
import { Catalogue } from '../../features/knowledge/notes/catalogue.js'
import { crossProblems } from '../../features/knowledge/notes/check.js'
import { commaSeparated } from '../../features/knowledge/notes/globs.js'
import { Inbox } from '../../features/knowledge/notes/inbox.js'
import { noteLineOf } from '../../features/knowledge/notes/note.js'
import type { Outcome } from '../../output/receipt.js'
import { ROOT } from '../../util/paths.js'
import type { Call } from '../shared/command.js'
import { oneLine, type Style } from '../shared/style.js'
import type { NoteAddData, NoteAddInput } from './command.js'

type Result = Outcome<NoteAddData>

export async function run({ repository, spell }: Call<Result>, input: NoteAddInput): Promise<Result> {
  const catalogue = await Catalogue.of(repository)
  const inbox = new Inbox(repository)
  const listOf = (written: string | string[] | undefined, each: (item: string) => string): string[] | undefined => {
    const items = commaSeparated(written).map((item) => each(item.toWellFormed()))
    return items.length > 0 ? items : undefined
  }
  const added = addNote(inbox, catalogue, {
    id: input.id,
    kind: input.kind,
    title: input.title.replace(/\s+/g, ' ').toWellFormed(),
    status: input.status,
    tags: listOf(input.tags, (tag) => tag),
    paths: listOf(input.paths, (path) => repository.pathOf(path) || ROOT),
    confidence: input.confidence,
    supersedes: listOf(input.supersedes, (id) => id.replace(/^(?:kx|inbox):/, '')),
    body: input.body
      .replaceAll('\r\n', '\n')
      .replace(/^\s*\n/, '')
      .trimEnd(),
  })
  const { note, text } = await inbox.open(added)
  const problems = await crossProblems(catalogue, [note!], () => text)
  return {
    status: 'ok',
    data: { ...noteLineOf(note!), path: note!.path, promote: spell('note', 'promote', added.id) },
    warnings: problems.map(({ message }) => message),
  }
}

export function view({ data: { ref, path, promote } }: Result, style: Style): string {
  return [`Added ${oneLine(ref)} ${style.colors.dim(`(${oneLine(path)})`)}`, ...style.next([promote])].join('\n')
}

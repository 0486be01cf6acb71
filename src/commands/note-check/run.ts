import { Catalogue } from '../../features/knowledge/notes/catalogue.js'
import { crossProblems } from '../../features/knowledge/notes/check.js'
import { Inbox } from '../../features/knowledge/notes/inbox.js'
import { inOrder, type Problem } from '../../output/problems.js'
import type { Outcome } from '../../output/receipt.js'
import type { CheckInput } from '../shared/check-options.js'
import { passedView, warningsUnlessFailing } from '../shared/checking.js'
import type { Call, Viewing } from '../shared/command.js'
import { counted, type Style } from '../shared/style.js'
import type { NoteCheckData } from './command.js'

export { viewProblems } from '../shared/checking.js'

type Result = Outcome<NoteCheckData>

export async function run({ repository }: Call<Result>, { strict }: CheckInput): Promise<Result> {
  const catalogue = await Catalogue.of(repository)
  const { notes, snapshot } = catalogue
  const { opened } = await new Inbox(repository).openAll()
  const found = [
    ...catalogue.problems,
    ...(await crossProblems(catalogue, notes, ({ path }) => snapshot.reader.unmaskedText(path))),
    // The inbox is private, so it fails no check that the team shares.
    ...opened.flatMap(({ problems }) => problems).map((problem): Problem => ({ ...problem, severity: 'warning' })),
  ]
  const problems = warningsUnlessFailing('invalid_notes', inOrder(found), strict)
  return { status: 'ok', data: { notes: notes.length, problems } }
}

export function view({ data: { notes, problems } }: Result, style: Style, viewing: Viewing<CheckInput>): string {
  return passedView(`The check of ${counted(notes, 'note')} passes`, problems, style, viewing)
}

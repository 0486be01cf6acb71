import { readFeedback, recordFeedback } from '../../features/evaluation/shared/feedback.js'
import { RepoContextError } from '../../output/errors.js'
import type { Outcome } from '../../output/receipt.js'
import { requiredTask, taskWarnings } from '../../ranking/task/text.js'
import type { Snapshot } from '../../repo/files/snapshot.js'
import { WHY_LEFT_OUT } from '../../repo/files/user-path.js'
import type { Repository } from '../../repo/repository.js'
import type { Call } from '../shared/command.js'
import { counted, oneLine } from '../shared/style.js'
import type { FeedbackData, FeedbackRecordInput } from './command.js'

type Result = Outcome<FeedbackData>

const HINT = 'Name files that `context` can show, by their paths from the root. Nothing was recorded.'

export async function run({ tree, repository }: Call<Result>, input: FeedbackRecordInput): Promise<Result> {
  const query = requiredTask(input.query, '--query')
  const snapshot = await tree.snapshot()
  const given = repository.entriesOf(input.useful)
  const useful = [...new Set(given.map((written, at) => usefulPath(repository, snapshot, written, at + 1)))]
  if (useful.length === 0) throw new RepoContextError('usage', '--useful names no file.', HINT)
  const file = recordFeedback(repository, query, useful)
  const { entries, warnings } = readFeedback(repository)
  return {
    status: 'ok',
    data: { file, useful: useful.length, entries: entries.length },
    warnings: [...taskWarnings(input.query), ...warnings],
  }
}

/** Not even an error repeats the path: it says which of them it was. */
function usefulPath(repository: Repository, { listing, reader }: Snapshot, written: string, position: number): string {
  const which = `Path ${position} of --useful`
  let path: string
  try {
    path = repository.pathOf(written)
  } catch {
    throw new RepoContextError('refused', `${which} is outside the root.`, HINT)
  }
  if (!listing.files.has(path) && !listing.leftOut.has(path))
    throw new RepoContextError('not_found', `${which} is no file of this repository.`, HINT)
  const content = reader.unmasked(path)
  if ('leftOut' in content) throw new RepoContextError('refused', `${which} ${WHY_LEFT_OUT[content.leftOut]}.`, HINT)
  return path
}

export function view({ data: { file, useful, entries } }: Result): string {
  return `Recorded ${counted(useful, 'useful file')} in ${oneLine(file)}, as entry ${entries}. \`calibrate\` learns from it.`
}

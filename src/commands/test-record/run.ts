import { existsSync, statSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import { examineChange } from '../../features/impact/analysis.js'
import { recordingFileOf } from '../../features/tests/recording/location.js'
import { startsAsRecording } from '../../features/tests/recording/open.js'
import { nothingRecorded, recordTests } from '../../features/tests/recording/record.js'
import { RepoContextError } from '../../output/errors.js'
import type { Outcome } from '../../output/receipt.js'
import { writableStateFolder } from '../../repo/cache/private-state.js'
import { writableTarget, writeFailure, writeFiles } from '../../repo/files/write-files.js'
import { requireGit, SHORT_SHA } from '../../repo/git/commits.js'
import { pathWithin, realTarget, shownPath } from '../../repo/location/root.js'
import { maskCommand } from '../../repo/redaction/mask.js'
import type { Repository } from '../../repo/repository.js'
import { groupedBy, sumOf } from '../../util/collections.js'
import type { Call } from '../shared/command.js'
import { counted, listLine, oneLine, type Style } from '../shared/style.js'
import type { RecordData, TestRecordInput } from './command.js'

type Result = Outcome<RecordData>

const IN_WORDS: Record<keyof RecordData['unvouched'], string> = {
  failed: 'failed',
  skipped: 'ran no case',
  unfinished: 'could not be traced to the end',
  starts: 'started another process',
  built: 'ran built code',
  other_runner: 'left to another runner',
}

export async function run({ repository, tree, shell }: Call<Result>, input: TestRecordInput): Promise<Result> {
  if (!shell) throw new RepoContextError('usage', 'test record works only on the command line.', 'Run it in a shell.')
  const { root, workTree } = repository
  if (!requireGit(workTree, 'test record').head)
    throw new RepoContextError('not_found', 'A recording needs a commit, and there is none.', 'Commit first.')
  const target = targetOf(repository, input.recording)
  const { context } = await examineChange(tree, { paths: [] })
  const {
    recording,
    run: proved,
    unrecordable,
  } = await recordTests(repository, context, shell.runnerIn(root), shell.args)
  if (proved.wasStopped)
    throw new RepoContextError('not_run', 'The run was stopped, so nothing is recorded.', 'Run it to its end.')
  // A run that broke off must not replace a recording that is of use.
  const isVoid =
    existsSync(target) && recording.tests.every(({ doubt }) => doubt === 'unfinished' || doubt === 'failed')
  if (isVoid || recording.tests.every(({ ms }) => ms === undefined))
    throw nothingRecorded(
      `No test was traced to its end, so nothing is written. The commands ended with ${proved.exitCodes.join(', ')}.`,
    )
  const content = gzipSync(JSON.stringify(recording))
  writeFiles(new Map([[target, content]]))
  const doubts = groupedBy(recording.tests, ({ path, doubt }) => (recording.leftOut.includes(path) ? undefined : doubt))
  const unvouched = Object.fromEntries(
    [...doubts, ['other_runner', unrecordable] as const].flatMap(([why, { length }]) =>
      length > 0 ? [[why, length]] : [],
    ),
  )
  return {
    status: 'ok',
    data: {
      file: shownPath(root, target),
      commit: recording.commit,
      bytes: content.length,
      recorded: context.tests.length - sumOf(Object.values(unvouched)),
      total: context.tests.length,
      unvouched,
      commands: proved.steps.map(({ command }) => maskCommand(command)),
      exitCodes: proved.exitCodes,
    },
    warnings: [
      ...(recording.dirty.length > 0
        ? [`The recording cannot speak for ${counted(recording.dirty.length, 'file')} with uncommitted changes.`]
        : []),
      ...(recording.filter === undefined
        ? []
        : ['These arguments leave out cases, so the recording is used only by a --run with the same.']),
    ],
  }
}

/** It is checked before the suite runs, and never replaces a file of the user's. */
function targetOf(repository: Repository, given: string | undefined): string {
  const { root } = repository
  const file = recordingFileOf(repository, given)
  if (given === undefined) {
    if (writableStateFolder(root, undefined, '.') === undefined)
      throw writeFailure(file, new Error('its folder is a link or is read-only'))
    return writableTarget(root, file)
  }
  const target = pathWithin(root, file) === undefined ? realTarget(file) : writableTarget(root, file)
  const stats = statSync(target, { throwIfNoEntry: false })
  if (stats && (!stats.isFile() || (stats.size > 0 && !startsAsRecording(target))))
    throw new RepoContextError(
      'exists',
      `--recording ${shownPath(root, file)} exists, and is no recording.`,
      'Remove it, or name another file.',
    )
  return target
}

export function exitCodeOf({ data }: Result): number {
  return data.exitCodes.find((code) => code !== 0) ?? (data.unvouched.failed ? 1 : 0)
}

export function view({ data }: Result, style: Style): string {
  const reasons = Object.entries(data.unvouched).map(
    ([why, count]) => `${count} ${IN_WORDS[why as keyof typeof IN_WORDS]}`,
  )
  return [
    style.colors.bold(
      `Recorded ${data.recorded} of ${counted(data.total, 'test file')} at ${data.commit.slice(0, SHORT_SHA)}, in ${oneLine(data.file)}.`,
    ),
    ...listLine('selected by the source alone', reasons, style),
  ].join('\n')
}

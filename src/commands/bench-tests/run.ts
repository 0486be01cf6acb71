import type { SelectionBenchData } from '../../features/evaluation/selection/data.js'
import { replayCommits } from '../../features/evaluation/selection/replay.js'
import { summariseReplays } from '../../features/evaluation/selection/summary.js'
import { Revisions, withPastObjects } from '../../features/evaluation/shared/revisions.js'
import { recordingFor } from '../../features/tests/recording/location.js'
import type { Outcome } from '../../output/receipt.js'
import { missingHistory, requireGit, SHORT_SHA } from '../../repo/git/commits.js'
import { shortened } from '../../util/text.js'
import { omittedLine } from '../shared/change-view.js'
import type { Call } from '../shared/command.js'
import { counted, oneLine, section, type Style } from '../shared/style.js'
import type { BenchTestsInput } from './command.js'

type Result = Outcome<SelectionBenchData>

const USUAL_LIMIT = 20
const LONGEST_SUBJECT = 72

export async function run({ repository, onProgress }: Call<Result>, input: BenchTestsInput): Promise<Result> {
  const workTree = requireGit(repository.workTree, 'bench tests')
  const { recording, warnings } = await recordingFor(repository, input.recording, [])
  const revisions = new Revisions(repository, { onProgress })
  const replays = await withPastObjects(replayCommits(revisions, input.commits, recording, onProgress))
  const listed = replays.slice(0, input.limit ?? USUAL_LIMIT)
  return {
    status: replays.length > 0 ? 'ok' : 'empty',
    data: {
      ...summariseReplays(replays),
      ...(recording && { recordedAt: recording.data.commit }),
      replayed: listed.map(({ commit, subject, selected, total, changesSource }) => ({
        commit,
        subject: shortened(subject, LONGEST_SUBJECT),
        selected,
        total,
        changesSource,
      })),
      omitted: replays.length - listed.length,
    },
    warnings: [...(replays.length < input.commits ? missingHistory(workTree) : []), ...warnings, ...revisions.warnings],
  }
}

export function view({ data }: Result, style: Style): string {
  const { bold, dim } = style.colors
  const { medianShare, medianShareForSource: forSource, rule, recordedAt } = data
  if (data.commits === 0) return data.verdict
  const percent = (share: number): string => `${Math.round(100 * share)}%`
  const advice = [
    ...(rule
      ? [
          `If no other test depends on these paths, this entry of tests.rules would narrow ${counted(rule.commits, 'commit')}: ${JSON.stringify({ paths: rule.paths, tests: rule.tests })}`,
        ]
      : []),
    ...(!rule && data.nearlyAll > 0 ? ['No rule would safely narrow these commits.'] : []),
    ...(recordedAt === undefined && (forSource ?? 0) > 0.5
      ? ['Commits to source select most tests. Where the runner can be recorded, `test record` narrows them.']
      : []),
  ]
  return [
    bold(data.verdict),
    `The median commit selects ${percent(medianShare)}${forSource === null ? '' : `, and one to source ${percent(forSource)}`}; ${data.none} selected nothing.`,
    ...(recordedAt === undefined ? [] : [`This is with the recording of ${recordedAt.slice(0, SHORT_SHA)}.`]),
    ...section(
      'widened most',
      data.widenedMost.map(({ commits, reason }) => oneLine(`${counted(commits, 'commit')}: ${reason}`)),
      style,
    ),
    ...advice.map(oneLine),
    ...section(
      'commits',
      data.replayed.map(
        ({ commit, selected, total, subject }) =>
          `${dim(commit.slice(0, SHORT_SHA))} ${`${selected}/${total}`.padStart(2 * String(total).length + 1)}  ${oneLine(subject)}`,
      ),
      style,
    ),
    ...omittedLine(data.omitted, style),
  ].join('\n')
}

import { isLockfile, isManifest } from '../../../code/files/file-kinds.js'
import type { Progress } from '../../../code/index/refresh.js'
import { isCode } from '../../../languages/lookup.js'
import type { Config } from '../../../repo/config/schema.js'
import { git } from '../../../repo/git/git.js'
import { PLAIN_LOG } from '../../../repo/git/log.js'
import { maskText } from '../../../repo/redaction/mask.js'
import type { SearchSpace } from '../../context/search-space.js'
import { analysisOf, verdictsWithMoves } from '../../impact/analysis.js'
import { buildChangeContext } from '../../impact/change-context.js'
import { changeOfRevision } from '../../impact/change-set.js'
import { ResolvedMap } from '../../map/model/resolved-map.js'
import { loadProject } from '../../tests/project.js'
import type { OpenRecording } from '../../tests/recording/open.js'
import { selectTests } from '../../tests/selection/select.js'
import { counterFor } from '../shared/progress.js'
import type { Revisions } from '../shared/revisions.js'
import type { ReplayedCommit } from './data.js'

export interface Replay extends ReplayedCommit {
  share: number
  /** `isEssential` for code, a fixture, a manifest or a lockfile, which no rule should silence. */
  widened: { path: string; reason: string; isEssential: boolean }[]
}

/** Selects the tests for each recent commit of the main line, in the tree that the commit left. The newest comes first. */
export async function replayCommits(
  revisions: Revisions,
  count: number,
  recording: OpenRecording | undefined,
  onProgress: Progress | undefined,
): Promise<Replay[]> {
  const { workTree, config } = revisions.repository
  const { folder, head, prefix } = workTree!
  const args = [
    'log',
    `-${count}`,
    '--first-parent',
    '--min-parents=1',
    ...PLAIN_LOG,
    '--format=%H %s',
    'HEAD',
    '--',
    ...(prefix ? ['.'] : []),
  ]
  const lines = (head ? await git(folder, args) : '').split('\n').filter(Boolean)
  const done = counterFor(onProgress, lines.length, 'Replaying', 'commits')
  const replays: Replay[] = []
  for (const line of lines) {
    const [commit, subject] = [line.split(' ')[0]!, maskText(line.slice(line.indexOf(' ') + 1))]
    replays.push({ commit, subject, ...(await revisions.at(commit, (space) => replayAt(space, config, recording))) })
    done()
  }
  return replays
}

async function replayAt(
  { indexed, authored }: SearchSpace,
  config: Config,
  recording: OpenRecording | undefined,
): Promise<Omit<Replay, 'commit' | 'subject'>> {
  const change = await changeOfRevision(indexed.snapshot)
  const resolvedMap = await ResolvedMap.open(indexed.snapshot, await indexed.layout(), authored)
  const context = await buildChangeContext(indexed, resolvedMap, change.files, config)
  const byFiles = analysisOf(context, await verdictsWithMoves(context, change), [])
  const { selection, widenings, analysis } = await selectTests(
    { context, change, analysis: byFiles },
    await loadProject(context, config),
    recording,
  )
  const { roleOf, tests } = context
  const isEssential = (path: string): boolean =>
    isManifest(path) || isLockfile(path) || roleOf(path) === 'fixture' || (isCode(path) && roleOf(path) !== 'tooling')
  return {
    selected: selection.size,
    total: tests.length,
    share: tests.length === 0 ? 0 : selection.size / tests.length,
    changesSource: analysis.counted.some((path) => isCode(path) && roleOf(path) === 'source'),
    widened: widenings.flatMap(({ causes }) =>
      causes.map(({ path, reason }) => ({ path, reason, isEssential: isEssential(path) })),
    ),
  }
}

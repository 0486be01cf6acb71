import { isLockfile, isManifest } from '../../../code/files/file-kinds.js'
import { Reach } from '../../../code/graph/reach.js'
import type { Progress } from '../../../code/index/refresh.js'
import { isCode } from '../../../languages/lookup.js'
import { Tier } from '../../../languages/shared/links.js'
import { RepoContextError } from '../../../output/errors.js'
import type { Config } from '../../../repo/config/schema.js'
import { SHORT_SHA } from '../../../repo/git/commits.js'
import { git } from '../../../repo/git/git.js'
import { PLAIN_LOG } from '../../../repo/git/log.js'
import { maskText } from '../../../repo/redaction/mask.js'
import { baseNameOf, parentOf, ROOT } from '../../../util/paths.js'
import type { SearchSpace } from '../../context/search-space.js'
import { analysisOf, verdictsWithMoves } from '../../impact/analysis.js'
import { buildChangeContext } from '../../impact/change-context.js'
import { changeOfRevision } from '../../impact/change-set.js'
import { ResolvedMap } from '../../map/model/resolved-map.js'
import { loadProject } from '../../tests/plan/project.js'
import type { OpenRecording } from '../../tests/recording/open.js'
import { selectTests } from '../../tests/selection/select.js'
import type { Widening } from '../../tests/static/widen.js'
import { counterFor } from '../shared/progress.js'
import type { Revisions } from '../shared/revisions.js'
import type { ReplayedCommit } from './data.js'

const MOST_NAMED = 5
/** The settings and versions of runners and compilers bear on every test. */
const SETS_UP_TOOLS = /wrapper|config|toolchain|version|rc$|\.(?:ini|cfg|toml|properties)$/

export interface Replay extends ReplayedCommit {
  share: number
  /** `rule` has the tests that a rule would give the file. None may stand in for code, a manifest or a lockfile. */
  widened: { path: string; reason: string; rule: string[] | undefined }[]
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
    const replay = await revisions
      .at(commit, (space) => replayAt(space, config, recording))
      .catch((error: unknown) => {
        if (!(error instanceof RepoContextError) || error.code !== 'git_failed') throw error
        revisions.warnings.add(`${commit.slice(0, SHORT_SHA)} is left out: ${error.message}`)
      })
    if (replay) replays.push({ commit, subject, ...replay })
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
  const { roleOf, tests, links } = context
  const ruleFor = ({ path, at }: Widening['causes'][number]): string[] | undefined => {
    if (at !== undefined || isManifest(path) || isLockfile(path) || (isCode(path) && roleOf(path) !== 'tooling'))
      return undefined
    if (roleOf(path) === 'config' && SETS_UP_TOOLS.test(baseNameOf(path))) return undefined
    const reach = Reach.from(links, [links.nodeOf(path) ?? []].flat(), Object.values(Tier))
    const linked = tests.filter((node) => reach.has(node)).map((node) => links.paths[node]!)
    const named = linked.length <= MOST_NAMED ? linked : [...new Set(linked.map(parentOf))]
    // Some test reads a fixture, if only we cannot tell which.
    return named.length > MOST_NAMED || named.includes(ROOT) || (named.length === 0 && roleOf(path) === 'fixture')
      ? undefined
      : named
  }
  return {
    selected: selection.size,
    total: tests.length,
    share: tests.length === 0 ? 0 : selection.size / tests.length,
    changesSource: analysis.counted.some((path) => isCode(path) && roleOf(path) === 'source'),
    widened: widenings.flatMap(({ causes }) =>
      causes.map((cause) => ({ path: cause.path, reason: cause.reason, rule: ruleFor(cause) })),
    ),
  }
}

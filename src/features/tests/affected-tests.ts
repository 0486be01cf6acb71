import type { Config } from '../../repo/config/schema.js'
import type { ExaminedChange } from '../impact/analysis.js'
import type { TestsData } from '../impact/data.js'
import { partKeyOf, type MapPart } from '../impact/parts.js'
import { loadProject, type Project } from './plan/project.js'
import { rankTests } from './ranking/rank.js'
import type { OpenRecording } from './recording/open.js'
import { selectTests, type Selected } from './selection/select.js'
import { shardOf, type Shard } from './selection/shards.js'
import { planTests, unitFinder, type TestPlan } from './plan/test-plan.js'

export interface AffectedTests
  extends
    Pick<TestsData, 'scope' | 'widened'>,
    Pick<Selected, 'analysis' | 'affected' | 'evidence' | 'recording' | 'warnings'> {
  project: Project
  plan: TestPlan
  /** The tests to run, the likeliest first. */
  tests: { path: string; reason: () => string }[]
  /** How many tests `top` left out. */
  dropped: number
}

export interface TestsRequest {
  /** A number of tests, or a share of the selected ones such as `20%`. */
  top?: number | string
  shard?: Shard
  recording?: OpenRecording
  /** They go to each command. */
  args: readonly string[]
}

/** Selects the tests for a change, orders them and plans their commands. */
export async function affectedTests(
  examined: Pick<ExaminedChange, 'context' | 'change' | 'analysis'>,
  config: Config,
  { top = Infinity, shard, recording, args }: TestsRequest,
): Promise<AffectedTests> {
  const { context } = examined
  const { links } = context
  const project = await loadProject(context, config)
  const { selection, widenings, ...selected } = await selectTests(examined, project, recording)
  const ranked = rankTests(context, examined.analysis, selection.keys()).map((node) => links.paths[node]!)
  const kept = ranked.slice(0, typeof top === 'number' ? top : Math.ceil((parseFloat(top) * ranked.length) / 100))
  const dropped = ranked.length - kept.length
  const times = new Map(
    recording?.data.tests.flatMap(({ path, ms }) => (ms === undefined ? [] : [[path, ms] as const])),
  )
  const own = shard ? shardOf(kept, shard, times, unitFinder(context, project)) : kept
  // What is no test's own command runs in the first shard.
  const parts = shard && shard[0] > 1 ? [] : [...selected.affected.values()]
  const elsewhere = new Set(shard ? kept.map((test) => partKeyOf(context.parts.of(test))) : [])
  const unshared = (some: readonly MapPart[]): MapPart[] =>
    dropped > 0 || (shard && shard[0] > 1) ? [] : some.filter((part) => !elsewhere.has(partKeyOf(part)))
  const plan = planTests(context, project, {
    tests: own,
    parts: unshared(parts),
    widened: unshared(widenings.flatMap((widening) => widening.parts)),
    verified: parts,
    isExact: own.length < ranked.length,
    args,
  })
  const isAll = widenings.some(({ to }) => to === null) || (ranked.length === context.tests.length && ranked.length > 1)
  const isIdle = own.length + plan.steps.length === 0 && (shard !== undefined || !isAll)
  return {
    ...selected,
    project,
    plan,
    scope: isIdle ? 'none' : isAll ? 'all' : 'some',
    tests: own.map((path) => ({ path, reason: selection.get(links.nodeOf(path)!)! })),
    dropped,
    widened: widenings.flatMap(({ causes, to }) => causes.map(({ path, reason }) => ({ path, reason, to }))),
  }
}

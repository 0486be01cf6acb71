import { moduleSystemOf } from '../../languages/lookup.js'
import type { Config } from '../../repo/config/schema.js'
import { affectedParts } from '../impact/affected.js'
import type { ChangeAnalysis } from '../impact/analysis.js'
import type { ChangeContext } from '../impact/change-context.js'
import type { TestsData } from '../impact/data.js'
import { reasonFor } from '../impact/reasons.js'
import { loadProject, type Project } from './project.js'
import { rankTests } from './ranking/rank.js'
import { isTestable, planTests, type TestPlan } from './test-plan.js'
import { wideningsByMap, wideningsOf, type Widening } from './widen.js'

export interface AffectedTests extends Pick<TestsData, 'scope' | 'widened'> {
  project: Project
  plan: TestPlan
  /** The tests to run, the likeliest first. */
  tests: { path: string; reason: () => string }[]

  /** How many tests `top` left out. */
  dropped: number
}

/** Selects the tests for a change, orders them and plans their commands. `args` go to each command. */
export async function affectedTests(
  context: ChangeContext,
  analysis: ChangeAnalysis,
  config: Config,
  { top = Infinity, args }: { top?: number; args: readonly string[] },
): Promise<AffectedTests> {
  const { links } = context
  const project = await loadProject(context, config)
  const affected = affectedParts(context, analysis)
  const widenings = [
    ...wideningsOf(context, analysis, (part) => isTestable(project, part)),
    ...wideningsByMap(context, analysis, affected),
  ]
  const selection = selectTests(context, analysis, widenings)
  const ranked = rankTests(context, analysis, selection.keys())
  const tests = ranked.slice(0, top).map((node) => ({ path: links.paths[node]!, reason: selection.get(node)! }))
  const dropped = ranked.length - tests.length
  const widened = widenings.flatMap((widening) => widening.parts)
  const isEverything = widenings.some(({ to }) => to === null)
  const plan = planTests(context, project, {
    tests: tests.map(({ path }) => path),
    parts: dropped > 0 ? [] : [...affected.values()],
    widened: dropped > 0 ? [] : widened,
    verified: [...affected.values()],
    isExact: dropped > 0,
    args,
  })

  const isAll = isEverything || (ranked.length === context.tests.length && ranked.length > 1)
  return {
    project,
    plan,
    scope: isAll ? 'all' : ranked.length + plan.steps.length > 0 ? 'some' : 'none',
    tests,

    dropped,
    widened: widenings.flatMap(({ causes, to }) => causes.map(({ path, reason }) => ({ path, reason, to }))),
  }
}

/** A test changes with a file in this share of its commits or more, before history alone selects it. */
const LEAST_SHARE = 0.2

/** By node, why each test should run. Most reasons are never shown, so they are put into words on demand. */
export type TestSelection = Map<number, () => string>

function selectTests(context: ChangeContext, analysis: ChangeAnalysis, widenings: readonly Widening[]): TestSelection {
  const { links, parts, isTest, cochange } = context
  const { reach, unseen } = analysis
  const selection: TestSelection = new Map()
  const select = (node: number | undefined, reason: () => string): void => {
    if (node !== undefined && isTest[node] && !selection.has(node)) selection.set(node, reason)
  }
  const doubts = new Map(unseen.map(({ path, reason }) => [path, reason]))
  for (const node of context.tests.filter((test) => reach.has(test)))
    select(node, () =>
      [reasonFor(context, analysis, node), doubts.get(links.paths[reach.origins[node]!]!) ?? []].flat().join('; '),
    )
  for (const { causes, tests } of widenings) for (const node of tests) select(node, () => causes[0]!.reason)
  for (const path of analysis.counted.filter((changed) => !context.isOnlyTest(changed))) {
    if (selection.size === context.tests.length) break
    const isAkin = (test: string): boolean =>
      moduleSystemOf(test) === moduleSystemOf(path) &&
      [null, parts.of(path).workspace].includes(parts.of(test).workspace)
    for (const test of context.namesakesOf(path).filter(isAkin))
      select(links.nodeOf(test), () => `is named after ${path}`)
    for (const [test, { commits }] of cochange.habitsOf(path, LEAST_SHARE))
      select(links.nodeOf(test), () => `changed with ${path} in ${commits} commits`)
  }
  if (analysis.counted.length + analysis.passedOver.length > 0)
    for (const node of context.always) select(node, () => 'is always run, by tests.always')
  return selection
}

import { DEFAULT_POLICY, type Policy } from '../../../ranking/policy.js'
import { rankerFor } from '../../../ranking/rank.js'
import { parseTask } from '../../../ranking/task/task.js'
import { usualLimits } from '../../context/data.js'
import { selectedOf } from '../../context/matches.js'
import { corpusFor, type SearchSpace } from '../../context/search-space.js'
import { meritOf, pathRecallOf, type Case } from '../shared/cases.js'

/** The values that are tried; of each, the default first and then the nearest. */
const STEPS: Record<keyof Policy, number[]> = {
  history: [1, 2, 0],
  paths: [1, 2, 0],
  roles: [1, 0.5, 0, -0.5],
  gate: [0, 1, -1, 2],
}

const FACTORS = Object.keys(STEPS) as (keyof Policy)[]

/** The default comes first, and a policy that departs less before one that departs more: ties go to the earlier. */
export const GRID: readonly Policy[] = FACTORS.reduce(
  (policies, factor) => policies.flatMap((policy) => STEPS[factor].map((value) => ({ ...policy, [factor]: value }))),
  [DEFAULT_POLICY],
).sort((a, b) => departuresOf(a) - departuresOf(b))

/** What one policy makes of one case. `passed` is its path recall; for a negative case, 1 if it abstained. */
export type Score = [passed: number, merit: number]

/** For each policy of the grid, the files that pass its gate and the limit. */
export async function selectionsFor(space: SearchSpace, { query, budget }: Case): Promise<string[][]> {
  const task = parseTask(query)
  const { corpus, fromMap } = await corpusFor(space, task, true)
  const rank = rankerFor(corpus, task, fromMap?.guide)
  const selecting = { strategy: 'gated', showsSource: true, ...usualLimits(budget, true) } as const
  return GRID.map((policy) => selectedOf(rank(policy), selecting).map(({ path }) => path))
}

export function scoresOf(one: Case, selections: readonly string[][]): Score[] {
  return selections.map((paths) => {
    const isEmpty = paths.length === 0
    const passed = one.kind === 'negative' ? Number(isEmpty) : pathRecallOf(one.expectedPaths, paths)
    return [passed, meritOf(one, { paths, isEmpty, isConfident: false, forbidden: [] })]
  })
}

function departuresOf(policy: Policy): number {
  return FACTORS.filter((factor) => policy[factor] !== DEFAULT_POLICY[factor]).length
}

import type { Progress } from '../../../code/index/refresh.js'
import { o200kCounter } from '../../../output/o200k.js'
import { estimateTokens } from '../../../output/receipt.js'
import type { Policy } from '../../../ranking/policy.js'
import { parseTask } from '../../../ranking/task/task.js'
import type { SearchSpace } from '../../context/search-space.js'
import { adoptedPolicy } from '../calibration/stored.js'
import { approachFor, STRATEGY_NAMES, type StrategyName } from '../calibration/strategies.js'
import { readingEverything, searchingThenReading, type SavingsBaseline } from '../savings/baselines.js'
import { baselineProfileOf } from '../savings/meter.js'
import { attempt, type Attempt } from '../shared/attempt.js'
import type { Case } from '../shared/cases.js'
import { counterFor } from '../shared/progress.js'
import { Revisions } from '../shared/revisions.js'
import type { Suite, SuiteTarget } from './read.js'
import { visitTarget } from './visit.js'

export interface Measured extends Omit<Attempt, 'output'> {
  tokens: number
  o200k: number
}

export interface Observation {
  target: SuiteTarget
  one: Case
  isCalibrated: boolean
  by: Record<StrategyName, Measured>
  everythingTokens: number
  targeted: SavingsBaseline
}

/** Every strategy and both baselines on every case. */
export async function observeSuite(
  { file, targets }: Pick<Suite, 'targets'> & Partial<Suite>,
  onProgress: Progress | undefined,
): Promise<{ observations: Observation[]; warnings: string[] }> {
  const observations: Observation[] = []
  const warnings = new Set<string>()
  const count = o200kCounter()
  const tick = counterFor(onProgress, targets.flatMap(({ cases }) => cases).length, 'Searching')
  for (const target of targets) {
    const revisions = new Revisions(target.repository, { unsearched: file, onProgress })
    const policy = adoptedPolicy(target.repository)
    const own = await visitTarget(target, revisions, async (space, one) => {
      const observed = await observe(space, one, policy, count).finally(tick)
      return { target, one, isCalibrated: policy !== undefined, ...observed }
    })
    observations.push(...own)
    for (const warning of revisions.warnings) warnings.add(warning)
    if (policy)
      warnings.add(
        'The adopted policy may have been fitted on these very cases. `bench falsify` is the fair test of it.',
      )
  }
  return { observations, warnings: [...warnings] }
}

async function observe(
  space: SearchSpace,
  one: Case,
  policy: Policy | undefined,
  count: (text: string) => number,
): Promise<Pick<Observation, 'by' | 'everythingTokens' | 'targeted'>> {
  const by = {} as Observation['by']
  for (const strategy of STRATEGY_NAMES) {
    if (strategy === 'calibrated' && !policy) by.calibrated = by.gated
    else {
      const { output, ...rest } = await attempt(space, one, approachFor(strategy, policy))
      by[strategy] = { ...rest, tokens: estimateTokens(output), o200k: count(output) }
    }
  }
  const { repository, indexed, inScope } = space
  const inProfile = await repository.scope(indexed.snapshot, baselineProfileOf(repository), [])
  const searched = { ...space, inScope: (path: string) => inScope(path) && inProfile(path) }
  return {
    by,
    everythingTokens: readingEverything(searched).tokens,
    targeted: await searchingThenReading(searched, parseTask(one.query)),
  }
}

import type { Policy } from '../../../ranking/policy.js'
import { STRATEGIES, type Approach } from '../../context/data.js'

/** What a user can ask for. `calibrated` is `gated`, under the policy that was adopted here if there is one. */
export const STRATEGY_NAMES = [...STRATEGIES, 'calibrated'] as const

export type StrategyName = (typeof STRATEGY_NAMES)[number]

export function approachFor(strategy: StrategyName, policy: Policy | undefined): Approach {
  return strategy === 'calibrated' ? { strategy: 'gated', policy } : { strategy }
}

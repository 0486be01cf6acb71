import type { BaselineId } from '../../../output/receipt.js'
import type { StrategyName } from '../calibration/strategies.js'
import type { AnswerRates, Case } from '../shared/cases.js'
import type { Comparison, Rate } from '../shared/statistics.js'

export const MISS_REASONS = ['not_discovered', 'gated', 'not_selected', 'not_packed', 'answered', 'forbidden'] as const

export interface StrategyScore extends AnswerRates {
  strategy: StrategyName
  /** Over the positive cases: among the candidates, the files that passed the gate and the limit, and the pack. */
  pathRecall: { discovered: Rate | null; selected: Rate | null; packed: Rate | null }
  /** Path recall of `expectedTests`, in the pack. */
  testRecall: Rate | null
  tokens: {
    /** Means of a pack, as bytes / 4 and in o200k. */
    estimated: number
    o200k: number
    /** Of bytes / 4, as a share of the o200k count: over all packs, and the largest in one. Negative is too low. */
    error: number
    worstError: number
    /** Packs that are over their budget in o200k. */
    overBudget: number
  }
}

export interface Miss {
  target: string
  id: string
  kind: Case['kind']
  reason: (typeof MISS_REASONS)[number]
  /** The paths that are missing, or that must not be there. */
  paths: string[]
}

export interface SuiteData {
  cases: number
  strategies: StrategyScore[]
  /** The rest is about the strategy that `context` uses by default. Means over the cases with expected paths. */
  savings: {
    basis: 'modelled'
    answerTokens: number
    baselines: { id: BaselineId; tokens: number; savedShare: number | null }[]
  }
  /** The pack's first files against those that `targeted-rg-v1` reads. */
  againstSearch: Comparison & {
    files: number
    hitRate: Rate | null
    baselineHitRate: Rate | null
    verdict: 'better' | 'worse' | 'inconclusive'
  }
  targets: {
    id: string
    cases: number
    /** Whether `calibrated` had an adopted policy; without one it is `gated`. */
    calibrated: boolean
    strategies: Pick<StrategyScore, 'strategy' | 'hitRate' | 'caseSuccess'>[]
  }[]
  /** The cases that did not succeed. */
  misses: Miss[]
  /** How many more targets and misses there are. */
  omitted: number
}

export interface HistoryData extends SuiteData {
  /** Commits that make no case: chores, very large ones, and those that only add files. */
  passedOver: number
  /** The file that `--save-suite` wrote. */
  suite?: string
}

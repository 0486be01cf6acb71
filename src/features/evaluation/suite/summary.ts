import { groupedBy, sumOf } from '../../../util/collections.js'
import { STRATEGY_NAMES, type StrategyName } from '../calibration/strategies.js'
import { savedShareOf, TARGETED_FILES } from '../savings/baselines.js'
import { answerRates, isHit, pathRecallOf, succeeds } from '../shared/cases.js'
import { compare, meanOf, rateOf, rounded, standingOf, type Rate } from '../shared/statistics.js'
import type { Miss, StrategyScore, SuiteData } from './data.js'
import type { Measured, Observation } from './observe.js'

const MOST_PATHS_OF_A_MISS = 3

/** All targets and misses; the command cuts them to its limit. Without a policy, `calibrated` is `gated`. */
export function summarise(observations: readonly Observation[]): SuiteData {
  const answerable = observations.filter(({ one }) => one.expectedPaths.length > 0)
  return {
    cases: observations.length,
    strategies: STRATEGY_NAMES.map((strategy) => scoreOf(observations, strategy)),
    savings: savingsOf(answerable),
    againstSearch: againstSearch(answerable),
    targets: [...groupedBy(observations, ({ target }) => target.id)].map(([id, own]) => ({
      id,
      cases: own.length,
      calibrated: own[0]!.isCalibrated,
      strategies: STRATEGY_NAMES.map((strategy) => {
        const { hitRate, caseSuccess } = scoreOf(own, strategy)
        return { strategy, hitRate, caseSuccess }
      }),
    })),
    misses: observations.filter(({ one, by }) => !succeeds(one, by.calibrated)).map(missOf),
    omitted: 0,
  }
}

function scoreOf(observations: readonly Observation[], strategy: StrategyName): StrategyScore {
  const answers = observations.map(({ one, by }) => ({ one, answer: by[strategy] }))
  const positives = answers.filter(({ one }) => one.kind === 'positive' && one.expectedPaths.length > 0)
  const recallAmong = (files: 'discovered' | 'selected' | 'paths'): Rate | null =>
    rateOf(positives.map(({ one, answer }) => pathRecallOf(one.expectedPaths, answer[files])))
  const withTests = answers.filter(({ one }) => one.expectedTests.length > 0)
  const [estimated, o200k] = [answers.map(({ answer }) => answer.tokens), answers.map(({ answer }) => answer.o200k)]
  const errors = estimated.map((tokens, at) => tokens / o200k[at]! - 1)
  return {
    strategy,
    pathRecall: {
      discovered: recallAmong('discovered'),
      selected: recallAmong('selected'),
      packed: recallAmong('paths'),
    },
    testRecall: rateOf(withTests.map(({ one, answer }) => pathRecallOf(one.expectedTests, answer.paths))),
    ...answerRates(answers),
    tokens: {
      estimated: Math.round(meanOf(estimated)),
      o200k: Math.round(meanOf(o200k)),
      error: sumOf(o200k) > 0 ? rounded(sumOf(estimated) / sumOf(o200k) - 1) : 0,
      worstError: rounded(errors.reduce((worst, error) => (Math.abs(error) > Math.abs(worst) ? error : worst), 0)),
      overBudget: answers.filter(({ one, answer }) => answer.o200k > one.budget).length,
    },
  }
}

function savingsOf(observations: readonly Observation[]): SuiteData['savings'] {
  const mean = (tokensOf: (observation: Observation) => number): number =>
    Math.round(meanOf(observations.map(tokensOf)))
  const answerTokens = mean(({ by }) => by.calibrated.tokens)
  const baselines = [
    { id: 'configured-search-roots-v1', tokens: mean(({ everythingTokens }) => everythingTokens) },
    { id: 'targeted-rg-v1', tokens: mean(({ targeted }) => targeted.tokens) },
  ] as const
  return {
    basis: 'modelled',
    answerTokens,
    baselines: baselines.map((baseline) => ({ ...baseline, savedShare: savedShareOf(answerTokens, baseline.tokens) })),
  }
}

function againstSearch(observations: readonly Observation[]): SuiteData['againstSearch'] {
  const hits = (pathsOf: (observation: Observation) => readonly string[]): number[] =>
    observations.map((each) => Number(isHit(each.one.expectedPaths, pathsOf(each).slice(0, TARGETED_FILES))))
  const [ours, theirs] = [hits(({ by }) => by.calibrated.paths), hits(({ targeted }) => targeted.paths)]
  const comparison = compare(ours, theirs)
  const rates = { hitRate: rateOf(ours), baselineHitRate: rateOf(theirs) }
  return { files: TARGETED_FILES, ...rates, ...comparison, verdict: standingOf(comparison) }
}

function missOf({ target, one, by: { calibrated: answer } }: Observation): Miss {
  const missing = [...one.expectedPaths, ...one.expectedTests].filter((path) => !answer.paths.includes(path))
  const miss = (reason: Miss['reason'], paths: readonly string[]): Miss => ({
    target: target.id,
    id: one.id,
    kind: one.kind,
    reason,
    paths: paths.slice(0, MOST_PATHS_OF_A_MISS),
  })
  if (answer.forbidden.length > 0) return miss('forbidden', answer.forbidden)
  return missing.length === 0 ? miss('answered', answer.paths) : miss(lostAt(missing[0]!, answer), missing)
}

function lostAt(path: string, { discovered, selected, isEmpty }: Measured): Miss['reason'] {
  if (selected.includes(path)) return 'not_packed'
  if (!discovered.includes(path)) return 'not_discovered'
  return isEmpty ? 'gated' : 'not_selected'
}

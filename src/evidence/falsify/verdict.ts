import { standingOf, type Comparison } from '../statistics.js'
import type { FalsifyData, TargetResult } from './data.js'

type Verdict = Pick<FalsifyData, 'verdict' | 'ground'>

/** The claim is that a policy fitted to a repository finds more there, for its labels' sake and at no cost in caution. */
export function verdictOn(
  againstFixed: Comparison,
  againstPlacebo: Comparison,
  targets: readonly Pick<TargetResult, 'arms' | 'calibrated'>[],
): Verdict {
  const falsified = (ground: Verdict['ground']): Verdict => ({ verdict: 'falsified', ground })
  // In any one target: a gain elsewhere does not make up for it.
  const falls = (rate: 'safety' | 'abstention'): boolean =>
    targets.some(({ arms }) => (arms.calibrated[rate]?.rate ?? 0) < (arms.fixed[rate]?.rate ?? 0))
  const [toFixed, toPlacebo] = [standingOf(againstFixed), standingOf(againstPlacebo)]
  if (falls('safety')) return falsified('less_safe')
  if (falls('abstention')) return falsified('abstains_less')
  if (toFixed === 'worse') return falsified('loses_to_fixed')
  if (toPlacebo === 'worse') return falsified('loses_to_placebo')
  if (toFixed === 'better' && toPlacebo === 'better') return { verdict: 'survives-this-test', ground: 'beats_both' }
  if (toFixed === 'better' && againstPlacebo.wins <= againstPlacebo.losses) return falsified('placebo_does_as_well')
  const isAdopted = targets.some(({ calibrated }) => calibrated.decision === 'adopted')
  return { verdict: 'inconclusive', ground: isAdopted ? 'no_clear_difference' : 'nothing_adopted' }
}

import type { CalibrateData, Decision, Part } from '../../evidence/calibration/data.js'
import { FEWEST } from '../../evidence/calibration/fit.js'
import type { Outcome } from '../../receipt/receipt.js'
import { comparisonText, INTERVALS, policyText, rateRows, table } from '../evidence-view.js'
import { oneLine, type Style } from '../style.js'

const fewest = (kind: 'positive' | 'negative'): number => FEWEST.training[kind] + FEWEST.heldOut[kind]

const WHY: Record<Decision, string> = {
  too_few_cases: `there are too few cases. It takes at least ${fewest('positive')} with an answer and ${fewest('negative')} without, within --max-cases. Commits and \`feedback record\` add cases.`,
  default_is_best: 'no other policy does better on the training cases.',
  below_thresholds_in_training: 'no policy clears both thresholds on the training cases.',
  no_clear_gain: "the best policy's gain on the training cases could be chance.",
  below_thresholds_held_out: 'the best policy does not clear both thresholds on the held-out cases.',
  no_gain_held_out: "the best policy's gain does not hold on the held-out cases.",
  loses_on_source: 'the best policy gains elsewhere, but does worse on the commits that changed source.',
  adopted: '`context` now uses it; `--strategy gated` gives the default, and `cache clean` drops it.',
}

export function view({ data }: Outcome<CalibrateData>, style: Style): string {
  const { ran, decision, adopted, policy, cases, thresholds, calibratedAt } = data
  const outcome = adopted
    ? `${style.colors.bold('Adopted')} the policy ${policyText(policy)}. ${WHY.adopted}`
    : `${style.colors.bold('The default stays')}: ${WHY[decision]}`
  if (!ran) return `The calibration of ${oneLine(calibratedAt)} is still fresh.\n${outcome}`
  const sources = `Cases: ${cases.feedback} from feedback, ${cases.map} from the map, ${cases.commits} from commits, ${cases.negatives} off-topic.`
  if (decision === 'too_few_cases') return `${sources}\n${outcome}`
  const rowsOf = (name: string, part: Part): string[][] =>
    rateRows(
      [part.default, part.best],
      [
        [`${name}: path recall`, ({ pathRecall }) => pathRecall],
        [`${name}: abstention`, ({ abstention }) => abstention],
      ],
    )
  const rows = [
    ['', 'cases', 'default', 'best'],
    ...rowsOf('training', data.training),
    ...rowsOf('held out', data.heldOut),
  ]
  const bars = `Thresholds: path recall ${thresholds.minimumPositiveRecall}, abstention ${thresholds.minimumNegativeAbstention}.`
  const duel = `The best is ${policyText(policy)}. In training it ${comparisonText(data.training)}. Held out it ${comparisonText(data.heldOut)}.`
  return [
    sources,
    '',
    ...table(rows, style),
    style.colors.dim(`${INTERVALS} ${bars}`),
    '',
    ...(decision === 'default_is_best' ? [] : [duel]),
    outcome,
  ].join('\n')
}

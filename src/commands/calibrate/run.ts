import type { CalibrateData, Calibration, Decision, SampleSize } from '../../features/evaluation/calibration/data.js'
import { decisionOn, FEWEST, fitPolicy } from '../../features/evaluation/calibration/fit.js'
import { freshResult } from '../../features/evaluation/calibration/freshness.js'
import { gatherCases } from '../../features/evaluation/calibration/gather.js'
import { scoresOf } from '../../features/evaluation/calibration/grid.js'
import { storeResult } from '../../features/evaluation/calibration/result.js'
import { settingsOf } from '../../features/evaluation/calibration/settings.js'
import { adoptedPolicy } from '../../features/evaluation/calibration/stored.js'
import { Revisions } from '../../features/evaluation/shared/revisions.js'
import type { Outcome } from '../../output/receipt.js'
import { missingHistory } from '../../repo/git/commits.js'
import type { Call } from '../shared/command.js'
import { comparisonText, INTERVALS, policyText, rateRows, table } from '../shared/evidence-view.js'
import { oneLine, type Style } from '../shared/style.js'
import type { CalibrateInput } from './command.js'

type Result = Outcome<CalibrateData>

export async function run({ repository, onProgress }: Call<Result>, input: CalibrateInput): Promise<Result> {
  const settings = settingsOf(repository, input)
  const revisions = new Revisions(repository, { onProgress })
  const hadPolicy = adoptedPolicy(repository) !== undefined
  const resultOf = (calibration: Calibration, ran: boolean): Result => {
    const decision = decisionOn(calibration)
    const shallow = decision === 'too_few_cases' ? missingHistory(repository.workTree) : []
    const dropped = hadPolicy && !calibration.adopted ? ['The policy that was adopted before is dropped.'] : []
    const warnings = [...dropped, ...settings.warnings, ...revisions.warnings, ...shallow]
    return { status: 'ok', data: { ran, decision, ...calibration }, warnings }
  }
  const fresh = input.ifStale ? freshResult(repository, settings) : undefined
  if (fresh) return resultOf(fresh, false)
  const { plan, selections } = await gatherCases(revisions, settings, onProgress)
  const fit = fitPolicy(plan, (one) => scoresOf(one, selections.get(one)!), settings.thresholds)
  return resultOf(storeResult(repository, settings, fit), true)
}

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
  const rowsOf = (name: string, part: SampleSize): string[][] =>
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

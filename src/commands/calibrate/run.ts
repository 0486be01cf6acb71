import type { CalibrateData, Calibration } from '../../evidence/calibration/data.js'
import { decisionOn, fitPolicy } from '../../evidence/calibration/fit.js'
import { freshResult } from '../../evidence/calibration/freshness.js'
import { gatherCases } from '../../evidence/calibration/gather.js'
import { scoresOf } from '../../evidence/calibration/grid.js'
import { storeResult } from '../../evidence/calibration/result.js'
import { settingsOf } from '../../evidence/calibration/settings.js'
import { adoptedPolicy } from '../../evidence/calibration/stored.js'
import { Revisions } from '../../evidence/revisions.js'
import type { Outcome } from '../../receipt/receipt.js'
import { missingHistory } from '../../repo/commits.js'
import type { Call } from '../command.js'
import type { CalibrateInput } from './command.js'

export { view } from './view.js'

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

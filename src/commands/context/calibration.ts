import type { Approach } from '../../features/context/data.js'
import { approachOf } from '../../features/evaluation/calibration/stored.js'
import type { StrategyName } from '../../features/evaluation/calibration/strategies.js'
import type { Repository } from '../../repo/repository.js'

const NO_POLICY = 'No policy is adopted here, so this is the gated answer. `calibrate` looks for one.'

/** All that calibration adds to `context`: it picks the approach beforehand, and may take a step of its own afterwards. */
export async function withCalibration<Shown>(
  repository: Repository,
  strategy: StrategyName | undefined,
  answer: (approach: Approach, warnings: string[]) => Promise<Shown>,
): Promise<Shown> {
  const approach = approachOf(repository, strategy)
  const shown = await answer(approach, strategy === 'calibrated' && !approach.policy ? [NO_POLICY] : [])
  if (repository.config.calibration?.auto && (strategy ?? 'calibrated') === 'calibrated')
    await (await import('../../features/evaluation/calibration/auto.js')).advanceCalibration(repository)
  return shown
}

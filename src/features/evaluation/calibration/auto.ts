import { RepoContextError } from '../../../output/errors.js'
import type { Repository } from '../../../repo/repository.js'
import { systemCodeOf } from '../../../util/errors.js'
import { freshResult } from './freshness.js'
import { settingsOf } from './settings.js'

/** `bench` sets it for its scenarios, whose times a step would swamp. */
export const NO_AUTO = 'REPO_CONTEXT_NO_AUTO_CALIBRATION'

/** For `calibration.auto`. It never fails the call that it is part of: `calibrate` says what is wrong. */
export async function advanceCalibration(repository: Repository): Promise<void> {
  if (process.env[NO_AUTO]) return
  try {
    const settings = settingsOf(repository)
    if (!freshResult(repository, settings)) await (await import('./step.js')).takeStep(repository, settings)
  } catch (error) {
    if (!(error instanceof RepoContextError) && systemCodeOf(error) === undefined) throw error
  }
}

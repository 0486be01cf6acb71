import { join } from 'node:path'
import { writeFiles } from '../../../repo/files/write-files.js'
import type { Repository } from '../../../repo/repository.js'
import { stateFolderOf } from '../shared/record-files.js'
import type { Calibration, Fit } from './data.js'
import { decisionOn } from './fit.js'
import type { CalibrationSettings } from './settings.js'
import { CALIBRATION_FILE, CALIBRATION_VERSION, resultsIn, rootNumberOf } from './stored.js'

/** From this moment, `context` uses the policy if it is adopted, and the default if not. */
export function storeResult(repository: Repository, { fingerprint }: CalibrationSettings, fit: Fit): Calibration {
  const result = { adopted: decisionOn(fit) === 'adopted', fingerprint, calibratedAt: new Date().toISOString(), ...fit }
  const [file, root] = [join(stateFolderOf(repository), CALIBRATION_FILE), rootNumberOf(repository)]
  const results = [{ root, ...result }, ...resultsIn(file).filter((other) => other.root !== root)]
  writeFiles(new Map([[file, `${JSON.stringify({ version: CALIBRATION_VERSION, results })}\n`]]))
  return result
}

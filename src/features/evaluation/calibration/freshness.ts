import * as z from 'zod/mini'
import type { Repository } from '../../../repo/repository.js'
import type { Calibration } from './data.js'
import { calibration } from './schema.js'
import type { CalibrationSettings } from './settings.js'
import { storedResult } from './stored.js'

export const HOUR_MS = 3_600_000

/** Undefined when there is none, when it is too old, and when something that it was made from has changed. */
export function freshResult(
  repository: Repository,
  { fingerprint, maxAgeHours }: CalibrationSettings,
): Calibration | undefined {
  const stored = z.object(calibration).safeParse(storedResult(repository)).data
  const age = Date.now() - Date.parse(stored?.calibratedAt ?? '')
  return stored?.fingerprint === fingerprint && age >= 0 && age < maxAgeHours * HOUR_MS ? stored : undefined
}

import { resolve } from 'node:path'
import { FILE_WEIGHTS } from '../../../ranking/file-weights.js'
import { TOPIC_WEIGHTS } from '../../../ranking/topic-weights.js'
import { readStateFile } from '../../../repo/files/reader.js'
import type { Repository } from '../../../repo/repository.js'
import { digestOf } from '../../../util/digest.js'
import { mapPathOf } from '../../map/format/location.js'
import { readFeedback, type Feedback } from '../shared/feedback.js'
import type { Thresholds } from './data.js'

/** All that a calibration starts from, apart from the tree and its history. */
export interface CalibrationSettings {
  most: number
  maxAgeHours: number
  thresholds: Thresholds
  feedback: Feedback[]
  fingerprint: string
  warnings: string[]
}

export function settingsOf(
  repository: Repository,
  given: { maxCases?: number; maxAgeHours?: number } = {},
): CalibrationSettings {
  const { root, config } = repository
  const {
    maximumCases = 40,
    maximumAgeHours = 24,
    minimumPositiveRecall = 0.8,
    minimumNegativeAbstention = 0.9,
  } = config.calibration ?? {}
  const { entries: feedback, warnings } = readFeedback(repository)
  const map = readStateFile(resolve(root, mapPathOf(repository)))
  const inputs = [feedback, 'text' in map && map.text, config, FILE_WEIGHTS, TOPIC_WEIGHTS]
  return {
    most: given.maxCases ?? maximumCases,
    maxAgeHours: given.maxAgeHours ?? maximumAgeHours,
    thresholds: { minimumPositiveRecall, minimumNegativeAbstention },
    feedback,
    fingerprint: digestOf(JSON.stringify(inputs)),
    warnings,
  }
}

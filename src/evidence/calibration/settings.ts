import { resolve } from 'node:path'
import type { Repository } from '../../config/repository.js'
import { mapPathOf } from '../../map/location.js'
import { digestOf } from '../../repo/digest.js'
import { readStateFile } from '../../repo/reader.js'
import { FILE_WEIGHTS } from '../../retrieval/file-weights.js'
import { TOPIC_WEIGHTS } from '../../retrieval/topic-weights.js'
import type { Thresholds } from './data.js'
import { readFeedback, type Feedback } from './feedback.js'

/** All that a calibration starts from, apart from the tree and its history. */
export interface Settings {
  most: number
  maxAgeHours: number
  thresholds: Thresholds
  feedback: Feedback[]
  fingerprint: string
  warnings: string[]
}

export function settingsOf(repository: Repository, given: { maxCases?: number; maxAgeHours?: number } = {}): Settings {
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

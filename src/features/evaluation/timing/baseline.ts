import { existsSync } from 'node:fs'
import * as z from 'zod/mini'
import { readStateFile } from '../../../repo/files/reader.js'
import type { Repository } from '../../../repo/repository.js'
import { jsonOrUndefined } from '../../../util/loose-values.js'
import { inArtifactFolder, recordFile } from '../shared/record-files.js'
import { rounded } from '../shared/statistics.js'
import { TIMERS, type ScenarioResult, type Times } from './data.js'

const duration = z.number().check(z.positive())

export const times = z.object({
  median: duration,
  lowerQuartile: duration,
  upperQuartile: duration,
  min: duration,
  max: duration,
})

const baselineSchema = z.object({
  version: z.literal(1),
  recordedAt: z.string(),
  timer: z.enum(TIMERS),
  runs: z.int(),
  nodeStart: times,
  scenarios: z.array(z.object({ id: z.string(), args: z.array(z.string()), milliseconds: times, tokens: z.int() })),
})

export type TimingBaseline = z.infer<typeof baselineSchema>

/** A smaller change is within the noise of most machines. */
const LEAST_CHANGE = 0.1

export function baselineFileOf(repository: Repository): string {
  const path = repository.config.benchmark?.baselinePath ?? inArtifactFolder(repository, 'baseline.json')
  return recordFile(repository, path)
}

/** `foreign` where the file holds anything else, such as a baseline of a later version. */
export function readBaseline(file: string): TimingBaseline | 'foreign' | undefined {
  if (!existsSync(file)) return undefined
  const content = readStateFile(file)
  return baselineSchema.safeParse('text' in content && jsonOrUndefined(content.text)).data ?? 'foreign'
}

/** It differs only if the medians are a tenth apart and the middle halves of the runs do not overlap. */
export function changeFrom(before: Times, now: Times): NonNullable<ScenarioResult['baseline']> {
  const change = rounded(now.median / before.median - 1)
  const isApart = now.lowerQuartile > before.upperQuartile || now.upperQuartile < before.lowerQuartile
  const verdict = !isApart || Math.abs(change) < LEAST_CHANGE ? 'same' : change > 0 ? 'slower' : 'faster'
  return { median: before.median, change, verdict }
}

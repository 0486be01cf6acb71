import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { DEFAULT_POLICY, type Policy } from '../../../ranking/policy.js'
import { crc32 } from '../../../repo/cache/checksum.js'
import { sharedStateFolders } from '../../../repo/cache/private-state.js'
import { readStateFile } from '../../../repo/files/reader.js'
import type { Repository } from '../../../repo/repository.js'
import { isTable, jsonOrUndefined, tableAt, type Table } from '../../../util/loose-values.js'
import type { Approach } from '../../context/data.js'
import { approachFor, type StrategyName } from './strategies.js'

export const CALIBRATION_FILE = 'calibration.json'
export const CALIBRATION_VERSION = 1

/** No policy of ours has a larger number. */
const LARGEST = 10

/** Every `context` call asks for this, so it loads no schema. A file that is damaged counts as absent. */
export function adoptedPolicy(repository: Repository): Policy | undefined {
  const stored = storedResult(repository)
  const policy = tableAt(stored?.policy)
  const isSound = (key: string): boolean => typeof policy[key] === 'number' && Math.abs(policy[key]) <= LARGEST
  return stored?.adopted === true && Object.keys(DEFAULT_POLICY).every(isSound)
    ? (policy as unknown as Policy)
    : undefined
}

/** What `context` does for a `--strategy`, or without one. */
export function approachOf(repository: Repository, strategy: StrategyName = 'calibrated'): Approach {
  return approachFor(strategy, strategy === 'calibrated' ? adoptedPolicy(repository) : undefined)
}

/** The latest for this root, from either place. Not checked. */
export function storedResult(repository: Repository): Table | undefined {
  return sharedStateFolders(repository.root, repository.workTree)
    .flatMap((folder) => resultsIn(join(folder, CALIBRATION_FILE)))
    .filter(({ root }) => root === rootNumberOf(repository))
    .sort((a, b) => Date.parse(String(b.calibratedAt)) - Date.parse(String(a.calibratedAt)))[0]
}

/** The roots of one work tree share the file, which must not hold their paths. */
export function rootNumberOf({ workTree }: Repository): number {
  return workTree?.prefix ? crc32(workTree.prefix) : 0
}

export function resultsIn(file: string): Table[] {
  const content = existsSync(file) ? readStateFile(file) : undefined
  const { version, results } = tableAt(content && 'text' in content && jsonOrUndefined(content.text))
  return version === CALIBRATION_VERSION && Array.isArray(results) ? results.filter(isTable) : []
}

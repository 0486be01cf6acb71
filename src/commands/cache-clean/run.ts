import { existsSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { CALIBRATION_FILE } from '../../features/evaluation/calibration/stored.js'
import type { Outcome } from '../../output/receipt.js'
import { cacheFolders, sharedStateFolders } from '../../repo/cache/private-state.js'
import { MAP_CACHE } from '../../repo/files/cached.js'
import { shownPath } from '../../repo/location/root.js'
import type { Call } from '../shared/command.js'
import { oneLine } from '../shared/style.js'
import type { CacheCleanData, CacheCleanInput } from './command.js'

type Result = Outcome<CacheCleanData>

export async function run({ repository: { root, workTree } }: Call<Result>, { all }: CacheCleanInput): Promise<Result> {
  const calibrations = sharedStateFolders(root, workTree).map((folder) => join(folder, CALIBRATION_FILE))
  const caches = cacheFolders(root, workTree).map((folder) => (all ? folder : join(folder, MAP_CACHE)))
  const present = [...calibrations, ...caches].filter((target) => existsSync(target))
  await Promise.all(present.map((target) => rm(target, { recursive: true, force: true })))
  const indexKept = cacheFolders(root, workTree).some((folder) => existsSync(folder))
  return { status: 'ok', data: { removed: present.map((target) => shownPath(root, target)), indexKept } }
}

export function view({ data: { removed, indexKept } }: Result): string {
  const lines = removed.length > 0 ? removed.map((path) => `Removed ${oneLine(path)}`) : ['Nothing to remove.']
  return [...lines, ...(indexKept ? ['The index stays; --all removes it too.'] : [])].join('\n')
}

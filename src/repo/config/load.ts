import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { FileLocation, Problem } from '../../output/problems.js'
import type { WorkTree } from '../git/work-tree.js'
import { CONFIG_FILE } from '../location/root.js'
import type { Config } from './schema.js'

export interface LoadedConfig {
  config: Config
  /** What it was parsed from; empty without a file. */
  text: string
  /** Only warnings: a config with an error does not load. */
  problems: Problem[]
  placeOf: (at: readonly PropertyKey[]) => FileLocation
}

export const NO_CONFIG: LoadedConfig = {
  config: { schemaVersion: 1 },
  text: '',
  problems: [],
  placeOf: () => ({ file: CONFIG_FILE, line: 1 }),
}

/** Most repositories have no config, and then the parser and its schema are never loaded. */
export async function loadConfig(root: string, workTree: WorkTree | undefined): Promise<LoadedConfig> {
  if (!existsSync(join(root, CONFIG_FILE))) return NO_CONFIG
  const { readConfig } = await import('./read.js')
  return readConfig(root, workTree)
}

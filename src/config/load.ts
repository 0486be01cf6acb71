import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { CONFIG_FILE } from '../repo/root.js'
import type { WorkTree } from '../repo/work-tree.js'
import type { Config } from './schema.js'

export interface LoadedConfig {
  config: Config
  warnings: string[]
}

/** Most repositories have no config, and then the parser and its schema are never loaded. */
export async function loadConfig(root: string, workTree: WorkTree | undefined): Promise<LoadedConfig> {
  if (!existsSync(join(root, CONFIG_FILE))) return { config: { schemaVersion: 1 }, warnings: [] }
  const { readConfig } = await import('./read.js')
  return readConfig(root, workTree)
}

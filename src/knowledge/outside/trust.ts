import { rmSync } from 'node:fs'
import { join } from 'node:path'
import type { Repository } from '../../config/repository.js'
import { digestOf } from '../../repo/digest.js'
import { readCacheFile, userConfigFolder } from '../../repo/private-state.js'
import { writeFiles } from '../../repo/write-files.js'

/** Why nothing from the config may run or be sent text, as the end of a sentence. Undefined when it may. */
export function distrustOf(repository: Repository): string | undefined {
  const stored = readCacheFile(trustFileOf(repository))?.toString()
  if (stored === undefined) return 'the config is not trusted'
  return stored === recordOf(repository) ? undefined : 'the config has changed since it was trusted'
}

/** An agent reads this too, and the choice is not an agent's. */
export const HOW_TO_TRUST = 'The user can review it with `trust --show`.'

export function grantTrust(repository: Repository): void {
  writeFiles(new Map([[trustFileOf(repository), recordOf(repository)]]))
}

export function revokeTrust(repository: Repository): void {
  rmSync(trustFileOf(repository), { force: true })
}

function recordOf({ root, configFile }: Repository): string {
  return `${JSON.stringify({ version: 1, root, config: digestOf(configFile.text) })}\n`
}

/** A file for each root, so that two calls at once lose nothing. */
function trustFileOf({ root }: Repository): string {
  return join(userConfigFolder(), 'repo-context', 'trust', `${digestOf(root)}.json`)
}

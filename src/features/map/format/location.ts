import { lstatSync } from 'node:fs'
import { resolve } from 'node:path'
import { pathWithin } from '../../../repo/location/root.js'
import type { Repository } from '../../../repo/repository.js'

const DEFAULT_MAP_PATH = 'docs/architecture/repo-map.json'

export function mapPathOf({ root, config: { mapPath = DEFAULT_MAP_PATH } }: Repository): string {
  return pathWithin(root, resolve(root, mapPath.replaceAll('\\', '/'))) ?? mapPath
}

/** A link that leads nowhere is a broken map, and not a missing one. */
export function hasMap(repository: Repository): boolean {
  try {
    return Boolean(lstatSync(resolve(repository.root, mapPathOf(repository)), { throwIfNoEntry: false }))
  } catch {
    return false
  }
}

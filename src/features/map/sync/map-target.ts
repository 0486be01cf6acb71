import { join, resolve } from 'node:path'
import { RepoContextError } from '../../../output/errors.js'
import { writableTarget } from '../../../repo/files/write-files.js'
import { CONFIG_FILE } from '../../../repo/location/root.js'
import type { Repository } from '../../../repo/repository.js'
import { mapPathOf } from '../format/location.js'

/** Where the map is written. The config that says so is not trusted. */
export function mapTargetOf(repository: Repository): string {
  const { root } = repository
  const target = writableTarget(root, resolve(root, mapPathOf(repository)))
  if (/\.json[c5]?$/i.test(target) && target !== join(root, CONFIG_FILE)) return target
  const message = `${mapPathOf(repository)} is not a JSON file of its own, so no map is written there.`
  throw new RepoContextError('refused', message, 'Change mapPath, or remove the link.')
}

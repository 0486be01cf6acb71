import { join, resolve } from 'node:path'
import type { Repository } from '../config/repository.js'
import { mapPathOf } from '../map/location.js'
import { RepoContextError } from '../receipt/errors.js'
import { CONFIG_FILE } from '../repo/root.js'
import { writableTarget } from '../repo/write-files.js'

/** Where the map is written. The config that says so is not trusted. */
export function mapTargetOf(repository: Repository): string {
  const { root } = repository
  const target = writableTarget(root, resolve(root, mapPathOf(repository)))
  if (/\.json[c5]?$/i.test(target) && target !== join(root, CONFIG_FILE)) return target
  const message = `${mapPathOf(repository)} is not a JSON file of its own, so no map is written there.`
  throw new RepoContextError('refused', message, 'Change mapPath, or remove the link.')
}

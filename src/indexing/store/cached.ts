import { join } from 'node:path'
import { firstOpened, replaceCacheFile, type Cache } from '../../repo/private-state.js'
import { Container } from './container.js'

/** A server answers from its memory, and goes back to the disk only for what another process has written since. */
export function openCached(cache: Cache, name: string): Container | undefined {
  const stored = firstOpened(cache, name, (file) => Container.open(file))
  const { memory } = cache
  if (!memory) return stored
  try {
    if (stored && stored.checksum !== memory.onDisk.get(name)) {
      memory.onDisk.set(name, stored.checksum)
      memory.files.set(name, stored.whole())
    }
  } finally {
    stored?.close()
  }
  const bytes = memory.files.get(name)
  return bytes && Container.of(bytes)
}

/** `stored` is false when it could not be put on the disk. */
export function storeCached(cache: Cache, name: string, bytes: Buffer): { container: Container; stored: boolean } {
  const container = Container.of(bytes)
  const stored = cache.writable !== undefined && replaceCacheFile(join(cache.writable, name), bytes)
  cache.memory?.files.set(name, bytes)
  if (stored) cache.memory?.onDisk.set(name, container.checksum)
  return { container, stored }
}

import { join } from 'node:path'
import { discard, firstOpened, replaceCacheFile, type Cache } from '../../../repo/cache/private-state.js'
import { Container, DamagedCacheError } from './container.js'

const INDEX_FILES = ['base', 'overlay', 'history', 'messages'] as const

type IndexFile = (typeof INDEX_FILES)[number]

/** What a session that lasts keeps of the index's files. */
export class IndexMemory {
  /** Each file as it was decoded. */
  readonly values = new Map<IndexFile, unknown>()
  /** The checksum that each had on disk when it was last looked at there. */
  readonly onDisk = new Map<IndexFile, number>()
}

/** One call's access to the index's files. With a memory, it goes back to the disk only for what another process has written. */
export class IndexStore {
  private readonly opened: Container[] = []

  constructor(
    private readonly cache: Cache,
    private readonly memory?: IndexMemory,
  ) {}

  /** Undefined for a file that is missing, or plainly damaged. What it gives is valid until `close`. */
  open<Value>(name: IndexFile, decode: (container: Container) => Value): Value | undefined {
    const { memory } = this
    const stored = firstOpened(this.cache, name, (file) => Container.open(file))
    if (stored) this.opened.push(stored)
    try {
      if (!memory) return stored && decode(stored)
      if (stored && stored.checksum !== memory.onDisk.get(name)) {
        memory.onDisk.set(name, stored.checksum)
        memory.values.set(name, decode(Container.of(stored.whole())))
      }
    } catch (error) {
      if (!(error instanceof DamagedCacheError)) throw error
    }
    return memory?.values.get(name) as Value | undefined
  }

  /** `stored` is false when it could not be put on the disk. */
  save<Value>(
    name: IndexFile,
    bytes: Buffer,
    decode: (container: Container) => Value,
  ): { value: Value; stored: boolean } {
    const { writable } = this.cache
    const container = Container.of(bytes)
    const stored = writable !== undefined && replaceCacheFile(join(writable, name), bytes)
    const value = decode(container)
    this.memory?.values.set(name, value)
    if (stored) this.memory?.onDisk.set(name, container.checksum)
    return { value, stored }
  }

  discard(names: readonly IndexFile[] = INDEX_FILES): void {
    const { writable } = this.cache
    if (writable) for (const name of names) discard(join(writable, name))
  }

  close(): void {
    for (const container of this.opened.splice(0)) container.close()
  }
}

import { turns } from './turns.js'

/** What a server keeps of one root's cache between calls. It is checked against the tree as the files on disk are. */
export class CacheMemory {
  /** The bytes of the index's files, by name. */
  readonly files = new Map<string, Buffer>()
  /** The checksum that each had on disk when it was last looked at there. */
  readonly onDisk = new Map<string, number>()
  /** Calls refresh the index one after the other, so that a build is done once. */
  readonly inTurn = turns()
}

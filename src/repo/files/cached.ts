import { mkdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { checkedContent, crc32, FORMAT, withChecksum } from '../cache/checksum.js'
import { firstOpened, readCacheFile, replaceCacheFile, type Cache } from '../cache/private-state.js'
import { isDiskKey } from './listing.js'
import type { Snapshot } from './snapshot.js'

/** The cache folder of what is known about the map, the manifests, the notes and the symbols. */
export const MAP_CACHE = 'map'

/** The tree, for work whose result is kept. Whatever is asked here is asked again before the result is reused. */
export interface Files {
  /** A file's text, which is not masked. Undefined when the file is missing or may not be read. */
  text(path: string): string | undefined
  /** Whether there is such a file or folder. */
  has(path: string): boolean
}

interface Stored<Value> {
  versions: [path: string, version: string][]
  presence: [path: string, isThere: boolean][]
  value: Value
}

/** The result of `work`, from the cache while `key` and the files that the work looked at stay the same. */
export async function cached<Value>(
  snapshot: Snapshot,
  name: string,
  key: string,
  work: (files: Files) => Value | Promise<Value>,
): Promise<Value> {
  const { cache, listing } = snapshot
  const content = readCache(cache, name, key)
  const stored = content && (JSON.parse(content.toString()) as Stored<Value>)
  if (
    stored?.versions.every(([path, known]) => versionOf(snapshot, path) === known) &&
    stored.presence.every(([path, isThere]) => listing.has(path) === isThere)
  )
    return stored.value

  const texts = new Map<string, string | undefined>()
  const presence = new Map<string, boolean>()
  const value = await work({
    text: (path) => (texts.has(path) ? texts : texts.set(path, textOf(snapshot, path))).get(path),
    has: (path) => presence.set(path, listing.has(path)).get(path)!,
  })
  const fresh: Stored<Value> = {
    versions: [...texts].map(([path, text]) => [path, versionOf(snapshot, path, text)]),
    presence: [...presence],
    value,
  }
  writeCache(cache, name, key, Buffer.from(JSON.stringify(fresh)))
  return value
}

/** The tree, for work whose result is not kept. */
export function filesOf(snapshot: Snapshot): Files {
  return { text: (path) => textOf(snapshot, path), has: (path) => snapshot.listing.has(path) }
}

/** A key for work that depends on which files there are, and on `facts`. */
export function treeKeyOf({ listing }: Snapshot, facts: unknown): string {
  return `${listing.pathsKey}\0${JSON.stringify(facts)}`
}

function textOf({ reader }: Snapshot, path: string): string | undefined {
  const content = reader.unmasked(path)
  return 'text' in content ? content.text : undefined
}

/** A file's times can miss an edit within one tick of the clock, so only git's blob ids are taken on trust. */
function versionOf(snapshot: Snapshot, path: string, text?: string): string {
  const key = snapshot.listing.files.get(path) ?? ''
  return isDiskKey(key) ? `${key}:${crc32(text ?? textOf(snapshot, path) ?? '')}` : key
}

/** What `writeCache` was given under this name and key, by this build. */
export function readCache(cache: Cache, name: string, key: string): Buffer | undefined {
  return firstOpened(cache, join(MAP_CACHE, name), (file) => checkedContent(readCacheFile(file), `${FORMAT}\n${key}`))
}

export function dropCache(cache: Cache, name: string): void {
  writeCache(cache, name, '', Buffer.alloc(0))
}

export function writeCache({ writable }: Cache, name: string, key: string, content: Buffer): void {
  if (writable === undefined) return
  try {
    mkdirSync(dirname(join(writable, MAP_CACHE, name)), { recursive: true })
  } catch {
    // A full disk costs only the caching.
    return
  }
  replaceCacheFile(join(writable, MAP_CACHE, name), withChecksum(content, `${FORMAT}\n${key}`))
}

import { join } from 'node:path'
import { checkedContent, withChecksum } from '../../../repo/cache/checksum.js'
import { firstOpened, readCacheFile, replaceCacheFile, type Cache } from '../../../repo/cache/private-state.js'
import { maskText } from '../../../repo/redaction/mask.js'
import type { Repository } from '../../../repo/repository.js'
import type { Catalogue } from '../notes/catalogue.js'
import type { Note } from '../notes/note.js'
import { EmbeddingClient, EmbeddingError, type Endpoint } from './embedding-client.js'
import { distrustOf, HOW_TO_TRUST } from './trust.js'

const CACHE = 'embeddings'
const DIGEST_BYTES = 16

/** Each active note's cosine to the task; or, where that cannot be had, a warning that says why. */
export async function similarities(
  repository: Repository,
  endpoint: Endpoint,
  catalogue: Catalogue,
  task: string,
): Promise<Map<Note, number> | string> {
  const distrust = distrustOf(repository)
  if (distrust) return `Ranked by words alone, without embeddings: ${distrust}. ${HOW_TO_TRUST}`
  const { active, snapshot } = catalogue
  const client = new EmbeddingClient(endpoint)
  let query: Float32Array = new Float32Array()
  let progress = ''
  try {
    await client.embed([task], maskText, (_, vector) => (query = vector))
    const store = new VectorStore(snapshot.cache, endpoint, query.length)
    const missing = active.filter(({ digest }) => !store.vectors.has(digest))
    const textOf = (note: Note): string => [note.title, ...catalogue.bodyOf(note)].join('\n')
    try {
      await client.embed(missing, textOf, ({ digest }, vector) => store.add(digest, vector))
    } finally {
      const left = missing.filter(({ digest }) => !store.vectors.has(digest)).length
      if (left < missing.length) {
        store.save(catalogue.notes.map(({ digest }) => digest))
        progress = ` Notes still to embed: ${left}; the next call goes on.`
      }
    }
    return new Map(active.map((note) => [note, dot(query, store.vectors.get(note.digest)!)]))
  } catch (error) {
    if (!(error instanceof EmbeddingError)) throw error
    return `Ranked by words alone: the embeddings server ${error.message}.${progress}`
  }
}

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0
  for (let at = 0; at < a.length; at++) sum += a[at]! * b[at]!
  return sum
}

/** Vectors by the digest of their text. They cost the user money, so unlike other caches they outlive an upgrade. */
class VectorStore {
  readonly vectors = new Map<string, Float32Array>()
  private readonly version: string

  constructor(
    private readonly cache: Cache,
    { url, model }: Endpoint,
    private readonly dimensions: number,
  ) {
    this.version = JSON.stringify([url, model, dimensions])
    const stored = firstOpened(cache, CACHE, (file) => checkedContent(readCacheFile(file), this.version))
    for (let at = 0; stored && at < stored.length; at += DIGEST_BYTES + 4 * dimensions) {
      const vector = new Float32Array(stored.buffer, stored.byteOffset + at + DIGEST_BYTES, dimensions)
      this.vectors.set(stored.toString('latin1', at, at + DIGEST_BYTES), vector)
    }
  }

  add(digest: string, vector: Float32Array): void {
    if (vector.length !== this.dimensions) throw new EmbeddingError('sent vectors of different lengths')
    this.vectors.set(digest, vector)
  }

  /** Beside the notes of now, as many others again are kept: another branch may have them. */
  save(current: readonly string[]): void {
    if (!this.cache.writable) return
    const digests = [...new Set([...current, ...this.vectors.keys()])].slice(0, 2 * current.length + 100)
    const records = digests.flatMap((digest) => {
      const vector = this.vectors.get(digest)
      return vector
        ? [Buffer.from(digest, 'latin1'), Buffer.from(vector.buffer, vector.byteOffset, vector.byteLength)]
        : []
    })
    replaceCacheFile(join(this.cache.writable, CACHE), withChecksum(Buffer.concat(records), this.version))
  }
}

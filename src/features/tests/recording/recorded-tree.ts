import type { Structures } from '../../../code/structure/store.js'
import type { Snapshot } from '../../../repo/files/snapshot.js'
import { readFileBlobs } from '../../../repo/git/blobs.js'
import { textOf } from '../../../repo/redaction/file-text.js'
import type { NamedFunction, Structure } from '../../../syntax/structure/model.js'
import { memoised } from '../../../util/collections.js'
import { entryOf } from '../../../util/text.js'
import type { OpenRecording } from './open.js'

/** The repository as it was recorded, beside what it is now. */
export class RecordedTree {
  /** The files that differ from what was recorded, or were not there. */
  readonly drifted = new Set<string>()
  private readonly dirty: Set<string>

  constructor(
    private readonly snapshot: Snapshot,
    private readonly structures: Structures,
    private readonly recording: OpenRecording,
  ) {
    const { blobs, data } = recording
    this.dirty = new Set(data.dirty)
    for (const [path, key] of snapshot.listing.files)
      if (!blobs.get(path)?.startsWith(key) || this.dirty.has(path)) this.drifted.add(path)
    for (const path of blobs.keys()) if (!snapshot.listing.has(path)) this.drifted.add(path)
  }

  /** Undefined for a file that was not there, or was recorded with changes that git does not have. */
  readonly structureOf = memoised(async (path): Promise<Structure | undefined> => {
    if (!this.drifted.has(path)) return this.structures.of(path)
    const id = this.dirty.has(path) ? undefined : this.recording.blobs.get(path)
    const blobOf = id && (await readFileBlobs(this.snapshot.workTree!, [[path, id]]).catch(() => undefined))
    const bytes = blobOf ? blobOf(path, id) : undefined
    const content = typeof bytes === 'object' ? textOf(path, bytes) : undefined
    return content && 'text' in content ? this.structures.ofText(path, content.text, 'recorded') : undefined
  })

  wasThere(path: string): boolean {
    return this.recording.blobs.has(path)
  }

  /** The tests that loaded a file as code, or opened it. Undefined where none is known to have. */
  testsThat(use: 'loads' | 'opens', path: string): bigint | undefined {
    return this.setAt(entryOf(this.recording.data.files, path)?.[use])
  }

  /** The tests that ran the function with this key. Undefined where the recording does not have it. */
  async testsRunning(path: string, key: string): Promise<bigint | undefined> {
    const { calls = {}, loads } = entryOf(this.recording.data.files, path) ?? {}
    const functions = loads === undefined ? [] : ((await this.structureOf(path))?.functions ?? [])
    const rules = await this.structures.rulesOf(path)
    const setOf = (found: NamedFunction): bigint => {
      const places = rules?.placesOf?.(found)
      const sets = places
        ? places.flatMap((place) => entryOf(calls, place) ?? [])
        : Object.entries(calls).flatMap(([line, set]) =>
            found.start <= Number(line) && Number(line) <= found.end ? set : [],
          )
      // An engine names only the functions whose surroundings ran, and a compiler may have renamed one.
      if (places && sets.length === 0) return found.parent < 0 ? this.setAt(loads)! : setOf(functions[found.parent]!)
      return sets.reduce((all, set) => all | this.setAt(set)!, 0n)
    }
    const meant = functions.filter((found) => found.key === key)
    return meant.length === 0 ? undefined : meant.reduce((all, found) => all | setOf(found), 0n)
  }

  private setAt(at: number | undefined): bigint | undefined {
    return at === undefined ? undefined : BigInt(`0x${this.recording.data.sets[at]!}`)
  }
}

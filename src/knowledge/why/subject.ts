import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Repository } from '../../config/repository.js'
import type { LineRange } from '../../indexing/chunks.js'
import { refIn, resolveFile } from '../../read/resolve.js'
import { baseNameOf, ROOT } from '../../repo/folders.js'
import { lastCommitOf } from '../../repo/past.js'
import type { Snapshot } from '../../repo/snapshot.js'

export interface PathSubject {
  about: 'lines' | 'file' | 'folder'
  path: string
  ranges: LineRange[]
  /** It is only in the history. */
  isGone?: true
}

/** A name that hundreds of symbols share would not fit on git's command line. */
const MOST_RANGES = 20

/** The path that the user means, or undefined for a topic. What can only be a mistyped path is an error. */
export async function pathSubjectOf(
  repository: Repository,
  snapshot: Snapshot,
  written: string,
): Promise<PathSubject | undefined> {
  const isThere = (path: string): boolean =>
    path !== '' && [repository.root, repository.workingFolder].some((folder) => existsSync(join(folder, path)))
  const startsWithAPath =
    isThere(written) || [...written.matchAll(/#|:(?! )/g)].some(({ index }) => isThere(written.slice(0, index)))
  const isRef = /^(?:file:|ref:\/\/|\.{0,2}\/)|^\S+[./]\S*:\d+(?:-\d+)?$/.test(written)
  if (!startsWithAPath && !isRef && !/^[^\s:]*[./][^\s:]+$/.test(written)) return undefined
  const ref = refIn(repository, written)
  if (ref.kind !== 'file') return undefined
  const { listing, workTree } = snapshot
  const path = repository.pathOf(ref.path) || ROOT
  const isPart = (ref.range ?? ref.name) !== undefined
  if (listing.folders.has(path) && !isPart) return { about: 'folder', path, ranges: [] }
  if (!startsWithAPath && !isPart && !listing.hiddenBecause(path)) {
    if (workTree?.head && (await lastCommitOf(workTree, path))) return { about: 'file', path, ranges: [], isGone: true }
    // `I/O` and `Node.js` are topics.
    const isMistyped =
      (path.includes('/') && (isThere(path.split('/')[0]!) || /\.\w+$/.test(path))) ||
      [...listing.files.keys()].some((known) => baseNameOf(known) === path)
    if (!isRef && !isMistyped) return undefined
  }
  // A picture or a huge file has a history too.
  if (listing.files.has(path) && !isPart) return { about: 'file', path, ranges: [] }
  const { ranges } = await resolveFile(repository, snapshot, ref)
  return { about: 'lines', path, ranges: ranges.slice(0, MOST_RANGES).map(({ start, end }) => ({ start, end })) }
}

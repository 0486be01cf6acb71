import { RepoContextError } from '../../../output/errors.js'
import type { Snapshot } from '../../../repo/files/snapshot.js'
import { lastCommitOf } from '../../../repo/git/past.js'
import type { Repository } from '../../../repo/repository.js'
import type { LineRange } from '../../../util/lines.js'
import { baseNameOf, ROOT } from '../../../util/paths.js'
import { refIn, resolveFile } from '../../read/resolve.js'

export interface PathSubject {
  about: 'lines' | 'file' | 'folder'
  path: string
  ranges: LineRange[]
  /** The path is only in the history. */
  isGone?: true
}

/** A name that hundreds of symbols share would not fit on git's command line. */
const MOST_RANGES = 20

/** `I/O`, `Node.js` and `127.0.0.1:80` have it too, and turn out to be topics. */
const PATH_SHAPE = /^(?!\/)(?=[^:]*[./])[^\s:]+(?::[\d-]+)?$/

/** The path that the user means, or undefined for a topic. What can only be a mistyped path is an error. */
export async function pathSubjectOf(
  repository: Repository,
  snapshot: Snapshot,
  written: string,
): Promise<PathSubject | undefined> {
  const { listing, workTree } = snapshot
  const isThere = (path: string): boolean => repository.hasPath(path)
  const words = written.split(/\s+/)
  if (words.length > 1 && !isThere(written) && words.every((word) => /[./]/.test(word) && isThere(word)))
    throw new RepoContextError('usage', '`why` takes one path.', 'Ask for each in turn, or for their folder.')
  const startsWithAPath =
    isThere(written) || [...written.matchAll(/#|:(?! )/g)].some(({ index }) => isThere(written.slice(0, index)))
  const isRef = /^(?:file:|ref:\/\/|\.{1,2}\/)/.test(written)
  if (!startsWithAPath && !isRef && !PATH_SHAPE.test(written)) return undefined
  const ref = refIn(repository, written)
  if (ref.kind !== 'file') return undefined
  const path = repository.pathOf(ref.path) || ROOT
  const isPart = (ref.range ?? ref.name) !== undefined
  if (listing.folders.has(path) && !isPart) return { about: 'folder', path, ranges: [] }
  if (!startsWithAPath && !isThere(ref.path)) {
    const wasThere = workTree?.head && !listing.hiddenBecause(path) && (await lastCommitOf(workTree, path))
    if (wasThere && !isPart) return { about: 'file', path, ranges: [], isGone: true }
    const isInAFolder = path.includes('/') && (isThere(path.split('/')[0]!) || /\.[a-z]\w*$/.test(path))
    const isElsewhere = [...listing.files.keys()].some((known) => baseNameOf(known) === path)
    if (!isRef && !wasThere && !isInAFolder && !isElsewhere) return undefined
  }
  // A picture or a huge file has a history too.
  if (listing.files.has(path) && !isPart) return { about: 'file', path, ranges: [] }
  const { ranges } = await resolveFile(repository, snapshot, ref)
  return { about: 'lines', path, ranges: ranges.slice(0, MOST_RANGES).map(({ start, end }) => ({ start, end })) }
}

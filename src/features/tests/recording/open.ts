import { readFileSync, statSync } from 'node:fs'
import { constants, gunzipSync } from 'node:zlib'
import { SHORT_SHA } from '../../../repo/git/commits.js'
import { tryGit } from '../../../repo/git/git.js'
import { shownPath } from '../../../repo/location/root.js'
import type { Repository } from '../../../repo/repository.js'
import { digestOf } from '../../../util/digest.js'
import { isTable, tableAt } from '../../../util/loose-values.js'
import { filterOf, RECORDING_FORMAT, recordingSchema, type Recording } from './format.js'

/** Unpacked. A larger file is not read. */
const MOST_RECORDING_BYTES = 256 * 1024 * 1024

export interface OpenRecording {
  /** As it is shown. */
  file: string
  digest: string
  data: Recording
  /** By path, the blobs of the recorded commit. */
  blobs: Map<string, string>
}

/** A recording that cannot be used is no error: the selection then goes by the source. */
export async function openRecording(
  repository: Repository,
  file: string,
  args: readonly string[],
): Promise<{ recording?: OpenRecording; warnings: string[] }> {
  const { root, workTree } = repository
  const shown = shownPath(root, file)
  const refused = (why: string): { warnings: string[] } => ({
    warnings: [`The recording ${shown} is not used: ${why}. \`test record\` makes a new one.`],
  })
  const stats = statSync(file, { throwIfNoEntry: false })
  if (!stats?.isFile()) return refused('there is no such file')
  const bytes = stats.size > MOST_RECORDING_BYTES ? Buffer.alloc(0) : readFileSync(file)
  const value = unpacked(bytes)
  if (tableAt(value).format === RECORDING_FORMAT && Number(tableAt(value).version) > 1)
    return refused('a later version wrote it')
  const { data } = recordingSchema.safeParse(value)
  if (!data || !isWhole(data)) return refused('it is damaged, or no recording')
  if (data.root !== workTree?.prefix) return refused('it was made for another root')
  if (data.filter !== undefined && data.filter !== filterOf(args))
    return refused('it was made with arguments that leave out cases, and this run has others')
  const listed = await tryGit(workTree.folder, ['ls-tree', '-r', '-z', data.commit])
  if (listed.code !== 0) return refused(`its commit ${data.commit.slice(0, SHORT_SHA)} is not in this clone`)
  const entries = listed.stdout.toString().matchAll(/ blob (\w+)\t([^\0]+)/g)
  return {
    recording: {
      file: shown,
      digest: digestOf(bytes),
      data,
      blobs: new Map(Array.from(entries, ([, id, path]) => [path!, id!])),
    },
    warnings: [],
  }
}

function unpacked(bytes: Buffer): unknown {
  try {
    return JSON.parse(gunzipSync(bytes, { maxOutputLength: MOST_RECORDING_BYTES }).toString())
  } catch {
    return undefined
  }
}

function isWhole({ files, sets, tests }: Recording): boolean {
  const isKnown = (set: unknown): boolean => set === undefined || (typeof set === 'number' && set in sets)
  return (
    sets.every(({ length }) => length <= tests.length / 4 + 1) &&
    Object.values(files).every(
      (file) =>
        isTable(file) &&
        isKnown(file.loads) &&
        isKnown(file.opens) &&
        (file.calls === undefined || (isTable(file.calls) && Object.values(file.calls).every(isKnown))),
    )
  )
}

/** True also for one that was cut off. */
export function startsAsRecording(file: string): boolean {
  try {
    return gunzipSync(readFileSync(file).subarray(0, 1024), { finishFlush: constants.Z_SYNC_FLUSH }).includes(
      RECORDING_FORMAT,
    )
  } catch {
    return false
  }
}

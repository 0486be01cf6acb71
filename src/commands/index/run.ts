import type { Outcome } from '../../output/receipt.js'
import { LEFT_OUT_REASONS } from '../../repo/files/listing.js'
import { shownPath } from '../../repo/location/root.js'
import type { Call } from '../shared/command.js'
import { counted, oneLine, type Style } from '../shared/style.js'
import type { IndexData } from './command.js'

type Result = Outcome<IndexData>

const PATHS_A_REASON = 10
const PATHS_IN_VIEW = 5

export async function run({ tree }: Call<Result>): Promise<Result> {
  const { snapshot, index, history, read, stored, warnings } = await tree.indexed()
  const all = [...snapshot.listing.leftOut, ...index.leftOut]
  const leftOut = LEFT_OUT_REASONS.map((reason) => {
    const paths = all.flatMap(([path, why]) => (why === reason ? [path] : [])).sort()
    return { reason, count: paths.length, paths: paths.slice(0, PATHS_A_REASON) }
  }).filter(({ count }) => count > 0)
  const folder = stored ? snapshot.cache.writable : undefined
  const location = folder === undefined ? null : shownPath(snapshot.root, folder)
  return {
    status: index.paths.length > 0 ? 'ok' : 'empty',
    data: { files: index.paths.length, read, commits: history.count, bytes: index.bytes, location, leftOut },
    warnings: [
      ...warnings,
      ...(location ? [] : ['No cache folder can be written, so every call builds the index again.']),
    ],
  }
}

export function view({ data }: Result, { colors }: Style): string {
  const size = `${(data.bytes / 2 ** 20).toFixed(1)} MB${data.location ? ` in ${oneLine(data.location)}` : ''}`
  const reasons = data.leftOut.map(({ reason, count, paths }) => {
    const examples = [...paths.slice(0, PATHS_IN_VIEW).map(oneLine), ...(count > PATHS_IN_VIEW ? ['…'] : [])]
    return `  ${count} ${reason.replaceAll('_', ' ')}: ${colors.dim(examples.join(', '))}`
  })
  return [
    `Indexed ${counted(data.files, 'file')} and ${counted(data.commits, 'commit')}; read ${counted(data.read, 'file')} now.`,
    colors.dim(size),
    ...(reasons.length > 0 ? ['Left out:', ...reasons] : []),
  ].join('\n')
}

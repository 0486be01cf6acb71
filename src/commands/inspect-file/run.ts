import { reportsOn, type FileData } from '../../explore/file-report.js'
import { confidenceIn, withMapAndIndex } from '../../map/with-map.js'
import { Links } from '../../graph/links/links.js'
import { moduleSystemOf } from '../../languages/imports/index.js'
import { SourceFile } from '../../packing/source-file.js'
import { writeFileRef } from '../../read/ref.js'
import type { Discovery } from '../../receipt/receipt.js'
import { sourceOf } from '../../repo/snapshot.js'
import { linesOrExplain } from '../../repo/user-path.js'
import type { Call } from '../command.js'
import { withinUsualSize } from '../fitting.js'
import { inspectCommand } from '../map-view.js'
import type { InspectFileInput } from './command.js'

export { view } from './view.js'

type Result = Discovery<FileData>

const USUAL_LIMIT = 20

export function run(call: Call<Result>, input: InspectFileInput): Promise<Result> {
  const path = call.repository.pathOf(input.path)
  return withMapAndIndex(call, async (mapped, indexed) => {
    const file = new SourceFile(path, linesOrExplain(indexed.snapshot, path))
    await file.parse()
    const links = await Links.of({ ...indexed, layout: mapped.atlas.layout })
    const reportOf = reportsOn(file, mapped, indexed, links)
    const isResolved = moduleSystemOf(path) !== undefined
    const resultOf = (limit: number): Result => {
      const data = reportOf(limit)
      const unresolved =
        !isResolved && data.kind === 'source'
          ? ['Imports are not resolved in this language, so its importers are unknown.']
          : []
      return {
        status: 'ok',
        data,
        source: sourceOf(indexed.snapshot),
        confidence: data.domain === null ? 'high' : confidenceIn(mapped.state),
        evidence: [
          'map',
          'index',
          ...(data.markers.length > 0 ? (['markers'] as const) : []),
          ...(isResolved ? (['imports'] as const) : []),
        ],
        truncated: data.omitted > 0,
        next: [
          call.spell('read', writeFileRef({ path })),
          ...(data.domain === null ? [] : [inspectCommand(call, data.domain)]),
        ],
        warnings: [...mapped.warnings, ...unresolved, ...indexed.warnings],
      }
    }
    return withinUsualSize(resultOf, call.render, { given: input.limit, usual: USUAL_LIMIT })
  })
}

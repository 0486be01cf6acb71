import { affectedParts } from '../../change/affected.js'
import type { ImpactData } from '../../change/data.js'
import { impactDiagram } from '../../change/impact-diagram.js'
import { affectedFiles, companionsOf } from '../../change/impact.js'
import { withChange } from '../../change/with-change.js'
import { Lists } from '../../explore/lists.js'
import { confidenceIn } from '../../map/with-map.js'
import type { Discovery } from '../../receipt/receipt.js'
import { sameChange } from '../change-view.js'
import type { Call } from '../command.js'
import { withinUsualSize } from '../fitting.js'
import type { ImpactInput } from './command.js'

export { view } from './view.js'

type Result = Discovery<ImpactData>

const USUAL_LIMIT = 25
const OTHERS_PER_FILE = 4
const MOST_COMPANIONS = 10

export function run(call: Call<Result>, input: ImpactInput): Promise<Result> {
  return withChange(call, input, ({ mapped, change, setting, study, common }) => {
    const affected = affectedParts(setting, study)
    const files = affectedFiles(setting, study, input.depth)
    const companions = companionsOf(setting, study)
    const unseen = study.unseen.filter(({ isCode }) => !isCode).map(({ path, reason }) => ({ path, reason }))
    const isEmpty = study.counted.length === 0
    const same = isEmpty ? undefined : sameChange(input)
    const resultOf = (limit: number): Result => {
      const lists = new Lists(OTHERS_PER_FILE * limit)
      const data: ImpactData = {
        changed: lists.bounded(change.files.map(({ path }) => path)),
        deleted: lists.bounded(change.files.filter(({ deleted }) => deleted).map(({ path }) => path)),
        renamed: lists.bounded(change.renamed),
        affected: lists
          .bounded([...affected.values()])
          .map(({ workspace, domain, reason }) => ({ workspace, domain, reason })),
        files: lists.bounded(files, input.summary ? 0 : limit),
        companions: lists.bounded(companions, input.summary ? 0 : (input.limit ?? Math.min(limit, MOST_COMPANIONS))),
        unseen: lists.bounded(unseen),
        passedOver: lists.bounded(study.passedOver),
        omitted: lists.omitted,
      }
      if (input.format === 'mermaid') data.mermaid = impactDiagram(data, affected, setting.parts)
      const cut =
        data.mermaid && data.omitted > 0 && !input.summary ? [`${data.omitted} more not drawn. Raise --limit.`] : []
      return {
        status: isEmpty ? 'empty' : 'ok',
        data,
        ...common,
        confidence: unseen.length > 0 ? 'medium' : confidenceIn(mapped.state),
        truncated: data.omitted > 0,
        next: same ? [call.spell('test', 'affected', ...same)] : [],
        warnings: [...common.warnings, ...cut],
      }
    }
    return withinUsualSize(resultOf, call.render, { given: input.limit, usual: USUAL_LIMIT })
  })
}

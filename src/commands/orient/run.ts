import { cutsOf, partsOf, type Cut, type OrientData } from '../../explore/orientation.js'
import { byImportance, codeCountsOf } from '../../map/importance.js'
import { confidenceIn, openMap } from '../../map/with-map.js'
import { overviewOf } from '../../map/overview.js'
import { Budget } from '../../receipt/budget.js'
import type { Discovery } from '../../receipt/receipt.js'
import { sourceOf } from '../../repo/snapshot.js'
import type { Call } from '../command.js'
import { checkCommand, inspectCommand } from '../map-view.js'
import type { OrientInput } from './command.js'

export { view } from './view.js'

type Result = Discovery<OrientData>

const USUAL_BUDGETS = { full: 1490, summary: 395 }

export async function run(call: Call<Result>, input: OrientInput): Promise<Result> {
  const isSummary = input.summary === true
  const { atlas, snapshot, state, markers, warnings } = await openMap(call)
  const overview = isSummary ? {} : await overviewOf(snapshot, atlas.layout)
  const ranked = byImportance(atlas, codeCountsOf(atlas, snapshot.listing))
  const isEmpty = snapshot.listing.files.size === 0
  const next = [
    ...(state === 'failing' ? [checkCommand(call)] : []),
    ...ranked.slice(0, 1).map((id) => inspectCommand(call, id)),
    ...(isSummary ? [call.spell('orient')] : [call.spell('context', '--stage', 'plan')]),
  ]
  const resultOf = (cut: Cut): Result => {
    const { omitted, ...parts } = partsOf(atlas, ranked, cut, isSummary)
    return {
      status: isEmpty ? 'empty' : 'ok',
      data: {
        name: atlas.layout.name,
        ...overview,
        map: state,
        ...parts,
        profiles: Object.keys(call.repository.config.search?.profiles ?? {}),
        capabilities: call.commandNames,
        omitted,
      },
      source: sourceOf(snapshot),
      confidence: isEmpty ? 'none' : confidenceIn(state),
      evidence: markers.length > 0 ? ['map', 'markers'] : ['map'],
      truncated: omitted > 0,
      next: isEmpty ? [] : next,
      warnings,
    }
  }
  // Unless a budget asks for more, the text shows what the receipt would, and is shorter for it.
  const render = input.budget === undefined ? call.renderJson : call.render
  const { rough: budget } = await Budget.of(
    input.budget ?? USUAL_BUDGETS[isSummary ? 'summary' : 'full'],
    'bytes',
    render,
  )
  const cuts = cutsOf(atlas)
  const result = resultOf(cuts[budget.firstFitting(cuts.length, (at) => resultOf(cuts[at]!))]!)
  return input.budget === undefined ? result : budget.require(result)
}

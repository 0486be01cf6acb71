import type { BriefData, BriefSection } from '../../knowledge/brief/data.js'
import { gatherBrief } from '../../knowledge/brief/gather.js'
import { shareOut } from '../../knowledge/brief/share-out.js'
import { Budget, LEAST_FOR_NEXT } from '../../receipt/budget.js'
import type { Discovery } from '../../receipt/receipt.js'
import { sourceOf } from '../../repo/snapshot.js'
import type { Call } from '../command.js'
import type { BriefInput } from './command.js'

export { view } from './view.js'

type Result = Discovery<BriefData>

const USUAL_BUDGET = 1400

/** Of a longer output, Claude Code shows the model only a preview. */
const MOST_HOOK_CHARACTERS = 9999

export async function run(call: Call<Result>, input: BriefInput): Promise<Result> {
  const tokens = input.budget ?? call.repository.config.brief?.budgetTokens ?? USUAL_BUDGET
  const asked = await Budget.of(tokens, input.tokenizer, call.render)
  const budget =
    input.format === 'claude-hook'
      ? asked.narrowed(MOST_HOOK_CHARACTERS / 4).also((result) => call.render(result).length <= MOST_HOOK_CHARACTERS)
      : asked
  const { snapshot, header, materials, evidence, warnings } = await gatherBrief(
    call,
    [input.focus ?? []].flat(),
    budget.tokens,
  )
  const isEmpty = snapshot.listing.files.size === 0
  const resultOf = (sections: BriefSection[], omitted: number): Result => ({
    status: isEmpty ? 'empty' : 'ok',
    data: { ...header, sections, omitted },
    source: sourceOf(snapshot),
    confidence: isEmpty ? 'none' : 'high',
    evidence,
    truncated: omitted > 0,
    next: budget.tokens < LEAST_FOR_NEXT ? [] : nextSteps(sections).map((args) => call.spell(...args)),
    warnings,
  })
  return budget.require(shareOut(materials, budget, resultOf))
}

/** The way to what was cut. */
function nextSteps(sections: readonly BriefSection[]): string[][] {
  const cut = sections.filter(({ omitted }) => omitted > 0)
  const rules = cut.find(({ ref }) => ref !== undefined)?.ref
  return [
    ...(rules ? [['read', rules, '--level', '2']] : []),
    ...(cut.some(({ kind }) => ['focus', 'decisions', 'notes'].includes(kind)) ? [['note', 'list']] : []),
    ...(cut.some(({ kind }) => kind === 'modules') ? [['orient']] : []),
  ]
}

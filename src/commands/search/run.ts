import { withIndex } from '../../indexing/with-index.js'
import { Budget } from '../../receipt/budget.js'
import { RepoContextError } from '../../receipt/errors.js'
import type { Discovery } from '../../receipt/receipt.js'
import { maskTokens } from '../../repo/never-shown/tokens.js'
import { sourceOf } from '../../repo/snapshot.js'
import { findHits, type Hits } from '../../search/hits.js'
import { patternOf } from '../../search/pattern.js'
import { dataOf, entriesOf, type SearchData } from '../../search/select.js'
import type { Call } from '../command.js'
import type { SearchInput } from './command.js'

export { view } from './view.js'

type Result = Discovery<SearchData>

const DEFAULT_LIMIT = 40
const LONGEST_TEXT = 4000

export async function run(call: Call<Result>, input: SearchInput): Promise<Result> {
  if (input.text.length > LONGEST_TEXT) {
    throw new RepoContextError(
      'too_large',
      `<text> is longer than ${LONGEST_TEXT} characters.`,
      'Search for one line of it, or pass it to `context`.',
    )
  }
  const { repository } = call
  const limit = input.limit ?? repository.profile(input.profile).limit ?? DEFAULT_LIMIT
  const budget = await Budget.of(input.budget, input.tokenizer, call.render)
  return withIndex(
    repository.look(),
    async (indexed) => {
      const inScope = await repository.scope(indexed.snapshot, input.profile, [input.in ?? []].flat())
      const hits = await findHits(indexed, patternOf(input.text, input), indexed.index.paths.filter(inScope), limit)
      const entries = entriesOf(hits, limit)
      const resultOf = (count: number, next: string[]): Result => {
        const data = dataOf(hits, entries.slice(0, count))
        return {
          status: hits.total > 0 ? 'ok' : 'empty',
          data,
          source: sourceOf(indexed.snapshot),
          confidence: hits.total > 0 ? 'high' : 'none',
          evidence: ['ripgrep', 'index'],
          truncated: data.omitted > 0,
          next,
          warnings: indexed.warnings,
        }
      }
      const suggested = nextOf(call, input, hits)
      const next = budget.fits(resultOf(1, suggested)) ? suggested : []
      let [fitting, most] = [0, entries.length]
      while (fitting < most) {
        const middle = Math.ceil((fitting + most) / 2)
        if (budget.fits(resultOf(middle, next))) fitting = middle
        else most = middle - 1
      }
      return budget.firstFitting(resultOf(fitting, next))
    },
    call.onProgress,
  )
}

function nextOf({ spell }: Call<Result>, { text, regex }: SearchInput, { files: [first] }: Hits): string[] {
  const hit = first?.hits.find(({ kind }) => kind === 'definition') ?? first?.hits[0]
  if (first && hit) return [spell('read', `file:${first.path}:${Math.max(hit.line - 5, 1)}-${hit.line + 30}`)]
  return regex || text.length > 100 || /^-|\n/.test(text) || maskTokens(text) !== text ? [] : [spell('context', text)]
}

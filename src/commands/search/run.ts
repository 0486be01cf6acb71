import { withIndex } from '../../indexing/with-index.js'
import { Budget } from '../../receipt/budget.js'
import { RepoContextError } from '../../receipt/errors.js'
import type { Discovery } from '../../receipt/receipt.js'
import { holds } from '../../repo/folders.js'
import { maskText } from '../../repo/never-shown/mask.js'
import { sourceOf } from '../../repo/snapshot.js'
import { findHits } from '../../search/hits.js'
import { stepsAfter } from '../../search/next.js'
import { LONGEST_TEXT, patternOf } from '../../search/pattern.js'
import { dataOf, entriesOf, type SearchData } from '../../search/select.js'
import { unsearchedOf } from '../../search/unsearched.js'
import type { Call } from '../command.js'
import type { SearchInput } from './command.js'

export { view } from './view.js'

type Result = Discovery<SearchData>

const DEFAULT_LIMIT = 40
const MOST_NEXT = 3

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
      const pattern = patternOf(input.text, input)
      const hits = await findHits(indexed, pattern, indexed.index.paths.filter(inScope), limit)
      const entries = entriesOf(hits, limit)
      const skipped = unsearchedOf(indexed, hits.total === 0)
      const resultOf = (count: number, next: string[]): Result => {
        const data = { ...dataOf(hits, entries.slice(0, count)), ...skipped }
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
      const narrowed = hits.total === 0 ? asForGrep(input, indexed.index.paths) : []
      const suggested = [...narrowed, ...stepsAfter(pattern, hits)]
        .slice(0, MOST_NEXT)
        .map((args) => call.spell(...args))
      const next = budget.fits(resultOf(1, suggested)) ? suggested : []
      const lessBy = (dropped: number): Result => resultOf(entries.length - dropped, next)
      return budget.require(lessBy(budget.firstFitting(entries.length + 1, lessBy)))
    },
    call.onProgress,
  )
}

/** Those who know grep put the place to search after the text. Gives the search that they meant, if any. */
function asForGrep({ text, regex, word }: SearchInput, paths: readonly string[]): string[][] {
  const [, wanted, place] = /^([^-].{0,99}) (?:\.\/)?(\S+?)\/?$/.exec(text) ?? []
  if (!wanted || !place || maskText(text) !== text || !paths.some((path) => holds(place, path))) return []
  const flags = [...(regex ? ['--regex'] : []), ...(word ? ['--word'] : [])]
  return [['search', wanted, ...flags, ...(place === '.' ? [] : ['--in', place])]]
}

import type { SearchHit } from '../../features/search/hit.js'
import { findHits } from '../../features/search/hits.js'
import { stepsAfter } from '../../features/search/next.js'
import { LONGEST_TEXT, patternOf } from '../../features/search/pattern.js'
import { dataOf, entriesOf, type MatchingFile, type SearchData } from '../../features/search/select.js'
import { unsearchedOf } from '../../features/search/unsearched.js'
import { Budget } from '../../output/budget.js'
import { RepoContextError } from '../../output/errors.js'
import type { Discovery } from '../../output/receipt.js'
import { sourceOf } from '../../repo/files/snapshot.js'
import { maskText } from '../../repo/redaction/mask.js'
import { holds } from '../../util/paths.js'
import type { Call } from '../shared/command.js'
import { counted, oneLine, type Style } from '../shared/style.js'
import { unsearchedRemarks } from '../shared/unsearched-view.js'
import type { SearchInput } from './command.js'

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
  const indexed = await call.tree.indexed()
  const inScope = await repository.scope(indexed.snapshot, input.profile, [input.in ?? []].flat())
  const pattern = patternOf(input.text, input)
  const hits = await findHits(indexed, pattern, indexed.index.paths.filter(inScope), limit)
  const entries = entriesOf(hits, limit)
  const skipped = unsearchedOf(indexed, hits.total === 0)
  const didYouMean =
    hits.total === 0 && !pattern.regex
      ? await (await import('../../features/search/meant.js')).meantBy(pattern, indexed, inScope)
      : undefined
  const resultOf = (count: number, next: string[]): Result => {
    const data = { ...dataOf(hits, entries.slice(0, count)), ...skipped, ...(didYouMean && { didYouMean }) }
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
  const steps = didYouMean ? [['search', didYouMean, ...(input.word ? ['--word'] : [])]] : stepsAfter(pattern, hits)
  const suggested = [...narrowed, ...steps].slice(0, MOST_NEXT).map((args) => call.spell(...args))
  const next = budget.fits(resultOf(1, suggested)) ? suggested : []
  const lessBy = (dropped: number): Result => resultOf(entries.length - dropped, next)
  return budget.require(lessBy(budget.firstFitting(entries.length + 1, lessBy)))
}

/** Those who know grep put the place to search after the text. Gives the search that they meant, if any. */
function asForGrep({ text, regex, word }: SearchInput, paths: readonly string[]): string[][] {
  const [, wanted, place] = /^([^-].{0,99}) (?:\.\/)?(\S+?)\/?$/.exec(text) ?? []
  if (!wanted || !place || maskText(text) !== text || !paths.some((path) => holds(place, path))) return []
  const flags = [...(regex ? ['--regex'] : []), ...(word ? ['--word'] : [])]
  return [['search', wanted, ...flags, ...(place === '.' ? [] : ['--in', place])]]
}

export function view({ data, next }: Discovery<SearchData>, style: Style): string {
  const { total, omitted, files, omittedFiles } = data
  if (total === 0) {
    const hint = data.didYouMean === undefined ? '' : ` Did you mean "${oneLine(data.didYouMean)}"?`
    return [`${['No line matches', ...unsearchedRemarks(data)].join('; ')}.${hint}`, ...style.next(next)].join('\n')
  }
  const all = `${counted(total, 'hit')} in ${counted(files.length + omittedFiles, 'file')}`
  const footer =
    omitted > 0 ? `${all}; ${counted(omitted, 'hit')} not shown (narrow with --in, or raise --limit and --budget)` : all
  return [...files.flatMap((file) => fileLines(file, style)), style.colors.dim(footer), ...style.next(next)].join('\n')
}

function fileLines({ path, count, hits }: MatchingFile, style: Style): string[] {
  const [first] = hits
  if (!first) return [`${style.place(path)} ${style.colors.dim(`(${counted(count, 'hit')})`)}`]
  const more = count > hits.length ? style.colors.dim(` (${hits.length} of ${count})`) : ''
  return [style.place(path, first.line) + more, ...hits.map((hit) => hitLine(hit, style))]
}

function hitLine({ line, kind, symbol, text }: SearchHit, { colors }: Style): string {
  const owner = symbol === undefined ? '' : ` ${kind === 'definition' ? 'of' : 'in'} ${oneLine(symbol)}`
  return `  ${colors.green(String(line))} ${(kind === 'definition' ? colors.bold : colors.dim)(`${kind}${owner}:`)} ${oneLine(text)}`
}

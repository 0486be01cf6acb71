import { Field } from '../../../code/index/terms/fields.js'
import { wholeTerm } from '../../../code/index/terms/terms.js'
import { estimateTokens } from '../../../output/receipt.js'
import { isAskingWord } from '../../../ranking/task/stopwords.js'
import type { Task } from '../../../ranking/task/task.js'
import { sumOf } from '../../../util/collections.js'
import type { SearchSpace } from '../../context/search-space.js'
import { findHits, type Hits } from '../../search/hits.js'
import { patternOf } from '../../search/pattern.js'
import { rounded } from '../shared/statistics.js'

/** What it would cost to find the code without us. It is a model: nobody was watched. */
export interface SavingsBaseline {
  tokens: number
  paths: string[]
}

export interface BaselineSearch {
  /** The matching files, best first. */
  files: Hits['files']
  /** The tokens of the search's output, as `path:line:text`. */
  tokens: number
}

export const TARGETED_FILES = 3

const SEARCHES = 2
const LINES_A_SEARCH = 40

/** A search that finds nothing costs nothing, so the model may try this many words. */
const MOST_TRIED = 5

/** `configured-search-roots-v1`: every file that is searched. */
export function readingEverything(space: SearchSpace): SavingsBaseline {
  return readingWhole(space, searchedPaths(space))
}

/** `targeted-rg-v1`: searches for the task's two most telling words, then the three likeliest files in full. */
export async function searchingThenReading(space: SearchSpace, task: Task): Promise<SavingsBaseline> {
  const searches: BaselineSearch[] = []
  for (const word of tellingWords(space, task).slice(0, MOST_TRIED)) {
    const search = await boundedSearch(space, word)
    if (search.files.length > 0 && searches.push(search) === SEARCHES) break
  }
  const found = new Map<string, { tier: number; searches: number; position: number }>()
  for (const { files } of searches)
    files.forEach(({ path, tier }, position) => {
      const before = found.get(path) ?? { searches: 0, position }
      found.set(path, { tier, searches: before.searches + 1, position: Math.min(before.position, position) })
    })
  const likeliest = [...found]
    .sort(([, a], [, b]) => a.tier - b.tier || b.searches - a.searches || a.position - b.position)
    .slice(0, TARGETED_FILES)
  const { tokens, paths } = readingWhole(
    space,
    likeliest.map(([path]) => path),
  )
  return { tokens: tokens + sumOf(searches, (search) => search.tokens), paths }
}

export async function boundedSearch(space: SearchSpace, text: string): Promise<BaselineSearch> {
  const { files } = await findHits(space.indexed, patternOf(text), searchedPaths(space), LINES_A_SEARCH)
  const lines = files.flatMap(({ path, hits }) => hits.map(({ line, text }) => `${path}:${line}:${text}\n`))
  return { files, tokens: estimateTokens(lines.slice(0, LINES_A_SEARCH).join('')) }
}

export function readingWhole({ indexed }: SearchSpace, paths: string[]): SavingsBaseline {
  return { paths, tokens: Math.ceil(sumOf(paths, (path) => indexed.snapshot.reader.bytesOf(path)) / 4) }
}

/** Negative where the answer is the longer. Null where the baseline found nothing to read. */
export function savedShareOf(answerTokens: number, baselineTokens: number): number | null {
  return baselineTokens > 0 ? rounded(1 - answerTokens / baselineTokens) : null
}

function searchedPaths({ indexed, inScope }: SearchSpace): string[] {
  return indexed.index.paths.filter(inScope)
}

/** As a skilled searcher picks them: from the title, written as code, part of a symbol's name; then the rarest. */
function tellingWords({ indexed: { index } }: SearchSpace, task: Task): string[] {
  const holders = (field: Field, word: string): number => index.filesWith(field, wholeTerm(word)).length
  const words = [...task.names]
    .filter(([word, { inTitle, asCode }]) => (inTitle || asCode) && !/^\d|\./.test(word) && !isAskingWord(word))
    .map(([word, { inTitle, asCode }]) => ({
      word: asCode ? word : word.toLowerCase(),
      merits: [inTitle, asCode, holders(Field.symbol, word) > 0].filter(Boolean).length,
      files: holders(Field.body, word),
    }))
    .filter(({ files }) => files > 0)
    .sort((a, b) => b.merits - a.merits || a.files - b.files)
  return [...new Set(words.map(({ word }) => word))]
}

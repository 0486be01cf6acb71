import type { LineRange } from '../indexing/chunks.js'
import { chunkNorm, rarity, saturate } from '../retrieval/bm25.js'
import { relative } from '../retrieval/linear.js'
import type { LineTerms, TaskMatcher } from './line-terms.js'

type View = 'all' | 'title' | 'prose' | 'joined'

/** One value for each chunk of a file. */
export type ChunkText = Record<View | 'pairs' | 'quoted', number[]>

/** How well each chunk's text matches the task, beside the other chunks of its file. */
export function matchChunkText(
  chunks: readonly LineRange[],
  texts: readonly string[],
  matcher: TaskMatcher,
  found: LineTerms,
): ChunkText {
  const having = new Int32Array(matcher.weights.length)
  const counts = chunks.map(({ start, end }) => {
    const inChunk = new Map<number, number>()
    for (let at = found.starts[start - 1]!; at < found.starts[end]!; at++) {
      const term = found.terms[at]!
      const count = inChunk.get(term) ?? 0
      if (count === 0) having[term]!++
      inChunk.set(term, count + 1)
    }
    return inChunk
  })
  // A term tells chunks apart only if it is rare both in the repository and in this file.
  const rarities = matcher.rarities.map((inAll, term) => Math.sqrt(inAll * rarity(having[term]!, chunks.length)))
  const scores = chunks.map(({ start, end }, chunk) => {
    const norm = chunkNorm(found.lengths[end]! - found.lengths[start - 1]!)
    const sums = { all: 0, title: 0, prose: 0, joined: 0 }
    counts[chunk]!.forEach((count, term) => {
      const score = rarities[term]! * saturate(count, norm)
      const weights = matcher.weights[term]!
      sums.all += score * weights.all
      sums.title += score * weights.title
      sums.prose += score * weights.prose
      sums.joined += score * weights.joined
    })
    return sums
  })
  const view = (name: View): number[] => relative(scores.map((sums) => sums[name]))
  const { pairs, runs } = matcher.task.phrases.share(texts)
  return {
    all: view('all'),
    title: view('title'),
    prose: view('prose'),
    joined: view('joined'),
    pairs: pairs.map(Math.log1p),
    quoted: runs.map((share) => Math.log1p(share) / 2),
  }
}

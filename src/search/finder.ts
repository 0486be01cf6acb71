import type { Indexed } from '../indexing/with-index.js'
import { openGrep } from './grep.js'
import { matchesIn, type Match, type Pattern } from './pattern.js'

/** Enough to reach a definition far down a file without reading out a whole data set. */
const MOST_MATCHES_A_FILE = 2000

export interface Found {
  /** Matching lines by path. */
  counts: Map<string, number>
  matchesOf(paths: readonly string[]): Promise<Map<string, Match[]>>
}

/** Searches indexed files. Counting comes first, so that a common word costs no more than a rare one. */
export async function findInFiles(indexed: Indexed, pattern: Pattern, paths: readonly string[]): Promise<Found> {
  const { snapshot, index, warnings } = indexed
  const grep = await openGrep(snapshot.root, (warning) => warnings.push(warning))
  const spansLines = !pattern.regex && pattern.text.includes('\n')
  const longestLine = pattern.text
    .split('\n')
    .reduce((longest, line) => (line.length > longest.length ? line : longest))
  const recoded = paths.filter((path) => index.recoded.has(path))
  const plain = paths.filter((path) => !index.recoded.has(path))
  const counts = await grep.count(spansLines ? { ...pattern, text: longestLine, word: false } : pattern, plain)

  const decoded = new Map<string, Match[]>()
  for (const path of spansLines ? [...recoded, ...counts.keys()] : recoded) {
    const content = snapshot.reader.unmasked(path)
    counts.delete(path)
    try {
      decoded.set(path, 'text' in content ? matchesIn(content.text, pattern) : [])
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error
      warnings.push(
        `${recoded.length} notebooks or files not in UTF-8 were not searched: JavaScript cannot run this expression.`,
      )
      break
    }
  }
  for (const [path, matches] of decoded) if (matches.length > 0) counts.set(path, matches.length)
  return {
    counts,
    matchesOf: async (wanted) => {
      const onDisk = wanted.filter((path) => !decoded.has(path))
      return new Map([...decoded, ...(await grep.find(pattern, onDisk, MOST_MATCHES_A_FILE))])
    },
  }
}

import type { Indexed } from '../indexing/with-index.js'
import { RepoContextError } from '../receipt/errors.js'
import { openGrep } from './grep.js'
import { LONGEST_TEXT, matchesIn, type Grep, type Match, type Pattern } from './pattern.js'

/** Enough to reach a definition far down a file without reading out a whole data set. */
const MOST_MATCHES_A_FILE = 2000

export interface Found {
  /** Matching lines by path. */
  counts: Map<string, number>
  matchesOf(paths: readonly string[]): Promise<Map<string, Match[]>>
}

/** Searches indexed files. Counting comes first, so that a common word costs no more than a rare one. */
export async function findInFiles(indexed: Indexed, pattern: Pattern, paths: readonly string[]): Promise<Found> {
  if (pattern.text.length > LONGEST_TEXT) {
    const message = `The text to find as it stands is longer than ${LONGEST_TEXT} characters.`
    throw new RepoContextError('too_large', message, 'Give a part of it, or ask for it in words.')
  }
  const { snapshot, index, warnings } = indexed
  const grep = await openGrep(snapshot.root, (warning) => warnings.push(warning))
  const spansLines = !pattern.regex && pattern.text.includes('\n')
  const longestLine = pattern.text
    .split('\n')
    .reduce((longest, line) => (line.length > longest.length ? line : longest))
  const isPlain = (path: string): boolean => !index.notVerbatim.has(path) && snapshot.reader.isOnDisk(path)
  const others = paths.filter((path) => !isPlain(path))
  const plain = paths.filter(isPlain)
  const counts = await grep.count(spansLines ? { ...pattern, text: longestLine, word: false } : pattern, plain)

  // The bytes of these files cannot be searched as they are: they hold secrets or need decoding, git holds them, or the pattern spans their lines.
  const toDecode = spansLines ? [...others, ...counts.keys()] : others
  const texts = toDecode.map((path) => snapshot.reader.shownText(path))
  const inTexts = await matchesInEach(grep, texts, pattern)
  const decoded = new Map(toDecode.map((path, at) => [path, inTexts[at]!]))
  for (const [path, matches] of decoded) {
    if (matches.length > 0) counts.set(path, matches.length)
    else counts.delete(path)
  }
  return {
    counts,
    matchesOf: async (wanted) => {
      const onDisk = wanted.filter((path) => !decoded.has(path))
      return new Map([...decoded, ...(await grep.find(pattern, onDisk, MOST_MATCHES_A_FILE))])
    },
  }
}

/** An expression goes to ripgrep, with all the texts as one, so that it means the same in every file. */
async function matchesInEach(grep: Grep, texts: readonly string[], pattern: Pattern): Promise<Match[][]> {
  if (!pattern.regex || texts.length === 0) return texts.map((text) => matchesIn(text, pattern))
  const ended = texts.map((text) => (text === '' || text.endsWith('\n') ? text : `${text}\n`))
  const all = await grep.findInText(pattern, ended.join(''))
  let linesBefore = 0
  let next = 0
  return ended.map((text) => {
    const lastLine = linesBefore + text.split('\n').length - 1
    const own: Match[] = []
    for (let match = all[next]; match && match.line <= lastLine; match = all[++next])
      own.push({ ...match, line: match.line - linesBefore })
    linesBefore = lastLine
    return own
  })
}

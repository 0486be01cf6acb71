import { COUNTED_ONLY, type Hit, type Hits, type MatchingFile } from './hits.js'

export interface SearchData {
  files: MatchingFile[]
  /** Matching lines in all. */
  total: number
  /** Matching lines that are not shown, and matching files that are not listed. */
  omitted: number
  omittedFiles: number
}

const MOST_COUNTED_FILES = 5

/** One thing that the answer can hold: a hit, or a file as a bare count. */
type Entry = { path: string; hit?: Hit }

/** What to show, in the order in which it deserves room: definitions, then a hit from every file before a second from any. */
export function entriesOf({ files }: Hits, limit: number): Entry[] {
  const ranked = files.flatMap(({ path, hits, tier }) => {
    const byKind = (kind: Hit['kind']): Hit[] => hits.filter((hit) => hit.kind === kind)
    return [...byKind('definition'), ...byKind('use'), ...byKind('import')].map((hit, turn) => ({
      path,
      hit,
      // Each step down the tiers waits three turns, so that tests are seen but source leads.
      order: (hit.kind === 'definition' ? turn / 4 - 1 : turn) + 3 * tier,
    }))
  })
  const hits = ranked.sort((a, b) => a.order - b.order).slice(0, limit)
  const counted = files
    .filter(({ tier, hits }) => tier === COUNTED_ONLY && hits.length === 0)
    .slice(0, MOST_COUNTED_FILES)
  return [...hits, ...counted.map(({ path }) => ({ path }))]
}

export function dataOf({ files, total }: Hits, entries: readonly Entry[]): SearchData {
  const paths = new Set(entries.map(({ path }) => path))
  const chosen = new Set(entries.flatMap(({ hit }) => hit ?? []))
  const listed = files.filter(({ path }) => paths.has(path))
  return {
    files: listed.map(({ path, count, hits }) => ({ path, count, hits: hits.filter((hit) => chosen.has(hit)) })),
    total,
    omitted: total - chosen.size,
    omittedFiles: files.length - listed.length,
  }
}

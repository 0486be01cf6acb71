import type { IndexedTree } from '../../code/indexed-tree.js'
import type { Confidence } from '../../output/receipt.js'
import type { RankedFile, Ranking } from '../../ranking/rank.js'
import { reasonsOf } from '../../ranking/reasons.js'
import { largest } from '../../ranking/scoring/formulas.js'
import { sumOf } from '../../util/collections.js'
import type { Question } from './data.js'
import type { FileCandidate, QueryContext } from './query-context.js'

/** The files that answer the task itself. */
export interface Matches {
  candidates: FileCandidate[]
  /** Whether a file matches, even weakly, and how many do. */
  has(path: string): boolean
  count: number
  confidence: Confidence
}

export const NO_MATCHES: Matches = { candidates: [], has: () => false, count: 0, confidence: 'none' }

const ALWAYS_LISTED = 5
const LINES_AROUND_A_HIT = 6

/** Beside source windows, a file is listed only if its chance is at least this share of the best file's. */
const LEAST_SHARE = 0.005

type Selecting = Pick<Question, 'strategy' | 'limit' | 'showsSource'>

/** The ranked files that pass the gate and the limit. */
export function selectedOf({ files, onTopic }: Ranking, question: Selecting): RankedFile[] {
  if (question.strategy === 'gated' && !onTopic) return []
  return files
    .slice(0, question.limit)
    .filter(({ chance }, at) => !question.showsSource || at < ALWAYS_LISTED || chance >= files[0]!.chance * LEAST_SHARE)
}

export function rankedMatches(query: QueryContext, question: Selecting): Matches {
  const { rough, confidence, readings } = query.ranking
  const selected = selectedOf(query.ranking, question)
  if (selected.length === 0) return NO_MATCHES
  // Nearly every file shares some word with a whole issue.
  const least = query.task.long ? largest(rough) / 2 : Number.MIN_VALUE
  return {
    candidates: selected.map((file, at): FileCandidate => {
      const reasons = reasonsOf(query.corpus, file)
      // The task's words say little of where to look in a file that is there for being used.
      const used = reasons[0] === 'callee' ? readings.usedDefinitionsOf(file.path) : []
      return {
        path: file.path,
        reasons,
        weight: file.chance,
        standing: at < ALWAYS_LISTED || confidence === 'low' ? 'listed' : 'optional',
        ...(used.length > 0 && { ranges: used }),
      }
    }),
    has: (path) => (rough[query.corpus.index.fileOf(path) ?? -1] ?? 0) >= least,
    count: sumOf(rough, (score) => Number(score >= least)),
    confidence,
  }
}

/** Files that hold the task's text as it stands. */
export async function exactMatches(query: QueryContext, indexed: IndexedTree, limit: number): Promise<Matches> {
  const [{ findHits }, { patternOf }] = await Promise.all([import('../search/hits.js'), import('../search/pattern.js')])
  const paths = query.pathsOf(indexed.index.paths.keys())
  const { files } = await findHits(indexed, patternOf(query.task.text), paths, limit)
  const candidates = files
    .filter(({ hits }) => hits.length > 0)
    .map(({ path, hits }, at): FileCandidate => {
      const defining = hits
        .filter(({ kind }) => kind === 'definition')
        .map(({ line }) => query.open(path).enclosing(line)!)
      const using = hits
        .slice(0, 30)
        .map(({ line }) => ({ line, start: Math.max(line - LINES_AROUND_A_HIT, 1), end: line + LINES_AROUND_A_HIT }))
      const reasons = defining.length > 0 ? (['exact_match', 'definition'] as const) : (['exact_match'] as const)
      return {
        path,
        reasons: [...reasons],
        weight: 1 / (1 + at),
        standing: at < ALWAYS_LISTED ? 'listed' : 'optional',
        ranges: [...defining, ...using],
      }
    })
  const all = new Set(files.map(({ path }) => path))
  return {
    candidates,
    has: (path) => all.has(path),
    count: all.size,
    confidence: all.size === 0 ? 'none' : all.size <= 3 ? 'high' : 'medium',
  }
}

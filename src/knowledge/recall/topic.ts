import type { Repository } from '../../config/repository.js'
import { shortened } from '../../receipt/clip.js'
import { RepoContextError } from '../../receipt/errors.js'
import type { Confidence, Evidence } from '../../receipt/receipt.js'
import { largest } from '../../retrieval/linear.js'
import type { Catalogue } from '../notes/catalogue.js'
import { Inbox } from '../notes/inbox.js'
import type { Note } from '../notes/note.js'
import { matchingCommits, type MatchingCommit } from './commit-search.js'
import type { Hit } from './data.js'
import { docSections } from './doc-sections.js'
import { hitOf, takingTurns } from './hits.js'
import { matchingCandidates, rankNotes, type NoteRanking } from './rank-notes.js'
import { confidenceAt, type Relevance } from './relevance.js'

/** All that is written on a topic, the best of each kind first. */
export interface TopicFindings {
  notes: Note[]
  candidates: Note[]
  docs: Hit[]
  commits: MatchingCommit[]
  fromAdapters: Hit[]
  confidence: Confidence
  evidence: Evidence[]
  warnings: string[]
}

/** Of the best score among docs and commits, and of the best coverage anywhere. */
const LEAST_SHARE = 0.4
const LEAST_COVERAGE = 0.75

export async function searchTopic(
  repository: Repository,
  catalogue: Catalogue,
  relevance: Relevance,
  limit: number,
  known?: NoteRanking,
): Promise<TopicFindings> {
  const warnings: string[] = []
  const [{ ranked, ...ranking }, commits, adapted] = await Promise.all([
    known ?? rankNotes(repository, catalogue, relevance),
    matchingCommits(catalogue.snapshot, relevance, limit).catch((error: unknown) => {
      if (!(error instanceof RepoContextError)) throw error
      warnings.push(`History is not used: ${error.message}`)
      return []
    }),
    adapterHits(repository, relevance.task.text, limit),
  ])
  const docs = docSections(catalogue, relevance)
  const coverage = largest([...ranked, ...docs, ...commits].map((match) => match.coverage))
  const leading = <Found extends { score: number; coverage: number }>(found: Found[]): Found[] =>
    found.filter((match) => match.score >= LEAST_SHARE * found[0]!.score && match.coverage >= LEAST_COVERAGE * coverage)
  return {
    notes: ranked.map(({ note }) => note),
    candidates: await matchingCandidates(new Inbox(repository), relevance, ranked[0]?.score),
    docs: leading(docs).map(({ ref, title, summary }) => hitOf('doc', ref, title, summary)),
    commits: leading(commits),
    fromAdapters: adapted.hits,
    confidence: confidenceAt(coverage),
    evidence: [
      'index',
      ...(commits.length > 0 ? (['history'] as const) : []),
      ...(ranked.length > 0 ? (['notes'] as const) : []),
    ],
    warnings: [...ranking.warnings, ...adapted.warnings, ...warnings],
  }
}

async function adapterHits(
  repository: Repository,
  query: string,
  limit: number,
): Promise<{ hits: Hit[]; warnings: string[] }> {
  if (!repository.config.adapters) return { hits: [], warnings: [] }
  const { askAdapters } = await import('../outside/adapters.js')
  const { replies, warnings } = await askAdapters(repository, 'search', { query, limit })
  const hits = replies.map(({ name, reply }) =>
    reply.hits.slice(0, limit).map(({ ref, title, summary }) => ({
      ...hitOf('adapter', shortened(ref, 300), title, summary ?? ''),
      adapter: name,
    })),
  )
  // So that none can crowd another out.
  return { hits: takingTurns(hits, Infinity), warnings }
}

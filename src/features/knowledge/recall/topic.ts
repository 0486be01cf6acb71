import { SourceFile } from '../../../code/files/source-file.js'
import { PLAIN_TEXT_DIALECT } from '../../../languages/lookup.js'
import { RepoContextError } from '../../../output/errors.js'
import type { Confidence, Evidence } from '../../../output/receipt.js'
import { largest } from '../../../ranking/scoring/formulas.js'
import { scoreCommits } from '../../../ranking/signals/history.js'
import { shownMessagesOf, type Message } from '../../../repo/git/messages.js'
import type { Repository } from '../../../repo/repository.js'
import { baseNameOf } from '../../../util/paths.js'
import { shortened } from '../../../util/text.js'
import { writeFileRef } from '../../read/ref.js'
import type { Catalogue } from '../notes/catalogue.js'
import { Inbox } from '../notes/inbox.js'
import type { Note } from '../notes/note.js'
import type { KnowledgeHit } from './data.js'
import { hitOf, takingTurns } from './hits.js'
import { matchingCandidates, rankNotes, type NoteRanking } from './rank-notes.js'
import { confidenceAt, type Relevance, type TextRelevance } from './relevance.js'

/** All that is written on a topic, the best of each kind first. */
export interface TopicFindings {
  notes: Note[]
  candidates: Note[]
  docs: KnowledgeHit[]
  commits: MatchingCommit[]
  fromAdapters: KnowledgeHit[]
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
    matchingCommits(relevance, limit).catch((error: unknown) => {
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
): Promise<{ hits: KnowledgeHit[]; warnings: string[] }> {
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

export type MatchingCommit = Message & TextRelevance

/** The length of an average message in terms, with its subject twice. */
const AVERAGE_MESSAGE = 30
const FEWEST_READ = 60

/** The commits whose messages are most about the task; at least `count` are looked at. */
async function matchingCommits(relevance: Relevance, count: number): Promise<MatchingCommit[]> {
  const {
    snapshot: { workTree },
    messages,
  } = relevance.indexed
  const index = await messages()
  if (!workTree || !index) return []
  const { all, title } = scoreCommits(index, index.lengths, AVERAGE_MESSAGE, relevance.task)
  const matching: number[] = []
  for (let commit = 0; commit < all.length; commit++) if ((all[commit]! += title[commit]!) > 0) matching.push(commit)
  const shas = matching
    .sort((a, b) => all[b]! - all[a]!)
    .slice(0, Math.max(count, FEWEST_READ))
    .map((commit) => index.shas[commit]!)
  return (await shownMessagesOf(workTree, shas))
    .map((message) => ({ ...message, ...relevance.of(message.subject, message.body.split('\n')) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
}

export interface DocSection extends Omit<TextRelevance, 'row'> {
  ref: string
  title: string
  /** The section's most telling line. */
  summary: string
}

const LEGAL = /^(?:licen[cs]e|copying|notice|authors|[al]?gpl)\b/i
const MOST_READ = 8
const MOST_OF_ONE_FILE = 2

/** The best sections of the docs. Notes are no docs: an inactive one must not come back this way. */
function docSections({ snapshot, notes }: Catalogue, relevance: Relevance): DocSection[] {
  const taken = new Set(notes.map(({ path }) => path))
  return relevance
    .leadingDocs(MOST_READ, (path) => !taken.has(path) && !LEGAL.test(baseNameOf(path)))
    .flatMap((path) => sectionsOf(path, snapshot.reader.lines(path) ?? [], relevance))
    .sort((a, b) => b.score - a.score)
}

function sectionsOf(path: string, text: readonly string[], relevance: Relevance): DocSection[] {
  const file = new SourceFile(path, text, path.endsWith('.txt') ? PLAIN_TEXT_DIALECT?.scanner : undefined)
  const best = new Map<string, DocSection>()
  for (const chunk of file.chunks) {
    // Short sections share a chunk, which is then named after the last.
    const heading = file.enclosing(chunk.end) ?? file.enclosing(chunk.start)
    const from = heading && heading.line >= chunk.start ? heading.line + 1 : chunk.start
    const lines = file.lines
      .slice(chunk.start - 1, chunk.end)
      .map((line, at) => (chunk.start + at === from - 1 ? '' : line))
    const { score, coverage, row } = relevance.of(heading?.name ?? '', lines)
    const owner = file.enclosing(chunk.start + row) ?? heading
    const ref = writeFileRef({ path, range: owner ?? chunk })
    if (score <= (best.get(ref)?.score ?? 0)) continue
    const summary = /\p{L}/u.test(lines[row]!) ? lines[row]! : (lines.find((line) => /\p{L}/u.test(line)) ?? '')
    best.set(ref, { score, coverage, ref, title: owner?.name ?? baseNameOf(path), summary: summary.trim() })
  }
  return [...best.values()].sort((a, b) => b.score - a.score).slice(0, MOST_OF_ONE_FILE)
}

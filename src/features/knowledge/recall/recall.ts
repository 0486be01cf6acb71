import type { Confidence, Evidence } from '../../../output/receipt.js'
import type { Repository } from '../../../repo/repository.js'
import type { Catalogue } from '../notes/catalogue.js'
import { Inbox } from '../notes/inbox.js'
import { byConfidence, type Note } from '../notes/note.js'
import type { KnowledgeHit, RecallData } from './data.js'
import { candidateHit, commitHit, noteHit } from './hits.js'
import { matchingCandidates, rankNotes } from './rank-notes.js'
import { confidenceAt, type Relevance } from './relevance.js'

/** All that `recall` could say, before the budget is applied. */
export interface Recalled extends Pick<RecallData, 'rankedBy'> {
  /** The notes to show with their text. */
  notes: Note[]
  /** To be shown as one line each, by source. */
  hits: KnowledgeHit[][]
  confidence: Confidence
  evidence: Evidence[]
  warnings: string[]
}

const MINIMAL_NOTES = 5
const MOST_OF_A_SOURCE = 20

/** Where no note matches, so many docs and commits stand in. */
const MOST_STAND_INS = 6

/** With a task, `full` has the notes on it first. */
export function recallAll(
  catalogue: Catalogue,
  scope: 'full' | 'minimal',
  showsText: boolean,
  first: readonly Note[] = [],
): Recalled {
  const all = [...new Set([...first, ...catalogue.active.toSorted(byConfidence)])]
  const notes = scope === 'minimal' ? all.slice(0, MINIMAL_NOTES) : all
  return {
    notes: showsText ? notes : [],
    hits: showsText ? [] : [notes.map(noteHit)],
    confidence: 'high',
    evidence: ['notes'],
    warnings: [],
  }
}

export async function recallRelevant(
  repository: Repository,
  catalogue: Catalogue,
  relevance: Relevance,
  showsText: boolean,
): Promise<Recalled> {
  const ranking = await rankNotes(repository, catalogue, relevance)
  const [best] = ranking.ranked
  if (showsText && best) {
    const candidates = await matchingCandidates(new Inbox(repository), relevance, best.score)
    return {
      notes: ranking.ranked.map(({ note }) => note),
      hits: [candidates.map(candidateHit)],
      confidence: confidenceAt(best.coverage),
      evidence: ['notes', 'index'],
      rankedBy: ranking.by,
      warnings: ranking.warnings,
    }
  }
  const most = showsText ? MOST_STAND_INS : MOST_OF_A_SOURCE
  const found = await (await import('./topic.js')).searchTopic(repository, catalogue, relevance, most, ranking)
  const others = [found.docs, found.commits.map(commitHit), found.fromAdapters].map((hits) => hits.slice(0, most))
  const { confidence, evidence, warnings } = found
  return {
    notes: [],
    hits: [found.notes.map(noteHit), found.candidates.map(candidateHit), ...others],
    confidence,
    evidence,
    rankedBy: ranking.by,
    warnings,
  }
}

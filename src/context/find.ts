import type { Repository } from '../config/repository.js'
import type { Indexed } from '../indexing/with-index.js'
import type { Item, Offer } from '../packing/items.js'
import type { Confidence, Evidence } from '../receipt/receipt.js'
import { maskText } from '../repo/never-shown/mask.js'
import { rankFiles } from '../retrieval/rank.js'
import type { Task } from '../retrieval/task/task.js'
import { ranksWithMap, type Question } from './data.js'
import { exactMatches, NO_MATCHES, rankedMatches, type Matches } from './matches.js'
import { offersOf } from './offers.js'
import { Scene, type Lead } from './scene.js'
import { corpusFor, type SearchSpace } from './search-space.js'

export interface Findings {
  offers: Offer[]
  confidence: Confidence
  evidence: Evidence[]
  unknownWords: string[]
  /** Whether a file was a candidate, before the gate and the limit. */
  wasDiscovered: (path: string) => boolean
  /** How many files that matched, or were asked for, are not among these items. */
  omittedFrom: (items: readonly Item[]) => number
}

/** What the task's own matches weigh beside files that were named or changed. */
const BESIDE_NAMED = 0.4

/** Everything that could be in the answer to a question, before the budget is applied. */
export async function findOffers(space: SearchSpace, question: Question, task: Task): Promise<Findings> {
  const { repository, indexed } = space
  const { snapshot, history } = indexed
  const { corpus, fromMap } = await corpusFor(space, task, ranksWithMap(question))
  const ranking = rankFiles(corpus, task, fromMap?.guide, question.policy)
  const scene = new Scene(corpus, task, ranking, (path) => snapshot.reader.lines(path))
  // A task without words, such as `=>`, can only be looked for as it stands.
  const exact = task.text !== '' && (question.strategy === 'exact' || task.terms.size === 0)
  const matches = exact
    ? await exactMatches(scene, indexed, question.limit)
    : task.text === ''
      ? NO_MATCHES
      : rankedMatches(scene, question)
  const { named, neighbours } = await namedLeads(scene, repository, indexed, question)
  const matched =
    named.length > 0 ? matches.leads.map((lead) => ({ ...lead, weight: lead.weight * BESIDE_NAMED })) : matches.leads
  const main = [...named, ...matched.slice(0, 2), ...neighbours, ...matched.slice(2)]
  const offers = await offersOf(scene, main, question)
  return {
    offers,
    confidence: offers.length === 0 ? 'none' : confidenceOf(task, named, matches),
    evidence: exact
      ? ['ripgrep']
      : [
          'index',
          ...(history.count > 0 ? (['history'] as const) : []),
          ...(fromMap?.evidence ?? []),
          ...(scene.neighbourhood ? (['imports'] as const) : []),
        ],
    // A word could be part of a secret.
    unknownWords: exact || maskText(task.text) !== task.text ? [] : ranking.unknownWords,
    wasDiscovered: (path) =>
      offers.some(({ file }) => file.path === path) ||
      (exact ? matches.has(path) : ranking.files.some((file) => file.path === path)),
    omittedFrom: omissionCounter(matches, [...named.map(({ path }) => path), ...offers.map(({ file }) => file.path)]),
  }
}

function confidenceOf(task: Task, named: readonly Lead[], matches: Matches): Confidence {
  const isGuess = named.length === 0 && task.text !== ''
  if (!isGuess) return 'high'
  return matches.leads.length > 0 ? matches.confidence : 'low'
}

/** The files in focus and under review. Their code is loaded only for those options. */
async function namedLeads(
  scene: Scene,
  repository: Repository,
  indexed: Indexed,
  question: Question,
): Promise<{ named: Lead[]; neighbours: Lead[] }> {
  const { snapshot, warnings } = indexed
  const named: Lead[] = []
  const neighbours: Lead[] = []
  if (question.focus.length > 0 || question.stage === 'review')
    scene.neighbourhood = await (await import('./neighbourhood.js')).neighbourhoodOf(scene, indexed, repository.config)
  if (question.focus.length > 0) {
    const { focusedLeads, neighboursOf } = await import('./focus.js')
    const groups = await focusedLeads(scene, repository, snapshot, question.focus)
    const firsts = groups.flatMap((group) => group.slice(0, 1))
    named.push(...firsts)
    for (const group of groups) for (const lead of group.slice(1)) named.push(lead)
    neighbours.push(...neighboursOf(scene, firsts.slice(0, 3)))
  }
  if (question.stage === 'review') {
    const { changesToReview, leadsOfChanges } = await import('./review.js')
    const changed = leadsOfChanges(scene, snapshot, await changesToReview(snapshot, question, warnings))
    // A focused file that changed shows its hunks.
    for (const lead of named) lead.ranges ??= changed.find(({ path }) => path === lead.path)?.ranges
    for (const lead of changed) named.push(lead)
  }
  return { named, neighbours }
}

function omissionCounter(matches: Matches, offered: readonly string[]): (items: readonly Item[]) => number {
  const total = matches.count + [...new Set(offered)].filter((path) => !matches.has(path)).length
  return (items) => total - items.length
}

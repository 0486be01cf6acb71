import { largest } from '../../../ranking/scoring/formulas.js'
import type { Repository } from '../../../repo/repository.js'
import { sumOf } from '../../../util/collections.js'
import type { Catalogue } from '../notes/catalogue.js'
import { governing } from '../notes/governing.js'
import type { Inbox } from '../notes/inbox.js'
import { byConfidence, type Note } from '../notes/note.js'
import type { TextRelevance, Relevance } from './relevance.js'

export interface RankedNote extends Omit<TextRelevance, 'row'> {
  note: Note
}

export interface NoteRanking {
  ranked: RankedNote[]
  by: 'words' | 'meaning'
  warnings: string[]
}

/** So many notes are read to be scored. The index alone orders those after them. */
const MOST_READ = 40

/** A note is left out when it scores less than this share of the best. */
const LEAST_SHARE = 0.25

/** Models differ in their usual cosine, so a note is near by how far it stands above the others. */
const LEAST_COSINE = 0.15
const LEAST_NEARNESS = 0.5
const MOST_BY_MEANING = 10
const MOST_CANDIDATES = 3

export function notesByWords(catalogue: Catalogue, relevance: Relevance): RankedNote[] {
  const rough = catalogue.active
    .map((note) => ({ note, score: relevance.roughScoreOf(note.path), coverage: 0 }))
    .filter(({ score }) => score > 0)
    .sort(byScore)
  const read = leading(rough.slice(0, MOST_READ).map(({ note }) => scored(relevance, note, catalogue.bodyOf(note))))
  const weakest = read.at(-1)
  if (!weakest || read.length < MOST_READ / 2) return read
  const rest = rough.slice(MOST_READ).filter(({ score }) => score >= 2 * LEAST_SHARE * rough[0]!.score)
  return [...read, ...rest.map((entry) => ({ ...entry, score: weakest.score }))]
}

/** By words, by the files that the task names, and by meaning where the config has an endpoint for that. */
export async function rankNotes(
  repository: Repository,
  catalogue: Catalogue,
  relevance: Relevance,
): Promise<NoteRanking> {
  const byWords = notesByWords(catalogue, relevance)
  const best = byWords[0]?.score ?? 1
  const merged = new Map(byWords.map((entry) => [entry.note, entry]))
  const lift = (note: Note, share: number, least: number): void => {
    const { score = 0, coverage = 0 } = merged.get(note) ?? {}
    merged.set(note, { note, score: score + share * best, coverage: Math.max(coverage, least) })
  }
  const { listing } = catalogue.snapshot
  const words = relevance.task.text.split(/[\s`'",;:#]+/).map((word) => word.replace(/^\.\/|[.?!)]$/g, ''))
  const named = words.filter((word) => listing.files.has(word))
  if (named.length > 0) for (const note of await governing(catalogue, named)) lift(note, 0.5, 0.5)
  const endpoint = catalogue.active.length > 0 ? repository.config.knowledge?.embeddings : undefined
  const cosines =
    endpoint &&
    (await (await import('../outside/meaning.js')).similarities(repository, endpoint, catalogue, relevance.task.text))
  if (cosines instanceof Map) for (const [note, nearness] of nearest(cosines)) lift(note, nearness, 0)
  return {
    // The sort is stable, so notes that were not read keep their order.
    ranked: [...merged.values()].sort((a, b) => b.score - a.score),
    by: cosines instanceof Map ? 'meaning' : 'words',
    warnings: typeof cosines === 'string' ? [cosines] : [],
  }
}

/** Notes in the inbox that would rank beside those of the tree. Nobody has reviewed them, so they are only pointed to. */
export async function matchingCandidates(inbox: Inbox, relevance: Relevance, best = 0): Promise<Note[]> {
  const { opened } = await inbox.openAll()
  const found = opened.flatMap(({ note, text }) =>
    note?.active ? [scored(relevance, note, text.split('\n').slice(note.bodyRow))] : [],
  )
  return leading(found, best)
    .slice(0, MOST_CANDIDATES)
    .map(({ note }) => note)
}

function scored(relevance: Relevance, note: Note, body: readonly string[]): RankedNote {
  const { score, coverage } = relevance.of([note.title, ...note.tags].join(' '), [...note.paths, ...body])
  return { note, score, coverage }
}

function leading(all: RankedNote[], rival = 0): RankedNote[] {
  const least =
    LEAST_SHARE *
    largest(
      all.map(({ score }) => score),
      rival,
    )
  return all.filter(({ score }) => score > 0 && score >= least).sort(byScore)
}

function byScore(a: RankedNote, b: RankedNote): number {
  return b.score - a.score || byConfidence(a.note, b.note)
}

/** Scores the notes by meaning, from 1 for the nearest down to 0 for an average one. */
function nearest(cosines: ReadonlyMap<Note, number>): [Note, number][] {
  const values = [...cosines.values()]
  const [best, mean] = [largest(values), sumOf(values) / values.length]
  return [...cosines]
    .filter(([, cosine]) => cosine >= LEAST_COSINE)
    .map(([note, cosine]): [Note, number] => [note, cosine >= best ? 1 : (cosine - mean) / (best - mean)])
    .filter(([, nearness]) => nearness >= LEAST_NEARNESS)
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_BY_MEANING)
}

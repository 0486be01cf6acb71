import { Lists } from '../../explore/lists.js'
import { withIndex, type Tree } from '../../indexing/with-index.js'
import { Catalogue } from '../../knowledge/notes/catalogue.js'
import { candidateHit } from '../../knowledge/recall/hits.js'
import type { WhyData } from '../../knowledge/why/data.js'
import { historyOfPath, whyCommitOf } from '../../knowledge/why/path-commits.js'
import { notesOnPath, whyNoteOf } from '../../knowledge/why/path-notes.js'
import { pathSubjectOf, type PathSubject } from '../../knowledge/why/subject.js'
import type { Discovery } from '../../receipt/receipt.js'
import { missingHistory } from '../../repo/commits.js'
import { sourceOf } from '../../repo/snapshot.js'
import type { Call } from '../command.js'
import { withinUsualSize } from '../fitting.js'
import type { WhyInput } from './command.js'

export { view } from './view.js'

type Result = Discovery<WhyData>

interface Explanation extends Pick<Result, 'confidence' | 'evidence'> {
  dataWithin: (limit: number) => WhyData
  warnings: string[]
}

const USUAL_LIMIT = 8

export async function run(call: Call<Result>, input: WhyInput): Promise<Result> {
  const { repository } = call
  const written = input.subject.toWellFormed()
  const tree = repository.look()
  const snapshot = await tree.snapshot
  const subject = await pathSubjectOf(repository, snapshot, written)
  const catalogue = await Catalogue.open(snapshot, repository.config)
  const most = input.limit ?? USUAL_LIMIT
  const { dataWithin, confidence, evidence, warnings } = await (subject
    ? ofPath(catalogue, subject, most)
    : ofTopic(call, tree, catalogue, written, most))
  const resultOf = (limit: number): Result => {
    const data = dataWithin(limit)
    const { notes, commits, hits } = data
    const isEmpty = notes.length + commits.length + hits.length === 0
    const [commit] = commits.toSorted((a, b) => (b.lines ?? 0) - (a.lines ?? 0))
    return {
      status: isEmpty ? 'empty' : 'ok',
      data,
      source: sourceOf(snapshot),
      confidence: isEmpty ? 'none' : confidence,
      evidence,
      truncated: data.omitted > 0,
      next: [notes[0], commit].flatMap((entry) => (entry ? [call.spell('read', entry.ref)] : [])),
      warnings: [...catalogue.warnings(), ...warnings],
    }
  }
  return withinUsualSize(resultOf, call.render, { given: input.limit, usual: USUAL_LIMIT })
}

async function ofPath(catalogue: Catalogue, subject: PathSubject, most: number): Promise<Explanation> {
  const { about, path, ranges } = subject
  const [history, notes] = await Promise.all([
    historyOfPath(catalogue.snapshot, subject, most),
    notesOnPath(catalogue, subject),
  ])
  return {
    dataWithin(limit) {
      const commits = history.commits
        .slice(0, limit)
        .sort((a, b) => a.age - b.age)
        .map(({ commit }) => commit)
      const hits = history.moved.slice(0, limit)
      return {
        about,
        path,
        ...(ranges.length > 0 && { ranges }),
        notes: notes.slice(0, limit),
        commits,
        hits,
        ...(history.ignored > 0 && { ignoredCommits: history.ignored }),
        omitted: Math.max(notes.length - limit, 0) + history.total - commits.length - hits.length,
      }
    },
    confidence: history.warnings.length > 0 ? 'medium' : 'high',
    evidence: [...(history.total > 0 ? (['history'] as const) : []), ...(notes.length > 0 ? (['notes'] as const) : [])],
    warnings: history.warnings,
  }
}

async function ofTopic(
  { repository, onProgress }: Call<Result>,
  tree: Tree,
  catalogue: Catalogue,
  topic: string,
  most: number,
): Promise<Explanation> {
  const [{ Relevance }, { searchTopic }, { parseTask }] = await Promise.all([
    import('../../knowledge/recall/relevance.js'),
    import('../../knowledge/recall/topic.js'),
    import('../../retrieval/task/task.js'),
  ])
  const found = await withIndex(
    tree,
    (indexed) => searchTopic(repository, catalogue, new Relevance(indexed, parseTask(topic)), most),
    onProgress,
  )
  const dataWithin = (limit: number): WhyData => {
    const lists = new Lists(limit)
    return {
      about: 'topic',
      notes: lists.bounded(found.notes).map((note) => whyNoteOf(note, 'matches')),
      commits: lists.bounded(found.commits).map(whyCommitOf),
      hits: [found.candidates.map(candidateHit), found.docs, found.fromAdapters].flatMap((hits) => lists.bounded(hits)),
      omitted: lists.omitted,
    }
  }
  return { ...found, dataWithin, warnings: [...found.warnings, ...missingHistory(repository.workTree)] }
}

import type { CodeTree } from '../../code/tree.js'
import { Catalogue } from '../../features/knowledge/notes/catalogue.js'
import { labelOf } from '../../features/knowledge/notes/note.js'
import { candidateHit } from '../../features/knowledge/recall/hits.js'
import type { WhyCommit, WhyData } from '../../features/knowledge/why/data.js'
import { historyOfPath, whyCommitOf } from '../../features/knowledge/why/path-commits.js'
import { notesOnPath, whyNoteOf } from '../../features/knowledge/why/path-notes.js'
import { pathSubjectOf, type PathSubject } from '../../features/knowledge/why/subject.js'
import { Lists } from '../../output/lists.js'
import type { Discovery } from '../../output/receipt.js'
import { sourceOf } from '../../repo/files/snapshot.js'
import { missingHistory } from '../../repo/git/commits.js'
import type { Call } from '../shared/command.js'
import { withinUsualSize } from '../shared/fitting.js'
import { hitLine, hitSections } from '../shared/knowledge-view.js'
import { counted, oneLine, section, type Style } from '../shared/style.js'
import type { WhyInput } from './command.js'

type Result = Discovery<WhyData>

interface Explanation extends Pick<Result, 'confidence' | 'evidence'> {
  dataWithin: (limit: number) => WhyData
  warnings: string[]
}

const USUAL_LIMIT = 8

export async function run(call: Call<Result>, input: WhyInput): Promise<Result> {
  const { repository, tree } = call
  const written = input.subject.toWellFormed()

  const snapshot = await tree.snapshot()
  const subject = await pathSubjectOf(repository, snapshot, written)
  const catalogue = await Catalogue.open(snapshot, repository.config)
  const most = input.limit ?? USUAL_LIMIT
  const { dataWithin, confidence, evidence, warnings } = await (subject
    ? ofPath(catalogue, subject, most)
    : ofTopic(tree, catalogue, written, most))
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

async function ofTopic(tree: CodeTree, catalogue: Catalogue, topic: string, most: number): Promise<Explanation> {
  const [{ Relevance }, { searchTopic }, { parseTask }] = await Promise.all([
    import('../../features/knowledge/recall/relevance.js'),
    import('../../features/knowledge/recall/topic.js'),
    import('../../ranking/task/task.js'),
  ])
  const { repository } = tree
  const found = await searchTopic(repository, catalogue, new Relevance(await tree.indexed(), parseTask(topic)), most)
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

export function view({ status, data, confidence, next }: Discovery<WhyData>, style: Style): string {
  const { about, notes, commits, hits, ignoredCommits, omitted } = data
  const noteLines = (reasons: readonly string[]): string[] =>
    notes
      .filter(({ reason }) => reasons.includes(reason))
      .map((note) => hitLine({ ...note, title: `${note.title} (${labelOf(note)})` }, style))
  const remarks = [
    status === 'empty' ? 'No note or commit explains that' : `confidence ${confidence}`,
    ...(omitted > 0 ? [`${omitted} more not shown`] : []),
    ...(ignoredCommits ? [`${counted(ignoredCommits, 'commit')} skipped for .git-blame-ignore-revs`] : []),
  ]
  return [
    ...placesOf(data, style),
    ...section(about === 'topic' ? 'notes' : 'governed by', noteLines(['governs', 'matches']), style),
    ...section('mentioned in', noteLines(['mentions']), style),
    ...section(
      'commits',
      commits.flatMap((commit) => commitLines(commit, style)),
      style,
    ),
    ...(about === 'topic'
      ? hitSections(hits, style)
      : section(
          'written elsewhere, and moved here',
          hits.map((hit) => hitLine(hit, style)),
          style,
        )),
    style.colors.dim(remarks.join('; ')),
    ...style.next(next),
  ].join('\n')
}

function placesOf({ path, ranges }: WhyData, style: Style): string[] {
  if (path === undefined) return []
  return ranges?.map(({ start, end }) => style.place(path, start, end)) ?? [style.place(path)]
}

function commitLines({ ref, date, author, subject, body, lines, first }: WhyCommit, { colors }: Style): string[] {
  const facts = [
    oneLine(author),
    ...(lines ? [`wrote ${counted(lines, 'line')}`] : []),
    ...(first ? ['the first'] : []),
  ]
  return [
    `${colors.cyan(ref)} ${date} ${oneLine(subject)} ${colors.dim(`[${facts.join(', ')}]`)}`,
    ...(body ? [`    ${oneLine(body)}`] : []),
  ]
}

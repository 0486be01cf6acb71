import type { RankingCandidate } from '../../src/ranking/candidates.js'
import type { Chunk } from '../../src/ranking/chunks/chunk-signals.js'
import { gatherEvidence } from '../../src/ranking/evidence.js'
import type { Corpus } from '../../src/ranking/scoring/corpus.js'
import { repaired } from '../../src/ranking/spelling/repair.js'
import { parseTask } from '../../src/ranking/task/task.js'
import {
  isPlainlyOnTopic,
  namesASymbol,
  topicSignals,
  unknownWordsOf,
  type TopicSignal,
} from '../../src/ranking/topic.js'
import type { Weights } from '../../src/ranking/weights.js'
import type { LabelledTask } from './tasks.js'

/** Every signal of one question in one tree, beside the right answers. */
export interface Observation extends Pick<
  LabelledTask,
  'id' | 'repo' | 'set' | 'files' | 'fromCommit' | 'written' | 'category'
> {
  /** A `title` is an issue's first line, asked as a short task. */
  kind: 'task' | 'title' | 'negative'
  text: string
  long: boolean
  secondary: string[]
  candidates: RankingCandidate[]
  /** How many of the task's words no file has. */
  unknownWords: number
  /** Undefined where it is settled that the task is on topic. */
  topic: Record<TopicSignal, number> | undefined
  namesASymbol: boolean
  /** For each file that the fix changed, its chunks. */
  chunks: { signals: Chunk['signals']; right: boolean }[][]
}

export async function observe(
  corpus: Corpus,
  labelled: LabelledTask,
  negatives: readonly string[],
  weights: Weights,
): Promise<Observation[]> {
  const ask = (task: LabelledTask, kind: Observation['kind'], text: string): Promise<Observation> =>
    observeOne(corpus, task, kind, text, weights)
  const observations = [await ask(labelled, 'task', labelled.query)]
  const { fromCommit, written, category, query } = labelled
  if (query.trim().includes('\n') && !fromCommit && !written && !category)
    observations.push(await ask({ ...labelled, set: `${labelled.set} titles` }, 'title', query.trim().split('\n')[0]!))
  const unlabelled = { ...labelled, set: 'negatives', category: undefined, files: [], secondary: [] }
  for (const phrase of negatives) observations.push({ ...(await ask(unlabelled, 'negative', phrase)), candidates: [] })
  return observations
}

async function observeOne(
  corpus: Corpus,
  { id, repo, set, files, secondary = [], lines, fromCommit, written, category }: LabelledTask,
  kind: Observation['kind'],
  asked: string,
  weights: Weights,
): Promise<Observation> {
  const { task } = await repaired(corpus, parseTask(asked))
  const evidence = gatherEvidence(corpus, task, undefined, weights)
  const chunks = files
    .filter((path) => lines?.[path] && corpus.index.fileOf(path) !== undefined)
    .map((path) =>
      evidence.readings.chunksOf(path).chunks.map(({ range, signals }) => ({
        signals,
        right: lines![path]!.some(([from, to]) => from <= range.end && to >= range.start),
      })),
    )
  return {
    ...{ id, repo, set, files, secondary, fromCommit, written, category, kind, chunks },
    text: task.text,
    long: task.long,
    candidates: evidence.candidates,
    unknownWords: unknownWordsOf(corpus, task).length,
    topic: isPlainlyOnTopic(corpus, task, evidence) ? undefined : topicSignals(corpus, task, evidence.candidates),
    namesASymbol: namesASymbol(corpus, task, evidence),
  }
}

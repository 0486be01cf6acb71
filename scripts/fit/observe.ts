import { SourceFile } from '../../src/code/files/source-file.js'
import { chunkSignals, type Chunk } from '../../src/features/context/packing/chunk-signals.js'
import { candidatesOf, type RankingCandidate } from '../../src/ranking/candidates.js'
import { gatherFileSignals } from '../../src/ranking/file-signals.js'
import type { Corpus } from '../../src/ranking/scoring/corpus.js'
import { TaskMatcher } from '../../src/ranking/task/line-terms.js'
import { parseTask } from '../../src/ranking/task/task.js'
import { isPointedAt, topicSignals, type TopicSignal } from '../../src/ranking/topic.js'
import { linesOf } from '../../src/util/lines.js'
import type { LabelledTask } from './tasks.js'

/** Every signal of one question in one tree, beside the right answers. */
export interface Observation extends Pick<LabelledTask, 'repo' | 'set' | 'files' | 'fromCommit'> {
  /** A `title` is an issue's first line, asked as a short task. */
  kind: 'task' | 'title' | 'negative'
  text: string
  long: boolean
  secondary: string[]
  candidates: RankingCandidate[]
  /** Undefined where the task points at a file, which settles that it is on topic. */
  topic: Record<TopicSignal, number> | undefined
  /** For each file that the fix changed, its chunks. */
  chunks: { signals: Chunk['signals']; right: boolean }[][]
}

export function observe(corpus: Corpus, labelled: LabelledTask, negatives: readonly string[]): Observation[] {
  const whole = observeOne(corpus, labelled, 'task', labelled.query)
  const title = whole.long && observeOne(corpus, labelled, 'title', labelled.query.trim().split('\n')[0]!)
  const unlabelled = { ...labelled, set: 'negatives', files: [], secondary: [] }
  return [
    whole,
    ...(title && !title.long ? [{ ...title, set: labelled.fromCommit ? 'subjects' : 'titles' }] : []),
    ...negatives.map((phrase) => ({ ...observeOne(corpus, unlabelled, 'negative', phrase), candidates: [] })),
  ]
}

function observeOne(corpus: Corpus, labelled: LabelledTask, kind: Observation['kind'], text: string): Observation {
  const { repo, set, files, secondary = [], lines, fromCommit } = labelled
  const task = parseTask(text)
  const fileSignals = gatherFileSignals(corpus, task)
  const candidates = candidatesOf(corpus, task, fileSignals)
  const matcher = new TaskMatcher(task, fileSignals.rarities)
  const chunks = files
    .filter((path) => lines?.[path] && corpus.index.fileOf(path) !== undefined)
    .map((path) => {
      const file = new SourceFile(path, linesOf(corpus.textOf(path)))
      return chunkSignals(file, matcher, matcher.scan(file.lines)).map(({ range, signals }) => ({
        signals,
        right: lines![path]!.some(([from, to]) => from <= range.end && to >= range.start),
      }))
    })
  const topic = candidates.some(isPointedAt) ? undefined : topicSignals(corpus, task)
  return { repo, set, files, fromCommit, secondary, kind, text, long: task.long, candidates, topic, chunks }
}

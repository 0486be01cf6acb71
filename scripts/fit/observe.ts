import { chunkSignals, type Chunk } from '../../src/packing/chunk-signals.js'
import { TaskMatcher } from '../../src/packing/line-terms.js'
import { SourceFile } from '../../src/packing/source-file.js'
import { linesOf } from '../../src/repo/never-shown/present.js'
import { candidatesOf, type Candidate } from '../../src/retrieval/candidates.js'
import type { Corpus } from '../../src/retrieval/corpus.js'
import { surveyFiles } from '../../src/retrieval/survey.js'
import { parseTask } from '../../src/retrieval/task/task.js'
import { isPointedAt, topicSignals, type TopicSignal } from '../../src/retrieval/topic.js'
import type { LabelledTask } from './tasks.js'

/** Every signal of one question in one tree, beside the right answers. */
export interface Observation extends Pick<LabelledTask, 'repo' | 'set' | 'files' | 'fromCommit'> {
  /** A `title` is an issue's first line, asked as a short task. */
  kind: 'task' | 'title' | 'negative'
  text: string
  long: boolean
  secondary: string[]
  candidates: Candidate[]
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
  const survey = surveyFiles(corpus, task)
  const candidates = candidatesOf(corpus, task, survey)
  const matcher = new TaskMatcher(task, survey.rarities)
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

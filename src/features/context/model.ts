import { rankFiles, type RankedFile } from '../../ranking/rank.js'
import type { Corpus } from '../../ranking/scoring/corpus.js'
import { parseTask } from '../../ranking/task/task.js'
import { excerptsForTask } from './packing/task-excerpts.js'

/** What a task wants something to be like. */
export interface Model {
  path: string
  /** Its name, where it is not all of the file. */
  symbol: string | undefined
  /** Lines of other source and config files that have its words: where such things are registered. */
  uses: { path: string; line: number }[]
}

/** How many of the likeliest files may be the model. */
const MOST_RIVALS = 2
const LEAST_IN_PATH = 0.6

/** Words that more files have are no name. */
const MOST_USERS = 12
const MOST_USES = 4

export function modelOf(corpus: Corpus, words: string): Model | undefined {
  const task = parseTask(words)
  const { files, onTopic, readings } = rankFiles(corpus, task)
  const isNamed = ({ signals }: RankedFile): boolean => signals.mentioned > 0 || signals.titleInPath >= LEAST_IN_PATH
  // In "a check for inputs like emails", a variable of that name is no model.
  const defines = ({ path, signals }: RankedFile): boolean =>
    signals.definesIdentifier > 0 &&
    (!/^[a-z]+$/.test(words) ||
      readings
        .open(path)
        .named(words)
        .some(({ kind }) => kind !== 'value'))
  const file = files.slice(0, MOST_RIVALS).find((one) => isNamed(one) || defines(one))
  if (!onTopic || !file) return undefined
  const users = ['source', 'config'].flatMap((kind) =>
    files.filter((other) => other !== file && other.kind === kind && other.signals.cover > 0.99),
  )
  const uses = (users.length > MOST_USERS ? [] : users.slice(0, MOST_USES)).flatMap(({ path }) =>
    excerptsForTask(readings.chunksOf(path))
      .slice(0, 1)
      .map(({ anchor }) => ({ path, line: anchor })),
  )
  return { path: file.path, symbol: isNamed(file) ? undefined : task.identifier!.at(-1), uses }
}

import { roleOf } from '../../src/code/files/roles.js'
import { cuesOf, type KindWeights } from '../../src/ranking/kinds/by-words.js'
import { kindOf, KINDS, PRECEDENCE } from '../../src/ranking/scoring/kind.js'
import { softmax } from '../../src/ranking/scoring/formulas.js'
import { parseTask } from '../../src/ranking/task/task.js'
import { groupedBy, sumOf } from '../../src/util/collections.js'
import { pastCommits } from './commit-log.js'
import type { LabelledTask } from './tasks.js'

/** A title, and the number of the kind of file that its change was about. */
export interface Wording {
  repo: string
  cues: string[]
  kind: number
}

const COMMITS = 2500
const MOST_PATHS = 10

/** A cue of fewer repositories is their jargon. */
const FEWEST_REPOSITORIES = 10
const MOST_CUES = 500
const LEAST_WEIGHT = 0.3

const PASSES = 4
const RATE = 0.25

/** Nearly all wordings are of commits, and a report or a question is worded otherwise. */
const TASK_REPEATS = 3

/** The wordings of the tasks, and of the commits of their repositories. */
export function wordingsOf(tasks: readonly LabelledTask[], repos: string): Wording[] {
  const wording = (repo: string, title: string, paths: string[]): Wording[] => {
    const kinds = paths.map((path) => kindOf(path, roleOf(path)))
    const kind = PRECEDENCE.find((one) => kinds.includes(one))
    return kind && paths.length <= MOST_PATHS ? [{ repo, cues: cuesOf(title), kind: KINDS.indexOf(kind) }] : []
  }
  const ofCommits = [...groupedBy(tasks, ({ repo }) => repo)].flatMap(([repo, [task]]) =>
    pastCommits(task!.clone, repos, COMMITS).flatMap(({ message, changes }) =>
      wording(
        repo,
        message.split('\n')[0]!,
        changes.map(({ path }) => path),
      ),
    ),
  )
  const ofTasks = tasks
    .filter(({ fromCommit, written }) => !fromCommit && !written)
    .flatMap(({ repo, query, files }) => wording(repo, parseTask(query).title, files))
  return [...ofCommits, ...Array.from({ length: TASK_REPEATS }, () => ofTasks).flat()]
}

/** A logistic regression, fitted once on all common cues and again on those that told most. */
export function fitKindWords(wordings: readonly Wording[]): KindWeights {
  const users = new Map<string, Set<string>>()
  for (const { repo, cues } of wordings)
    for (const cue of cues) users.set(cue, (users.get(cue) ?? new Set<string>()).add(repo))
  const common = [...users].filter(([, repos]) => repos.size >= FEWEST_REPOSITORIES).map(([cue]) => cue)
  const first = regress(wordings, common)
  const worth = (cue: string): number => users.get(cue)!.size * sumOf(first.get(cue)!, (weight) => weight ** 2)
  const telling = common.sort((a, b) => worth(b) - worth(a)).slice(0, MOST_CUES)
  return Object.fromEntries(
    [...regress(wordings, telling.sort())].flatMap(([cue, weights]) => {
      const kept = weights
        .map((weight) => Number((weight - weights[0]!).toFixed(1)))
        .map((weight) => (Math.abs(weight) >= LEAST_WEIGHT ? weight : 0))
      return kept.some(Boolean) ? [[cue, kept]] : []
    }),
  )
}

/** By AdaGrad. A stride that shares no factor with their number visits the wordings in a mixed, fixed order. */
function regress(wordings: readonly Wording[], cues: readonly string[]): Map<string, number[]> {
  const rows = new Map(cues.map((cue) => [cue, { weights: KINDS.map(() => 0), squares: KINDS.map(() => 4) }]))
  const examples = wordings.map(({ cues: own, kind }) => ({ kind, own: own.flatMap((cue) => rows.get(cue) ?? []) }))
  const stride = 1_000_003
  for (let step = 0; step < PASSES * examples.length; step++) {
    const { kind, own } = examples[(step * stride) % examples.length]!
    const chances = softmax(KINDS.map((_, at) => sumOf(own, ({ weights }) => weights[at]!)))
    chances.forEach((chance, at) => {
      const error = chance - Number(at === kind)
      for (const { weights, squares } of own) weights[at]! -= (RATE * error) / Math.sqrt((squares[at]! += error ** 2))
    })
  }
  return new Map([...rows].map(([cue, { weights }]) => [cue, weights]))
}

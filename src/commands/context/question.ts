import type { Question } from '../../context/data.js'
import { RepoContextError } from '../../receipt/errors.js'
import { taskTextOf } from '../task-text.js'
import type { ContextInput } from './command.js'

export const MOST_FILES = 30

/** Above this budget the default limits grow with it. */
const LARGE_BUDGET = 4000

export function questionOf(input: ContextInput): Question {
  const { base, commit, strategy, level, budget } = input
  const task = taskTextOf(input.task)
  const focus = [input.focus ?? []].flat()
  const stage = input.stage ?? ((base ?? commit) ? 'review' : undefined)
  if (task === '' && focus.length === 0 && stage === undefined) {
    throw new RepoContextError('usage', 'The task is missing.', 'Say what to look for, or use --focus or --stage.')
  }
  if (base && commit)
    throw new RepoContextError('usage', '--base and --commit cannot be used together.', 'Pass one of them.')
  if ((base ?? commit) && stage !== 'review') {
    throw new RepoContextError(
      'usage',
      `${base ? '--base' : '--commit'} goes with --stage review only.`,
      `Drop it, or drop --stage ${stage ?? ''}.`,
    )
  }
  const limit = input.limit ?? Math.min(grown(level === 0 ? 10 : 8, Math.sqrt(budget / LARGE_BUDGET)), MOST_FILES)
  return { task, stage: stage ?? 'implement', strategy, focus, base, commit, limit, showsSource: level > 0 }
}

export function windowLimitOf({ level, symbolLimit, budget }: ContextInput): number {
  return level === 0 ? 0 : (symbolLimit ?? Math.min(grown(12, budget / LARGE_BUDGET), 1000))
}

function grown(limit: number, factor: number): number {
  return Math.ceil(limit * Math.max(factor, 1))
}

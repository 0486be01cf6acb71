import { usualLimits, type Approach, type Question } from '../../features/context/data.js'
import { RepoContextError } from '../../output/errors.js'
import { taskTextOf } from '../../ranking/task/text.js'
import type { ContextInput } from './command.js'

export function questionOf(input: ContextInput, approach: Approach): Question {
  const { base, commit, level, budget } = input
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
  const showsSource = level > 0
  const usual = usualLimits(budget, showsSource)
  return {
    task,
    stage: stage ?? 'implement',
    ...approach,
    focus,
    base,
    commit,
    limit: input.limit ?? usual.limit,
    windowLimit: showsSource ? (input.symbolLimit ?? usual.windowLimit) : 0,
    showsSource,
  }
}

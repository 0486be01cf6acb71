import { RepoContextError } from '../../output/errors.js'
import { head } from '../../util/text.js'

const LONGEST_TASK = 100_000

export function taskTextOf(written: string): string {
  return head(written, LONGEST_TASK).toWellFormed().trim()
}

/** The text of a task that must not be empty. `name` is that of the argument, for the error. */
export function requiredTask(written: string, name: string): string {
  const text = taskTextOf(written)
  if (text !== '') return text
  throw new RepoContextError('usage', `${name} is blank.`, 'Say what to look for.')
}

export function taskWarnings(written: string): string[] {
  return written.length > LONGEST_TASK ? [`Only the first ${LONGEST_TASK} characters of the task were read.`] : []
}

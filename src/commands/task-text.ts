import { head } from '../receipt/clip.js'

const LONGEST_TASK = 100_000

export function taskTextOf(written: string): string {
  return head(written, LONGEST_TASK).toWellFormed().trim()
}

export function taskWarnings(written: string): string[] {
  return written.length > LONGEST_TASK ? [`Only the first ${LONGEST_TASK} characters of the task were read.`] : []
}

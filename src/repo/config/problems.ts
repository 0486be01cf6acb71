import type { FileLocation, Problem } from '../../output/problems.js'
import { maskText } from '../redaction/mask.js'

/** A problem may quote the file that it is about, so its text is masked. */
const reporter =
  (severity: Problem['severity']) =>
  (code: Problem['code'], { file, line }: FileLocation, message: string, fix: string): Problem => ({
    severity,
    code,
    message: maskText(message).toWellFormed(),
    file,
    line,
    fix: maskText(fix).toWellFormed(),
  })

export const errorAt = reporter('error')
export const warningAt = reporter('warning')

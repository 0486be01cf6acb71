import { appendFileSync } from 'node:fs'
import type { Reported } from '../../../shared/report.js'

/** The variables that hold the path of the log, and what was added to `NODE_OPTIONS`. */
export const LOG_VARIABLE = 'REPO_CONTEXT_NODE_LOG'
export const PRELOAD_VARIABLE = 'REPO_CONTEXT_NODE_PRELOAD'
/** It holds the path of the runner that Jest would have used. */
export const JEST_RUNNER_VARIABLE = 'REPO_CONTEXT_JEST_RUNNER'

export type Log = (...entry: ['started'] | [outcome: Reported, file: string | undefined]) => void

/** The path is taken now, since a test may change the environment. */
export function openLog(): Log {
  const file = process.env[LOG_VARIABLE]
  const append = appendFileSync
  return (...entry) => {
    if (file) append(file, `${JSON.stringify(entry)}\n`)
  }
}

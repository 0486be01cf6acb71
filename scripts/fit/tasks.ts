import { readFileSync } from 'node:fs'
import { basename } from 'node:path'

/** One line of a task file. `docs/benchmarks.md` describes the format. */
export interface LabelledTask {
  id: string
  repo: string
  /** `owner/name` of the repository to search. */
  clone: string
  commit: string
  query: string
  /** The folder to search. */
  root?: string | null
  files: string[]
  secondary?: string[]
  /** By file, the ranges that the fix changed. */
  lines?: Partial<Record<string, [number, number][]>>
  /** The test files that were there and that the fix changed. */
  tests?: string[]
  /** The query is the message of the fix. */
  fromCommit?: boolean
  /** A model wrote the query, having seen the fix. */
  written?: boolean
  category?: string
  /** The name of the task file. */
  set: string
}

export function readTasks(files: readonly string[]): LabelledTask[] {
  return files.flatMap((file) =>
    readFileSync(file, 'utf8')
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line) as LabelledTask)
      // One repository has several names, and only that of its clone is the same in every file.
      .map((task) => ({ ...task, repo: task.clone, set: basename(file, '.jsonl') })),
  )
}

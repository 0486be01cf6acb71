export interface ReplayedCommit {
  commit: string
  subject: string
  selected: number
  total: number
  /** It edits code of the product. */
  changesSource: boolean
}

export interface SelectionBenchData {
  /** What the figures come to, in a sentence. */
  verdict: string
  commits: number
  /** Of the tests that a commit selects. The second is over the commits to source, and null without any. */
  medianShare: number
  medianShareForSource: number | null
  meanShare: number
  /** How many commits selected no test, and how many nine tenths or more. */
  none: number
  nearlyAll: number
  /** The files that widened the most commits to nearly all tests. */
  widenedMost: { path: string; commits: number; reason: string }[]
  /** An entry for `tests.rules`, and how many commits it would narrow. It is right only if no other test depends on the paths. */
  rule?: { paths: string[]; tests: string[]; commits: number }
  /** The commit of the recording, where one was used. */
  recordedAt?: string
  /** The newest first. */
  replayed: ReplayedCommit[]
  omitted: number
}

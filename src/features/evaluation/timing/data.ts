export const TIMERS = ['hyperfine', 'built-in'] as const

/** The times of a scenario in milliseconds. Half of the runs lie between the two quartiles. */
export interface Times {
  median: number
  lowerQuartile: number
  upperQuartile: number
  min: number
  max: number
}

export interface ScenarioResult {
  id: string
  args: string[]
  milliseconds: Times
  /** The median as a multiple of Node's own start. */
  timesNode: number
  /** The tokens of the scenario's output, as bytes / 4. */
  tokens: number
  /** Absent where the baseline has no scenario with this id and these arguments. */
  baseline?: {
    median: number
    /** The change of the median, as a share: 0.1 is a tenth slower. */
    change: number
    verdict: 'slower' | 'faster' | 'same'
  }
}

export interface BenchData {
  timer: (typeof TIMERS)[number]
  runs: number
  /** `node -e 0`, in the same run. */
  nodeStart: Times
  scenarios: ScenarioResult[]
  /** The baseline that was compared with; null where there was none. */
  baseline: { path: string; recordedAt: string } | null
  /** With `--save-baseline`: the file that was written. */
  saved?: string
}

/** While a run is recorded, this variable names the folder for its traces, and the other the root. */
export const TRACES_VARIABLE = 'REPO_CONTEXT_TRACES'
export const ROOT_VARIABLE = 'REPO_CONTEXT_TRACED_ROOT'

/** Programs of the system, which run none of a project's code. The recorder for Python has the same list. */
export const SYSTEM_TOOL =
  /^(?:\S{0,200}[\\/])?(?:git|uname|ldconfig|file|gcc|ld|stty|tput|sysctl|xgettext|msg\w{1,8})(?:\.exe)?(?: [^;&|]*)?$/

/** `starts` has no file: a process was started whose code is not traced. */
export type TracedUse = 'calls' | 'loads' | 'opens' | 'starts'

/**
 * One line of JSON in a file of the traces' folder. A process writes `began` before each test file, with null for a
 * runner as a whole, and one `ProcessTrace` at its end. Paths are absolute.
 */
export type TraceLine = { began: string | null } | ProcessTrace

export interface ProcessTrace {
  tests: [file: string, ms: number][]
  /** `tests` are hexadecimal bits: the lowest for set-up and import, the next for the first of the tests above. */
  uses: [use: TracedUse, file: string, place: string, tests: string][]
  /** The run was stopped before all of its tests had run. */
  isCut?: boolean
}

/** The bits of a trace's only test. */
export const ONLY_TEST = '2'

import * as z from 'zod/mini'
import { digestOf } from '../../../util/digest.js'
import { isTable } from '../../../util/loose-values.js'

export const RECORDING_FORMAT = 'repo-context/recording'

/** Why a test's record is not relied on. */
export const DOUBTS = ['failed', 'skipped', 'unfinished', 'starts', 'built'] as const

export type Doubt = (typeof DOUBTS)[number]

/** Each value is a position in `sets`. A place in `calls` is a line, or `()` and a function's name. */
interface RecordedFile {
  loads?: number
  opens?: number
  calls?: Record<string, number>
}

export const recordingSchema = z.object({
  format: z.literal(RECORDING_FORMAT),
  version: z.literal(1),
  commit: z.string().check(z.regex(/^[0-9a-f]{40,64}$/)),
  /** The way from the top of the work tree to the root. */
  root: z.string(),
  /** The files that differed from the commit. */
  dirty: z.array(z.string()),
  /** A digest of the run's arguments, where those leave out cases of a file. */
  filter: z.optional(z.string()),
  /** `ms` is absent for a test that was not traced. */
  tests: z.array(
    z.object({ path: z.string(), ms: z.optional(z.number().check(z.minimum(0))), doubt: z.optional(z.enum(DOUBTS)) }),
  ),
  /** The tests that the project's own script chose not to run. */
  leftOut: z.array(z.string()),
  /** Sets of tests, as hexadecimal bits. The lowest bit stands for set-up and import, the next for the first test. */
  sets: z.array(z.string().check(z.regex(/^[0-9a-f]+$/))),
  /** By path. Its entries are checked when it is opened, since a schema is slow for so many. */
  files: z.custom<Record<string, RecordedFile>>(isTable),
})

export type Recording = z.output<typeof recordingSchema>

/** In a set of tests: it ran outside any of them, and so for all. */
export const SHARED = 1n

/** The positions of the tests in a set. */
export function testsIn(bits: bigint): number[] {
  const digits = (bits >> 1n).toString(2)
  return [...digits.matchAll(/1/g)].map(({ index }) => digits.length - 1 - index)
}

const FILTER =
  /^(?:-[kmt]|--?(?:run|skip|short|deselect|lf|last-failed|sw|stepwise|tag|exclude-tag|tags-?filter|test-?name-?pattern|bail|failfast))(?![\w-])/i
const NAMES_CASES = /^-k\w|::|:\d{1,6}$|\w\.[A-Z]\w{0,200}(?:\.\w{1,200})?$/

/** Where arguments choose among the cases of a file, a recording holds only for a run with the same. */
export function filterOf(args: readonly string[]): string | undefined {
  return args.some((word) => FILTER.test(word) || NAMES_CASES.test(word)) ? digestOf(args.join('\0')) : undefined
}

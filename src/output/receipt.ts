import type { ErrorCode } from './errors.js'
import type { Problem } from './problems.js'

export const CONFIDENCES = ['verified', 'high', 'medium', 'low', 'none'] as const
export const EVIDENCE = [
  'index',
  'ripgrep',
  'map',
  'markers',
  'imports',
  'history',
  'notes',
  'symbols',
  'recording',
] as const
export const BASELINE_IDS = ['configured-search-roots-v1', 'targeted-rg-v1'] as const

export type BaselineId = (typeof BASELINE_IDS)[number]
export type Confidence = (typeof CONFIDENCES)[number]
export type Evidence = (typeof EVIDENCE)[number]

/** What a command found, before it is put in an envelope. */
export interface Outcome<Data> {
  /** `empty` means that it looked and found nothing. */
  status: 'ok' | 'empty'
  data: Data
  /** What was skipped or guessed, and why. */
  warnings?: string[]
}

export interface Discovery<Data> extends Outcome<Data> {
  /** The tree that was read. `revision` is null without git and before the first commit. */
  source: { revision: string | null; dirty: boolean }
  confidence: Confidence
  evidence: Evidence[]
  /** Whether anything was cut; `data.omitted` says how much. */
  truncated: boolean
  /** Up to three commands worth running next. */
  next: string[]
  /** The savings, with `--measure-savings`. */
  savings?: Savings
}

export interface Savings {
  /** The baselines are models of other ways to find the code. Nobody was watched. */
  basis: 'modelled'
  /** The tokens of the output without these figures. */
  answerTokens: number
  baselines: Saving[]
}

export interface Saving {
  id: BaselineId
  /** How many files it reads in full. */
  files: number
  tokens: number
  /** Negative where our answer is the longer. The share is null where either side found nothing. */
  savedTokens: number
  savedShare: number | null
}

export interface Failure {
  /** `invalid` means that the repository's own config, map or notes are wrong. */
  status: 'invalid' | 'error'
  /** With `invalid`: everything that is wrong. */
  data: { problems?: Problem[] }
  error: { code: ErrorCode; message: string; hint: string }
  warnings?: string[]
}

export interface Envelope {
  schemaVersion: 1
  command: string
  /** UTF-8 bytes of the whole output, divided by four and rounded up. */
  estimatedTokens: number
}

/** What every command returns. Check `status`, or for `error`, before using `data`. */
export type Receipt<Result extends Outcome<unknown>> = Envelope & (Result | Failure)

export function failureOf(
  { code, message, hint }: Failure['error'],
  problems: Problem[] | undefined,
  data: object,
): Failure {
  const error = { code, message: message.toWellFormed(), hint: hint.toWellFormed() }
  return problems ? { status: 'invalid', data: { problems }, error } : { status: 'error', data, error }
}

export function exitCodeOf(status: Outcome<unknown>['status'] | Failure['status']): number {
  return { ok: 0, empty: 0, error: 1, invalid: 2 }[status]
}

export function estimateTokens(output: string): number {
  return Math.ceil(Buffer.byteLength(output) / 4)
}

/** Puts a result in its envelope. */
export function seal<Result extends Outcome<unknown> | Failure>(command: string, result: Result): Envelope & Result {
  // The opening keys only set the order in which a reader meets the fields.
  const opening: object = { schemaVersion: 1, status: result.status, command }
  const receipt = { ...opening, ...result, estimatedTokens: 0 } as Envelope & Result
  if (receipt.warnings?.length === 0) delete receipt.warnings
  receipt.estimatedTokens = countedItself(receipt)
  return receipt
}

/** The tokens of a JSON line once this count stands in it, in the place of a 0. */
export function countedItself(withZero: object): number {
  const otherBytes = Buffer.byteLength(jsonLine(withZero)) - 1
  let tokens = 0
  for (let last = -1; tokens !== last;) {
    last = tokens
    tokens = Math.ceil((otherBytes + String(last).length) / 4)
  }
  return tokens
}

/** JSON may be printed to a terminal too, so the controls and direction overrides that it allows raw are escaped. */
export function jsonLine(value: object): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`
  return `${JSON.stringify(value).replace(/[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, escaped)}\n`
}

import * as z from 'zod/mini'
import { ERROR_CODES } from './errors.js'
import { PROBLEM_CODES } from './problems.js'
import { BASELINE_IDS, CONFIDENCES, EVIDENCE, type Discovery, type Failure, type Outcome } from './receipt.js'

export const count = z.int().check(z.nonnegative())
export const lineNumber = z.int().check(z.positive())
export const strings = z.array(z.string())
export const optionalString = z.optional(z.string())

export const problems = z.array(
  z.object({
    severity: z.enum(['error', 'warning']),
    code: z.enum(PROBLEM_CODES),
    message: z.string(),
    file: z.string(),
    line: lineNumber,
    fix: z.string(),
  }),
)

export const error = z.object({ code: z.enum(ERROR_CODES), message: z.string(), hint: z.string() })
export const warnings = z.optional(strings)
const status = z.enum(['ok', 'empty'])

const failure = z.object({
  status: z.enum(['invalid', 'error']),
  data: z.object({ problems: z.optional(problems) }),
  error,
  warnings,
}) satisfies z.ZodMiniType<Failure>

export function outcomeSchema<Data>(data: z.ZodMiniType<Data>): z.ZodMiniType<Outcome<Data>> {
  return z.object({ status, data, warnings })
}

export function discoverySchema<Data>(data: z.ZodMiniType<Data>): z.ZodMiniType<Discovery<Data>> {
  const saving = z.object({
    id: z.enum(BASELINE_IDS),
    files: count,
    tokens: count,
    savedTokens: z.int(),
    savedShare: z.nullable(z.number()),
  })
  return z.object({
    status,
    data,
    source: z.object({ revision: z.nullable(z.string()), dirty: z.boolean() }),
    confidence: z.enum(CONFIDENCES),
    evidence: z.array(z.enum(EVIDENCE)),
    truncated: z.boolean(),
    next: strings.check(z.maxLength(3)),
    savings: z.optional(z.object({ basis: z.literal('modelled'), answerTokens: count, baselines: z.array(saving) })),
    warnings,
  })
}

const envelope = { schemaVersion: z.literal(1), command: z.string(), estimatedTokens: count }

/** The failure of any command, and of arguments that name none. */
export const failureReceiptSchema = z.object({ ...envelope, ...failure.shape })

/** Every receipt that a command can print: its outcome or a failure, in the envelope. */
export function receiptSchema(
  command: string,
  outcome: z.ZodMiniType<Outcome<unknown>>,
  dataOnFailure?: z.ZodMiniObject,
): z.ZodMiniType {
  const data = z.object({ ...failure.shape.data.shape, ...dataOnFailure?.shape })
  return z.union(
    [outcome as unknown as z.ZodMiniObject, z.extend(failure, { data })].map(({ shape }) =>
      z.object({ ...envelope, command: z.literal(command), ...shape }),
    ),
  )
}

import type * as z from 'zod/mini'
import { failedAnswer } from '../../commands/failure.js'
import type { ErrorCode } from '../../output/errors.js'
import { jsonLine, type Failure } from '../../output/receipt.js'
import type { failureResponse } from './shapes.js'

/** Any other code is not the caller's fault. */
const STATUSES: Partial<Record<ErrorCode, number>> = {
  usage: 400,
  budget_too_small: 400,
  refused: 403,
  untrusted: 403,
  not_found: 404,
  too_large: 413,
  invalid_config: 422,
  invalid_map: 422,
  invalid_notes: 422,
}

export function responseOfFailure({ error, data }: Failure, status = STATUSES[error.code] ?? 500): Response {
  const body: z.output<typeof failureResponse> = { success: false, error, ...data }
  return jsonResponse(body, status)
}

export function responseOfError(error: unknown, status?: number): Response {
  return responseOfFailure(failedAnswer('serve', error, undefined).receipt, status)
}

export function jsonResponse(body: object, status = 200): Response {
  const headers = {
    'Content-Type': 'application/json; charset=utf-8',
    'Cache-Control': 'no-store',
    'X-Content-Type-Options': 'nosniff',
  }
  return new Response(jsonLine(body), { status, headers })
}

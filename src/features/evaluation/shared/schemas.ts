import * as z from 'zod/mini'
import { count } from '../../../output/schema.js'

const share = z.number().check(z.minimum(0), z.maximum(1))

export const rate = z.nullable(z.object({ rate: share, low: share, high: share, cases: count }))

export const comparison = { wins: count, losses: count, ties: count, p: share }

export const answerRates = { hitRate: rate, firstFileHitRate: rate, caseSuccess: rate, abstention: rate, safety: rate }

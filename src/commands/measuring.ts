import type { Repository } from '../config/repository.js'
import { meterFor } from '../evidence/savings/meter.js'
import { usageRecorder } from '../evidence/savings/usage.js'
import type { Progress } from '../indexing/refresh.js'
import type { Outcome, Savings } from '../receipt/receipt.js'
import type { Command } from './command.js'

export type SavingsOf = (result: Outcome<unknown>, answerTokens: number) => Savings

export interface Measuring {
  /** With `--measure-savings`. */
  shown?: SavingsOf
  /** With `--record-usage`, where the file can be written. */
  record?: (result: Outcome<unknown>, answerTokens: number) => void
}

export async function measuringOf(
  { name, rival }: Command,
  input: Record<string, unknown>,
  repository: Repository,
  onProgress: Progress | undefined,
): Promise<Measuring> {
  const meter = await meterFor(repository, rival?.searchOf(input), onProgress)
  const savingsOf: SavingsOf = (result, tokens) => meter(rival?.isAnswer(result) ?? result.status === 'ok', tokens)
  const append = input.recordUsage ? usageRecorder(repository) : undefined
  return {
    shown: input.measureSavings ? savingsOf : undefined,
    record: append && ((result, tokens) => append(name, result.status, savingsOf(result, tokens))),
  }
}

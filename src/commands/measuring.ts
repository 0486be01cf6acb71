import { meterFor } from '../features/evaluation/savings/meter.js'
import { usageRecorder } from '../features/evaluation/savings/usage.js'
import type { Outcome, Savings } from '../output/receipt.js'
import type { Call, Command } from './shared/command.js'

export type SavingsOf = (result: Outcome<unknown>, answerTokens: number) => Savings

export interface Measuring {
  /** Gives the savings to show, with `--measure-savings`. */
  shown?: SavingsOf
  /** Appends to the usage file, with `--record-usage` and where that file can be written. */
  record?: (result: Outcome<unknown>, answerTokens: number) => void
}

export async function measuringOf(
  { name, rival }: Command,
  input: Record<string, unknown>,
  { session, repository, onProgress }: Pick<Call<unknown>, 'session' | 'repository' | 'onProgress'>,
): Promise<Measuring> {
  const meter = await meterFor(repository, rival?.searchOf(input), { session, onProgress })
  const savingsOf: SavingsOf = (result, tokens) => meter(rival?.isAnswer(result) ?? result.status === 'ok', tokens)
  const append = input.recordUsage ? usageRecorder(repository) : undefined
  return {
    shown: input.measureSavings ? savingsOf : undefined,
    record: append && ((result, tokens) => append(name, result.status, savingsOf(result, tokens))),
  }
}

import type { Saving } from '../../output/receipt.js'
import { counted, type Style } from './style.js'

export function savingsLines(
  { answerTokens, baselines }: { answerTokens: number; baselines: Pick<Saving, 'id' | 'tokens' | 'savedShare'>[] },
  { colors }: Style,
): string[] {
  return baselines.map(({ id, tokens, savedShare }) => {
    const against = `${counted(answerTokens, 'token')} against ${counted(tokens, 'token')} for ${id}`
    return `${colors.dim('savings (modelled):')} ${against}: ${savedText(savedShare)}`
  })
}

/** A saved share as a percentage, which is never rounded up to 100. */
export function savedText(share: number | null): string {
  if (share === null) return 'nothing to compare'
  return share < 0 ? `${Math.round(-100 * share)}% more` : `${Math.min(Math.floor(1000 * share) / 10, 99.9)}% fewer`
}

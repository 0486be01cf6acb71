import type { FileSignal } from './candidates.js'
import type { Signals } from './scoring/formulas.js'

/** How one repository departs from the fitted ranking. */
export interface Policy {
  /** Factors on the weights of commit history, of names in paths, and of what kind of file it is. */
  history: number
  paths: number
  roles: number
  /** How much more evidence it takes to say that the repository has something on a subject. */
  gate: number
}

export const DEFAULT_POLICY: Policy = { history: 1, paths: 1, roles: 1, gate: 0 }

const SCALED: Record<Exclude<keyof Policy, 'gate'>, FileSignal[]> = {
  history: ['historyBest', 'historyWords', 'historyTitle', 'cochange', 'recentChurn', 'churn'],
  paths: ['titleInPath', 'nameInTitle', 'wholeName', 'folderAll'],
  roles: ['notSource', 'test', 'noDefinitions'],
}

export function weightsUnder(policy: Policy, fitted: Signals<FileSignal>): Signals<FileSignal> {
  const weights = { ...fitted }
  for (const [factor, signals] of Object.entries(SCALED) as [keyof Policy, FileSignal[]][])
    for (const signal of signals) if (weights[signal]) weights[signal] *= policy[factor]
  return weights
}

import type { FileSignal } from './candidates.js'
import { KIND_EVIDENCE, KIND_TRAITS } from './kinds/kind-signals.js'
import type { FileWeights } from './weights.js'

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
  history: [
    ...(['historyBest', 'historyWords', 'historyTitle', 'historyOwn'] as const),
    ...(['cochange', 'changesWith', 'changesWithBack'] as const),
    ...(['churn', 'recentChurn', 'fixChurn', 'lastChange'] as const),
  ],
  paths: ['titleInPath', 'nameInTitle', 'wholeName', 'folderAll'],
  roles: [...KIND_EVIDENCE, ...KIND_TRAITS, 'noDefinitions'],
}

export function weightsUnder(policy: Policy, fitted: FileWeights): FileWeights {
  const weights = { source: { ...fitted.source }, other: { ...fitted.other } }
  for (const table of Object.values(weights))
    for (const [factor, signals] of Object.entries(SCALED) as [keyof Policy, FileSignal[]][])
      for (const signal of signals) if (table[signal]) table[signal] *= policy[factor]
  return weights
}

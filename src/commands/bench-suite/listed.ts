import type { SuiteData } from '../../features/evaluation/suite/data.js'
import { Lists } from '../../output/lists.js'
import type { Outcome } from '../../output/receipt.js'
import { withinUsualSize } from '../shared/fitting.js'

const USUAL_LIMIT = 10

export function listedUpTo<Data extends SuiteData>(
  limit: number | undefined,
  whole: Outcome<Data>,
  render: (result: Outcome<Data>) => string,
): Outcome<Data> {
  const atLimit = (most: number): Outcome<Data> => {
    const lists = new Lists(most)
    const [targets, misses] = [lists.bounded(whole.data.targets), lists.bounded(whole.data.misses)]
    const warnings = lists.bounded(whole.warnings ?? [], Math.max(most, USUAL_LIMIT))
    return { ...whole, data: { ...whole.data, targets, misses, omitted: lists.omitted }, warnings }
  }
  return withinUsualSize(atLimit, render, { given: limit, usual: USUAL_LIMIT })
}

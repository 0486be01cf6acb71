import type { Question } from './data.js'

export const USUAL_BUDGET = 2000
export const MOST_FILES = 30

/** Above this budget the default limits grow with it. */
const LARGE_BUDGET = 4000

export function usualLimits(budget: number, showsSource: boolean): Pick<Question, 'limit' | 'windowLimit'> {
  return {
    limit: Math.min(grown(showsSource ? 8 : 10, Math.sqrt(budget / LARGE_BUDGET)), MOST_FILES),
    windowLimit: Math.min(grown(12, budget / LARGE_BUDGET), 1000),
  }
}

function grown(limit: number, factor: number): number {
  return Math.ceil(limit * Math.max(factor, 1))
}

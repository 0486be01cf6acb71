import { isTable, type Table } from '../../../util/loose-values.js'

/**
 * The targets for a specifier in a table such as `exports` or `paths`: of its exact key, else of the pattern with the
 * longest start. Which conditions hold is up to the runner, so the targets of all count, those for types last.
 */
export function targetsOf(patterns: Table, specifier: string): { target: string; isForTypes: boolean }[] {
  const [best] = Object.hasOwn(patterns, specifier)
    ? [{ pattern: specifier, start: specifier, end: '' }]
    : Object.keys(patterns)
        .flatMap((pattern) => {
          const [start, end] = pattern.split('*') as [string, string?]
          const fits = end !== undefined && specifier.startsWith(start) && specifier.slice(start.length).endsWith(end)
          return fits ? { pattern, start, end } : []
        })
        .sort((a, b) => b.start.length - a.start.length || b.pattern.length - a.pattern.length)
  if (!best) return []
  const middle = specifier.slice(best.start.length, specifier.length - best.end.length)
  const leavesOf = (value: unknown, isForTypes: boolean): ReturnType<typeof targetsOf> => {
    if (typeof value === 'string') return [{ target: value.replaceAll('*', () => middle), isForTypes }]
    if (Array.isArray(value)) return value.flatMap((each) => leavesOf(each, isForTypes))
    return isTable(value)
      ? Object.entries(value).flatMap(([key, each]) => leavesOf(each, isForTypes || key.startsWith('types')))
      : []
  }
  return leavesOf(patterns[best.pattern], false).sort((a, b) => Number(a.isForTypes) - Number(b.isForTypes))
}

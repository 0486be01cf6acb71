import { groupedBy } from '../../../util/collections.js'
import { byText, parentOf, ROOT } from '../../../util/paths.js'
import { meanOf, quantileOf, rounded } from '../shared/statistics.js'
import type { SelectionBenchData } from './data.js'
import type { Replay } from './replay.js'

const NEARLY_ALL = 0.9
const MOST_CAUSES = 5

export function summariseReplays(replays: readonly Replay[]): Omit<SelectionBenchData, 'replayed' | 'omitted'> {
  const shares = replays.map(({ share }) => share)
  const medianOf = (values: readonly number[]): number | null =>
    values.length > 0 ? rounded(quantileOf(values, 0.5)) : null
  const wide = replays.filter(({ share }) => share >= NEARLY_ALL)
  const causes = wide.flatMap(({ widened }) => [...new Map(widened.map((cause) => [cause.path, cause])).values()])
  const figures = {
    commits: replays.length,
    medianShare: medianOf(shares) ?? 0,
    medianShareForSource: medianOf(replays.filter(({ changesSource }) => changesSource).map(({ share }) => share)),
    meanShare: rounded(meanOf(shares)),
    none: replays.filter(({ selected }) => selected === 0).length,
    nearlyAll: wide.length,
  }
  const rule = ruleFor(wide)
  return {
    verdict: verdictOf(
      figures,
      replays.some(({ total }) => total > 0),
    ),
    ...figures,
    widenedMost: [...groupedBy(causes, ({ path }) => path)]
      .map(([path, same]) => ({ path, commits: same.length, reason: same[0]!.reason }))
      .sort((a, b) => b.commits - a.commits || byText(a.path, b.path))
      .slice(0, MOST_CAUSES),
    ...(rule && { rule }),
  }
}

function verdictOf(
  { commits, meanShare, nearlyAll }: Pick<SelectionBenchData, 'commits' | 'meanShare' | 'nearlyAll'>,
  hasTests: boolean,
): string {
  if (commits === 0) return 'There is no commit to replay.'
  if (!hasTests) return 'No test is known here, so there is nothing to select.'
  const worth = meanShare <= 0.5 ? 'pays here' : meanShare <= 0.8 ? 'saves some tests here' : 'saves little here'
  return `Selection ${worth}: it would have run ${Math.round(100 * meanShare)}% of the test files, and nine tenths or more for ${nearlyAll} of ${commits} commits.`
}

/** The place whose files alone widened the most commits: a folder where several of its files did. */
function ruleFor(wide: readonly Replay[]): SelectionBenchData['rule'] {
  const testsOf = new Map(
    wide.flatMap(({ widened }) => widened.flatMap(({ path, rule }) => (rule ? [[path, rule] as const] : []))),
  )
  const byFolder = groupedBy([...testsOf.keys()], (path) => (parentOf(path) === ROOT ? path : `${parentOf(path)}/**`))
  const rules = [...byFolder].map(([pattern, paths]) => ({
    paths: paths.length > 1 ? [pattern] : paths,
    tests: [...new Set(paths.flatMap((path) => testsOf.get(path)!))],
    commits: wide.filter(({ widened }) => widened.length > 0 && widened.every(({ path }) => paths.includes(path)))
      .length,
  }))
  return rules.filter(({ commits }) => commits > 0).sort((a, b) => b.commits - a.commits)[0]
}

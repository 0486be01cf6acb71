import { Reach } from '../../code/graph/reach.js'
import { subjectKeyOf, type Subject, type Use } from '../../code/symbols/reference.js'
import { usesElsewhere, withUsersInFile } from '../../code/symbols/users.js'
import { Link, Tier } from '../../languages/shared/links.js'
import type { ChangeAnalysis } from './analysis.js'
import type { ChangeContext } from './change-context.js'
import type { ChangeSet } from './change-set.js'

/** How many definitions are followed beyond those that were named. */
const MOST_FOLLOWED = 300

/**
 * What `impact` lists. A user of a changed symbol is one step away, whatever passes the name on to it. Where only
 * symbols were named, the way goes by references alone, and `unfollowed` counts where it stopped early.
 */
export async function reachOfImpact(
  context: ChangeContext,
  { files }: ChangeSet,
  analysis: ChangeAnalysis,
  mostDepth = Infinity,
): Promise<{ reach: Reach; unfollowed: number }> {
  const { links } = context
  const origins = analysis.counted.flatMap((path) => links.nodeOf(path) ?? [])
  const users = analysis.subjects.flatMap(({ path, users: own }) =>
    [...own.keys()].map((user): [number, number] => [user, links.nodeOf(path)!]),
  )
  if (files.length === 0 || files.some(({ subjects }) => !subjects))
    return {
      reach: Reach.from(
        links,
        origins,
        Object.values(Tier),
        [...users, ...analysis.origins.steps],
        analysis.origins.closed,
      ),
      unfollowed: 0,
    }

  const graph = await context.symbols()
  const reach = Reach.from(links, origins, [], users)
  const seen = new Set<string>()
  const guesses: Use[] = []
  const step = ({ subject, path }: Use, kind: Link): void =>
    reach.step(links.nodeOf(subject.path)!, links.nodeOf(path)!, kind)
  let level = files.flatMap(({ subjects }) => subjects!).filter(({ path }) => reach.has(links.nodeOf(path) ?? -1))
  let unfollowed = 0
  for (let depth = 1; level.length > 0 && depth <= mostDepth; depth++) {
    const subjects = await withUsersInFile(graph, level)
    for (const subject of subjects) seen.add(subjectKeyOf(subject))
    const { uses } = await usesElsewhere(graph, subjects, {})
    const next = new Map<string, Subject>()
    for (const use of uses) {
      if (use.certainty === 'possible' && use.subject.declared) {
        if (depth === 1) guesses.push(use)
        continue
      }
      step(use, use.certainty === 'possible' ? Link.guess : Link.import)
      // Nothing uses a test.
      for (const user of context.isOnlyTest(use.path) ? [] : use.within())
        if (!seen.has(subjectKeyOf(user))) next.set(subjectKeyOf(user), user)
    }
    level = [...next.values()]
      .sort((a, b) => graph.rankOf(a.path) - graph.rankOf(b.path))
      .slice(0, Math.max(MOST_FOLLOWED - seen.size, 0))
    unfollowed += depth < mostDepth ? next.size - level.length : 0
  }
  for (const use of guesses) step(use, Link.guess)
  return { reach, unfollowed }
}

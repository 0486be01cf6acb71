import { distinctSubjects, subjectKeyOf, type Subject, type Use } from './reference.js'
import type { SymbolGraph } from './symbol-graph.js'
import { findUses, type FoundUses, type UseSearch } from './uses.js'

/** How many definitions of one file are followed. */
const MOST_SUBJECTS = 60

/** Some definitions, and those of the same files that use them: a private helper is used through its callers. */
export async function withUsersInFile(graph: SymbolGraph, subjects: readonly Subject[]): Promise<Subject[]> {
  const all = new Map<string, Subject>()
  const counts = new Map<string, number>()
  const admit = (subject: Subject): boolean => {
    const count = counts.get(subject.path) ?? 0
    if (all.has(subjectKeyOf(subject)) || count >= MOST_SUBJECTS) return false
    all.set(subjectKeyOf(subject), subject)
    counts.set(subject.path, count + 1)
    return true
  }
  for (let fresh = subjects.filter(admit); fresh.length > 0;) {
    const homes = new Set(fresh.map(({ path }) => path))
    const { uses } = await findUses(graph, fresh, { accepts: (path) => homes.has(path) })
    const isBuiltOn = (use: Use): boolean =>
      use.path === use.subject.path && isUse(use) && (use.certainty === 'resolved' || !use.subject.declared)
    const users = distinctSubjects(uses.filter(isBuiltOn).flatMap((use) => use.within()))
    fresh = users.filter(({ qualifiedName }) => !/^tests\./.test(qualifiedName)).filter(admit)
  }
  return [...all.values()]
}

/** The uses of some definitions in other files. */
export async function usesElsewhere(
  graph: SymbolGraph,
  subjects: readonly Subject[],
  search: UseSearch,
): Promise<FoundUses> {
  const found = await findUses(graph, subjects, search)
  return { ...found, uses: found.uses.filter((use) => use.path !== use.subject.path && isUse(use)) }
}

/** An import only passes a name on. */
function isUse({ kind }: Use): boolean {
  return kind !== 'import'
}

/** Where names are not resolved, a possible use is the best that there is. */
export function isTrusted(graph: SymbolGraph, { certainty, subject, path }: Use): boolean {
  return (
    certainty === 'resolved' ||
    !subject.declared ||
    !graph.store.rulesOf(path) ||
    graph.store.rulesOf(path)!.markupOf?.(path, []) !== undefined
  )
}

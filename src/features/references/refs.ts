import { calleesOf, type Callees } from '../../code/symbols/callees.js'
import { countUnrelated, overriddenBy } from '../../code/symbols/definitions.js'
import { distinctSubjects, subjectKeyOf, type Subject, type Use } from '../../code/symbols/reference.js'
import type { SymbolGraph } from '../../code/symbols/symbol-graph.js'
import { findUses, type FoundUses } from '../../code/symbols/uses.js'
import { fenceLanguageOf } from '../../languages/lookup.js'
import { memoised, sumOf } from '../../util/collections.js'
import { byText } from '../../util/paths.js'
import type { Blindness, RefsData } from './data.js'
import { describe, inOrder } from './listing.js'
import { placeOf } from './subjects.js'

export interface RefsQuestion {
  callees: boolean
  depth: number
  inScope: (path: string) => boolean
}

/** How many callers or callees are followed in all. */
const MOST_FOLLOWED = 200
const MOST_OVERRIDDEN = 5

interface Step extends Use {
  depth: number
}

/** All references to some definitions, in the order in which they are listed. `resultWith` makes the data of the first few. */
export interface FoundReferences {
  uses: Step[]
  definitions: Subject[]
  unrelated: number
  dataWith: (references: number, definitions: number) => RefsData
}

export async function findReferences(
  graph: SymbolGraph,
  subjects: readonly Subject[],
  question: RefsQuestion,
): Promise<FoundReferences> {
  const { steps, unfollowed, untold, blind } = await walk(graph, subjects, question)
  const unrelated = await graph.store.run(() => countUnrelated(graph, subjects))
  const own = new Set(subjects.map(subjectKeyOf))
  const bases =
    unrelated > 1 || question.callees
      ? []
      : await graph.store.run(() => subjects.slice(0, MOST_OVERRIDDEN).flatMap((one) => overriddenBy(graph, one)))
  const overridden = distinctSubjects(bases)
    .filter((base) => !own.has(subjectKeyOf(base)))
    .slice(0, MOST_OVERRIDDEN)
  const uses = inOrder(
    graph,
    steps.filter(({ path }) => question.inScope(path)),
    question.callees,
  )
  // A variable that is assigned in several places is defined in the first.
  const definitions = subjects
    .filter(
      (one, at) =>
        one.kind !== 'value' ||
        !subjects
          .slice(Math.max(at - 50, 0), at)
          .some((other) => other.path === one.path && other.qualifiedName === one.qualifiedName),
    )
    .sort((a, b) => graph.rankOf(a.path) - graph.rankOf(b.path) || byText(a.path, b.path) || a.line - b.line)
  const referenceOf = memoised((step: Step) =>
    describe(graph, step, question.callees || step.depth > 1 || (unrelated > 1 && step.certainty === 'resolved')),
  )
  const resolved = uses.filter(({ certainty }) => certainty === 'resolved').length
  return {
    uses,
    definitions,
    unrelated,
    dataWith: (references, shown) => ({
      definitions: definitions.slice(0, shown).map(placeOf),
      ...(unrelated > 1 && { unrelated }),
      ...(overridden.length > 0 && references > 0 === uses.length > 0 && { overridden: overridden.map(placeOf) }),
      references: listed(uses, references).map(referenceOf),
      total: uses.length,
      resolved,
      omitted: Math.max(uses.length - references, 0),
      omittedDefinitions: Math.max(definitions.length - shown, 0),
      ...(unfollowed > 0 && { unfollowed }),
      ...(untold > 0 && { untold }),
      ...blindnessOf(blind),
    }),
  }
}

function blindnessOf(searches: readonly Omit<FoundUses, 'uses'>[]): Blindness {
  const all = (kind: keyof Omit<FoundUses, 'uses'>): string[] => [
    ...new Set(searches.flatMap((search) => search[kind])),
  ]
  const languages = [...new Set(all('unresolved').flatMap((path) => fenceLanguageOf(path) || 'scripts'))].sort()
  return {
    ...(all('unparsed').length > 0 && { unparsed: all('unparsed').length }),
    ...(languages.length > 0 && { unresolvedLanguages: languages }),
    ...(all('beyondLimit').length > 0 && { beyondLimit: all('beyondLimit').length }),
  }
}

/** Goes from the subjects to their callers, or to their callees, and on from those. */
async function walk(
  graph: SymbolGraph,
  subjects: readonly Subject[],
  { callees, depth: mostDepth }: RefsQuestion,
): Promise<{ steps: Step[]; unfollowed: number; untold: number; blind: Omit<FoundUses, 'uses'>[] }> {
  const steps: Step[] = []
  const blind: Omit<FoundUses, 'uses'>[] = []
  const seen = new Set(subjects.map(subjectKeyOf))
  /** What was reached only by a possible reference makes those behind it possible too. */
  const unsure = new Set<string>()
  let [level, followed, unfollowed, untold] = [subjects, 0, 0, 0]
  for (let depth = 1; level.length > 0; depth++) {
    const found = callees ? await calleesOfAll(graph, level) : { ...(await findUses(graph, level)), untold: 0 }
    blind.push(found)
    untold += found.untold
    const nearEndOf = (use: Use): Subject => (callees ? (use.within()[0] ?? use.subject) : use.subject)
    const uses = found.uses
      .filter(({ kind }) => depth === 1 || kind === 'call' || kind === 'use')
      .map((use): Step => ({
        ...use,
        depth,
        ...(unsure.has(subjectKeyOf(nearEndOf(use))) && { certainty: 'possible' }),
      }))
    for (const use of uses) steps.push(use)
    if (depth === mostDepth) break
    const next: Subject[] = []
    for (const use of inOrder(graph, uses, callees).filter(({ kind }) => kind === 'call' || kind === 'use')) {
      const [subject] = callees ? [use.subject] : use.within()
      if (!subject || seen.has(subjectKeyOf(subject)) || (callees && subject.kind === 'type')) continue
      seen.add(subjectKeyOf(subject))
      if (use.certainty === 'possible') unsure.add(subjectKeyOf(subject))
      if (followed++ < MOST_FOLLOWED) next.push(subject)
      else unfollowed++
    }
    level = next
  }
  return { steps, unfollowed, untold, blind }
}

async function calleesOfAll(graph: SymbolGraph, callers: readonly Subject[]): Promise<FoundUses & { untold: number }> {
  const found: Callees[] = []
  await graph.forEach(callers, 'symbols', (caller) => found.push(calleesOf(graph, caller)))
  const paths = callers.filter(({ declared }) => !declared?.file.isSound).map(({ path }) => path)
  return {
    uses: found.flatMap(({ calls }) => calls),
    untold: sumOf(found, ({ untold }) => untold),
    unparsed: paths.filter((path) => graph.store.rulesOf(path)),
    unresolved: paths.filter((path) => !graph.store.rulesOf(path)),
    beyondLimit: [],
  }
}

/** Where not all fit, imports go first: they say least. The rest keep their order. */
function listed(uses: readonly Step[], count: number): Step[] {
  const telling = uses.filter(({ kind }) => kind !== 'import')
  const kept = new Set([...telling, ...uses.filter(({ kind }) => kind === 'import')].slice(0, count))
  return uses.filter((use) => kept.has(use))
}

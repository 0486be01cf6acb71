import { Reach } from '../../../code/graph/reach.js'
import type { Structures } from '../../../code/structure/store.js'
import { moduleSystemOf } from '../../../languages/lookup.js'
import { Tier } from '../../../languages/shared/links.js'
import type { ChangeAnalysis } from '../../impact/analysis.js'
import type { ChangeContext } from '../../impact/change-context.js'
import { reasonFor } from '../../impact/reasons.js'
import type { Widening } from './widen.js'
import { SymbolSpread } from './by-symbol.js'
import { cachedForEdits, type JudgedEdit } from './edits.js'

/** By node, why each test should run. Most reasons are never shown, so they are put into words on demand. */
export type TestSelection = Map<number, () => string>

/** A test changes with a file in this share of its commits or more, before history alone selects it. */
const LEAST_SHARE = 0.2

/** The tests that a reading of the source cannot rule out, for a change or for the rest of one. A result is cached for each `slot`. */
export async function selectBySource(
  context: ChangeContext,
  structures: Structures,
  analysis: ChangeAnalysis,
  edits: ReadonlyMap<string, JudgedEdit>,
  widenings: readonly Widening[],
  slot: 'whole' | 'rest',
): Promise<TestSelection> {
  const { links, parts, isTest, cochange } = context
  const { reach, unseen } = analysis
  const selection: TestSelection = new Map()
  const select = (node: number | undefined, reason: () => string): void => {
    if (node !== undefined && isTest[node] && !selection.has(node)) selection.set(node, reason)
  }
  const doubts = new Map(unseen.flatMap(({ path, reason, at }) => (at === undefined ? [[path, reason]] : [])))
  const linked = context.tests.filter((test) => reach.has(test))
  const widened = new Set(widenings.flatMap(({ tests }) => tests))
  const open = linked.filter((test) => !widened.has(test))
  const users = new Set(await usersAmong(open, context, structures, analysis, edits, slot))
  for (const node of linked.filter((test) => widened.has(test) || users.has(test)))
    select(node, () =>
      [reasonFor(context, analysis, node), doubts.get(links.paths[reach.origins[node]!]!) ?? []].flat().join('; '),
    )
  for (const { causes, tests } of widenings) for (const node of tests) select(node, () => causes[0]!.reason)
  // Names and history make up for a link that is missing. They add nothing where one was followed.
  const unlinked = (test: string): number | undefined =>
    [links.nodeOf(test)].find((node) => node !== undefined && !reach.has(node))
  for (const path of analysis.counted.filter(
    (changed) => !context.isOnlyTest(changed) && analysis.verdicts.get(changed)!.kind !== 'through',
  )) {
    if (selection.size === context.tests.length) break
    const isAkin = (test: string): boolean =>
      moduleSystemOf(test) === moduleSystemOf(path) &&
      [null, parts.of(path).workspace].includes(parts.of(test).workspace)
    for (const test of context.namesakesOf(path).filter(isAkin)) select(unlinked(test), () => `is named after ${path}`)
    for (const [test, { commits }] of cochange.habitsOf(path, LEAST_SHARE))
      select(unlinked(test), () => `changed with ${path} in ${commits} commits`)
  }
  return selection
}

/** Those of some tests that the change reaches, where each edit is followed by its names. */
async function usersAmong(
  tests: readonly number[],
  context: ChangeContext,
  structures: Structures,
  { counted, origins }: ChangeAnalysis,
  edits: ReadonlyMap<string, JudgedEdit>,
  slot: string,
): Promise<number[]> {
  const nodes = counted.flatMap((path) => context.links.nodeOf(path) ?? []).filter((node) => !origins.closed.has(node))
  const editAt = (node: number): JudgedEdit | undefined => edits.get(context.links.paths[node]!)
  const [whole, edited] = [
    [...nodes.filter((each) => !editAt(each)), ...origins.steps.map(([user]) => user)],
    nodes.filter(editAt),
  ]
  const spread = new SymbolSpread(context, structures)
  const reached = (): number[] => tests.filter((test) => spread.reaches(test))
  const isDone = (): boolean => tests.every((test) => spread.reaches(test))
  for (const node of whole) spread.addFile(node)
  if (edited.length === 0 || isDone()) return reached()
  return cachedForEdits(context, `spread-${slot}`, edits, [tests, whole, edited], async () => {
    for (const node of edited) await spread.addEdit(node, editAt(node)!)
    await spread.spread(isDone)
    return reached()
  })
}

/** An edit that no test uses may still keep its file from loading. Gives the nearest test that would show that. */
export function loaderOf({ links, tests }: ChangeContext, path: string, selection: TestSelection): number | undefined {
  const reach = Reach.from(links, [links.nodeOf(path)!], [Tier.written, Tier.implied])
  const loaders = tests.filter((test) => reach.has(test))
  return loaders.some((test) => selection.has(test))
    ? undefined
    : loaders.sort((a, b) => reach.depths[a]! - reach.depths[b]!)[0]
}

import { Reach } from '../../../code/graph/reach.js'
import type { Structures } from '../../../code/structure/store.js'
import { moduleSystemOf } from '../../../languages/lookup.js'
import { Tier } from '../../../languages/shared/links.js'
import type { ChangeAnalysis } from '../../impact/analysis.js'
import type { ChangeContext } from '../../impact/change-context.js'
import { reasonFor } from '../../impact/reasons.js'
import type { Widening } from './widen.js'
import { SymbolSpread } from './by-symbol.js'
import type { JudgedEdit } from './edits.js'

/** By node, why each test should run. Most reasons are never shown, so they are put into words on demand. */
export type TestSelection = Map<number, () => string>

/** A test changes with a file in this share of its commits or more, before history alone selects it. */
const LEAST_SHARE = 0.2

/** The tests that a reading of the source cannot rule out, for a change or for a part of it. */
export async function selectBySource(
  context: ChangeContext,
  structures: Structures,
  analysis: ChangeAnalysis,
  edits: ReadonlyMap<string, JudgedEdit>,
  widenings: readonly Widening[],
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
  const spread = await spreadOf(context, structures, analysis, edits, open)
  for (const node of linked.filter((test) => widened.has(test) || spread.reaches(test)))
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

async function spreadOf(
  context: ChangeContext,
  structures: Structures,
  { counted, origins }: ChangeAnalysis,
  edits: ReadonlyMap<string, JudgedEdit>,
  open: readonly number[],
): Promise<SymbolSpread> {
  const spread = new SymbolSpread(context, structures)
  const isDone = (): boolean => open.every((test) => spread.reaches(test))
  const nodes = counted.flatMap((path) => context.links.nodeOf(path) ?? []).filter((node) => !origins.closed.has(node))
  const editAt = (node: number): JudgedEdit | undefined => edits.get(context.links.paths[node]!)
  for (const node of [...nodes.filter((each) => !editAt(each)), ...origins.steps.map(([user]) => user)])
    spread.addFile(node)
  if (isDone()) return spread
  for (const node of nodes.filter(editAt)) await spread.addEdit(node, editAt(node)!)
  await spread.spread(isDone)
  return spread
}

/** An edit that no test uses may still keep its file from loading. Gives the nearest test that would show that. */
export function loaderOf({ links, tests }: ChangeContext, path: string, selection: TestSelection): number | undefined {
  const reach = Reach.from(links, [links.nodeOf(path)!], [Tier.written, Tier.implied])
  const loaders = tests.filter((test) => reach.has(test))
  return loaders.some((test) => selection.has(test))
    ? undefined
    : loaders.sort((a, b) => reach.depths[a]! - reach.depths[b]!)[0]
}

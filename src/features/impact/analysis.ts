import { Reach } from '../../code/graph/reach.js'
import type { CodeTree } from '../../code/tree.js'
import { Tier } from '../../languages/shared/links.js'
import type { Discovery } from '../../output/receipt.js'
import { sourceOf } from '../../repo/files/snapshot.js'
import { loadMap, type LoadedMap } from '../map/check/load.js'
import { buildChangeContext, type ChangeContext } from './change-context.js'
import { readChangeSet, type ChangeRequest, type ChangeSet } from './change-set.js'
import type { PassedOver } from './data.js'
import { findUsers, type ChangedFile } from './users.js'
import { verdictsOn, type UnseenChange, type Verdict } from './verdict.js'

/** What is known of a change, for `impact` and `test affected` alike. */
export interface ChangeAnalysis {
  /** All changed paths but those passed over. */
  counted: string[]
  passedOver: PassedOver[]
  unseen: UnseenChange[]
  subjects: ChangedFile[]
  reach: Reach
  verdicts: ReadonlyMap<string, Verdict>
  /** By node, why a file counts for a changed one. */
  standIns: Map<number, string>
  /** The steps to those files, and the changed files whose own links do not count. */
  origins: { steps: [user: number, origin: number][]; closed: Set<number> }
}

/** Symbols only order the answer, so a larger change is followed by its imports alone past this many files. */
const MOST_SUBJECTS = 40

export async function verdictsWithMoves(context: ChangeContext, change: ChangeSet): Promise<Map<string, Verdict>> {
  const verdicts = await verdictsOn(context, change)
  // Nothing imports the old path of a file that was moved with care. The new one answers for both.
  for (const { from, to } of change.renamed)
    if (
      verdicts.get(to)?.kind === 'seen' &&
      verdicts.get(from)?.kind === 'unseen' &&
      context.roleOf(from) === context.roleOf(to)
    )
      verdicts.set(from, { kind: 'seen' })
  return verdicts
}

async function analyseChange(context: ChangeContext, change: ChangeSet): Promise<ChangeAnalysis> {
  const { files } = change
  const verdicts = await verdictsWithMoves(context, change)
  const counted = files.filter(({ path }) => verdicts.get(path)!.kind !== 'passed')
  const isSource = ({ path }: { path: string }): number => Number(context.roleOf(path) === 'source')
  const closest = counted.toSorted((a, b) => isSource(b) - isSource(a)).slice(0, MOST_SUBJECTS)
  const analysis = analysisOf(context, verdicts, [])
  return { ...analysis, subjects: await findUsers(context, closest, analysis.reach) }
}

/** What follows from the verdicts on a change, or on a part of it. */
export function analysisOf(
  { links }: ChangeContext,
  verdicts: ReadonlyMap<string, Verdict>,
  subjects: ChangedFile[],
): ChangeAnalysis {
  const [counted, passedOver, unseen]: [string[], PassedOver[], UnseenChange[]] = [[], [], []]
  const [standIns, closed, steps] = [new Map<number, string>(), new Set<number>(), [] as [number, number][]]
  for (const [path, verdict] of verdicts) {
    if (verdict.kind === 'passed') passedOver.push({ path, reason: verdict.reason })
    else counted.push(path)
    if (verdict.kind === 'unseen') unseen.push({ path, ...verdict })
    if (verdict.kind !== 'through') continue
    unseen.push(...verdict.unseen)
    const origin = links.nodeOf(path)
    if (origin === undefined) continue
    if (!verdict.isOrigin) closed.add(origin)
    for (const { path: user, reason } of verdict.users) {
      const node = links.nodeOf(user)!
      if (standIns.has(node)) continue
      standIns.set(node, reason)
      steps.push([node, origin])
    }
  }
  const origins = counted.flatMap((path) => links.nodeOf(path) ?? [])
  const reach = Reach.from(links, origins, Object.values(Tier), steps, closed)
  return { counted, passedOver, unseen, subjects, reach, verdicts, standIns, origins: { steps, closed } }
}

/** The changed symbols that a file uses, and the file that they are from. */
export function usedBy({ subjects }: ChangeAnalysis, node: number): { path: string; symbols: string[] } | undefined {
  const subject = subjects.find(({ users }) => users.has(node))
  return subject && { path: subject.path, symbols: [...subject.users.get(node)!] }
}

export interface ExaminedChange {
  loadedMap: LoadedMap
  change: ChangeSet
  context: ChangeContext
  analysis: ChangeAnalysis
  /** The fields of the receipt that do not depend on the question. */
  common: Pick<Discovery<unknown>, 'source' | 'evidence'> & { warnings: string[] }
}

export async function examineChange(tree: CodeTree, request: ChangeRequest): Promise<ExaminedChange> {
  const { repository } = tree
  const loadedMap = await loadMap(tree)
  const indexed = await tree.indexed()
  const { snapshot, history } = indexed
  const change = await readChangeSet(repository, indexed, request)
  const context = await buildChangeContext(indexed, loadedMap.resolvedMap, change.files, repository.config)
  const isSparse = [...snapshot.listing.leftOut.values()].includes('not_checked_out')
  const warnings = [
    ...change.warnings,
    ...loadedMap.warnings,
    ...indexed.warnings,
    ...(request.paths?.length === 0 && change.files.length === 0 ? ['The list of paths is empty.'] : []),
    ...(isSparse && change.files.length > 0
      ? ['Some files are not checked out, so their imports and tests are not seen.']
      : []),
  ]
  const evidence: ExaminedChange['common']['evidence'] = [
    'map',
    'imports',

    ...(history.count > 0 ? (['history'] as const) : []),
  ]
  const analysis = await analyseChange(context, change)
  return { loadedMap, change, context, analysis, common: { source: sourceOf(snapshot), evidence, warnings } }
}

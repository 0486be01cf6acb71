import type { Reach } from '../../code/graph/reach.js'
import { changedSymbolsOf, type ChangedSymbols } from '../../code/symbols/changes.js'
import { subjectKeyOf, type Subject, type Use } from '../../code/symbols/reference.js'
import { staleUsesOf } from '../../code/symbols/stale.js'
import { isTrusted, withUsersInFile } from '../../code/symbols/users.js'
import { findUses } from '../../code/symbols/uses.js'
import { isCode } from '../../languages/lookup.js'
import { Tier } from '../../languages/shared/links.js'
import { cached } from '../../repo/files/cached.js'
import { oldLinesOf } from '../../repo/files/old-lines.js'
import { memoised } from '../../util/collections.js'
import type { ChangeContext } from './change-context.js'
import type { NamedChange } from './change-set.js'

/** A changed file that was looked at closely. */
export interface ChangedFile {
  path: string
  symbols: Pick<ChangedSymbols, 'names' | 'isExact'> | undefined
  /** For each node that uses the file's symbols, their names. */
  users: Map<number, string[]>
  /** The nodes that depend on the file, and may use them. */
  possibleUsers: number[]
}

/** Users only order the answer, so this many files are parsed for them, the nearest first. */
const MOST_USER_FILES = 200
const MOST_SOUGHT = 400
/** Of the changed definitions of one file, and of the removed ones of all. */
const MOST_DEFINITIONS = 60

/** Finds what changed in some files, and who uses that. `impact` and `test affected` often ask the same in turn, so the answer is kept. */
export async function findUsers(
  context: ChangeContext,
  changes: readonly NamedChange[],
  reach: Reach,
): Promise<ChangedFile[]> {
  const { snapshot, index, links } = context
  const version = index.version()
  const asked = changes.map(({ subjects, ...change }) => [change, subjects?.map(subjectKeyOf)])
  const work = (): Promise<StoredFile[]> => searchUsers(context, changes, reach)
  const key = JSON.stringify([version, links.key, reach.files.filter((node) => reach.depths[node] === 0), asked])
  const files = await (version === undefined || changes.length === 0 ? work() : cached(snapshot, 'users', key, work))
  return files.map(({ path, symbols, users, possibleUsers }) => ({
    path,
    symbols,
    possibleUsers,
    users: new Map(users),
  }))
}

type StoredFile = Omit<ChangedFile, 'users'> & { users: [node: number, names: string[]][] }

async function searchUsers(
  context: ChangeContext,
  changes: readonly NamedChange[],
  reach: Reach,
): Promise<StoredFile[]> {
  if (!changes.some(({ path }) => isCode(path)))
    return changes.map(({ path }) => ({ path, symbols: undefined, users: [], possibleUsers: [] }))
  const { links, snapshot } = context
  const graph = await context.symbols()
  const oldLines = await oldLinesOf(snapshot, changes)
  const files: {
    path: string
    symbols?: ChangedSymbols
    users: Map<number, Set<string>>
    possibleUsers: Set<number>
  }[] = []
  await graph.forEach(changes, 'files', (change) => {
    const symbols = snapshot.listing.hiddenBecause(change.path)
      ? undefined
      : changedSymbolsOf(graph, change, oldLines(change))
    files.push({
      path: change.path,
      symbols: symbols && change.subjects ? { ...symbols, changed: change.subjects } : symbols,
      users: new Map(),
      possibleUsers: new Set(),
    })
  })
  const changedIn = (isExact: boolean): Subject[] =>
    files.flatMap(({ symbols }) => (symbols?.isExact === isExact ? symbols.changed.slice(0, MOST_DEFINITIONS) : []))
  const subjects = [...(await withUsersInFile(graph, changedIn(true))), ...changedIn(false)].slice(0, MOST_SOUGHT)
  const nodeOf = (path: string): number => links.nodeOf(path) ?? -1
  const isLinked = (path: string): boolean => reach.has(nodeOf(path)) && reach.weakest[nodeOf(path)]! <= Tier.implied
  const { uses, beyondLimit } = await findUses(graph, subjects, {
    // A caller through an interface need not depend on the file.
    accepts: subjects.some(({ kind }) => kind === 'method') ? undefined : (path) => reach.has(nodeOf(path)),
    rankOf: (path) => (isLinked(path) ? reach.depths[nodeOf(path)]! : 100),
    mostFiles: MOST_USER_FILES,
    skipsTheRest: true,
  })
  const stale = await staleUsesOf(
    graph,
    files.flatMap(({ symbols }) => symbols?.removed ?? []).slice(0, MOST_DEFINITIONS),
  )
  const byPath = new Map(
    files.flatMap((file, at) => [[changes[at]!.diff?.oldPath ?? file.path, file] as const, [file.path, file] as const]),
  )
  const isStale = new Set(stale)
  const order = new Map(subjects.map((subject, at) => [subjectKeyOf(subject), at]))
  const positionOf = ({ subject }: Use): number => order.get(subjectKeyOf(subject)) ?? -1
  for (const use of [...stale, ...uses].sort((a, b) => positionOf(a) - positionOf(b))) {
    const [file, node] = [byPath.get(use.subject.path)!, nodeOf(use.path)]
    if (node < 0 || use.path === file.path) continue
    // A name alone proves nothing in a file that cannot see the definition.
    const isSure =
      (use.kind !== 'import' || isStale.has(use)) &&
      (use.certainty === 'resolved' || (isTrusted(graph, use) && isLinked(use.path)))
    if (isSure) (file.users.get(node) ?? file.users.set(node, new Set()).get(node)!).add(use.subject.qualifiedName)
    else if (isLinked(use.path)) file.possibleUsers.add(node)
  }
  // For the order of tests, an importer that only spells a name is still nearer than one that does not.
  const unread = beyondLimit.filter(isLinked)
  const importersOf = memoised((path) => links.importersOf(path))
  for (const { name, path } of subjects)
    for (const other of [...unread, ...importersOf(path)])
      if (graph.types.holdersOf(name).has(other)) byPath.get(path)!.possibleUsers.add(nodeOf(other))
  return files.map(({ path, symbols, users, possibleUsers }) => ({
    path,
    symbols: symbols && { names: symbols.names, isExact: symbols.isExact },
    users: [...users].map(([node, names]) => [node, [...names]]),
    possibleUsers: [...possibleUsers],
  }))
}

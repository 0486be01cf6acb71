import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { IndexedTree } from '../../code/indexed-tree.js'
import type { SymbolGraph } from '../../code/symbols/symbol-graph.js'
import { isCode } from '../../languages/lookup.js'
import { RepoContextError } from '../../output/errors.js'
import { changesOfCommit } from '../../repo/files/changed-lines.js'
import { pathMatcher } from '../../repo/files/path-matcher.js'
import type { Repository } from '../../repo/repository.js'
import { byText, folderOf } from '../../util/paths.js'
import { isCommitRef, writeFileRef } from '../read/ref.js'
import { refIn, resolveCommit, resolveFile } from '../read/resolve.js'
import { calleesAt, callersAt } from './neighbourhood.js'
import type { FileCandidate, QueryContext } from './query-context.js'
import { changedCandidates } from './review-changes.js'

const FEW_FILES = 4
const MOST_NEIGHBOURS = 4
const NEIGHBOUR_WEIGHT = 0.03

/** About two shared commits in ten. */
const LEAST_COCHANGE = 0.15

/** For each thing in focus, the files that represent it, best first. The first is pinned. */
export async function focusedCandidates(
  query: QueryContext,
  repository: Repository,
  indexed: IndexedTree,
  focus: readonly string[],
): Promise<FileCandidate[][]> {
  const groups: FileCandidate[][] = []
  for (const target of repository.entriesOf(focus)) {
    const candidates = await candidatesFor(query, repository, indexed, target)
    groups.push(
      candidates.map((candidate, at) => ({
        ...candidate,
        reasons: ['focus', ...candidate.reasons],
        standing: at === 0 ? 'pinned' : 'listed',
      })),
    )
  }
  return groups
}

/** What the focused files use, what uses them, what changes with them, and failing those, what lies beside them. */
export async function neighboursOf(
  query: QueryContext,
  graph: SymbolGraph,
  focused: readonly FileCandidate[],
): Promise<FileCandidate[]> {
  const { index } = query.corpus
  const beside = (path: string, reason: 'import_neighbor' | 'history' | 'path_match'): FileCandidate => ({
    path,
    reasons: [reason],
    weight: NEIGHBOUR_WEIGHT / 10,
    standing: 'optional',
  })
  const cochanged = focused.flatMap(({ path }) => companionsOf(query, path))
  const imported = focused
    .flatMap(({ path, ranges }) => (ranges ? [] : query.neighbourhood!.importsOf(path)))
    .filter((path) => query.roleOf(path) === 'source')
  const isSource = (path: string): boolean => query.roleOf(path) === 'source'
  const callers = focused.flatMap(({ path, ranges }) =>
    query.neighbourhood!.usesOf(path).filter((use) => isSource(use.path) && (use.path !== path || ranges)),
  )
  const callees = await graph.store.run(() => focused.flatMap((candidate) => calleesAt(query, graph, candidate)))
  const importing = focused.flatMap(({ path }) => query.neighbourhood!.importersOf(path)).filter(isSource)
  const users = [
    ...callersAt(callers, NEIGHBOUR_WEIGHT),
    ...importing
      .filter((path) => !callers.some((use) => use.path === path))
      .map((path) => beside(path, 'import_neighbor')),
  ]
  const found = [
    ...callees.slice(0, 2),
    ...users.slice(0, 2),
    ...callees.slice(2, MOST_NEIGHBOURS),
    ...users.slice(2, MOST_NEIGHBOURS),
    ...byImportance(query, [...new Set(imported)])
      .slice(0, MOST_NEIGHBOURS)
      .map((path) => beside(path, 'import_neighbor')),
    ...cochanged.slice(0, MOST_NEIGHBOURS).map((path) => beside(path, 'history')),
  ]
  const folders = new Set(focused.map(({ path }) => folderOf(path)))
  const siblings = byImportance(
    query,
    index.paths.filter(
      (path) =>
        folders.has(folderOf(path)) &&
        query.roleOf(path) === 'source' &&
        !focused.some((candidate) => candidate.path === path),
    ),
  )
  return [
    ...found,
    ...siblings.slice(0, Math.max(MOST_NEIGHBOURS - found.length, 0)).map((path) => beside(path, 'path_match')),
  ]
}

/** The source files that most often change with a file, the most frequent first. */
function companionsOf(query: QueryContext, path: string): string[] {
  const { index } = query.corpus
  const shares = query.ranking.changes.companionsOf(index.fileOf(path))
  const shareOf = (other: string): number => shares.get(index.fileOf(other)!)!

  return query
    .pathsOf(shares.keys(), 'source')
    .filter((other) => shareOf(other) >= LEAST_COCHANGE && (isCode(other) || !isCode(path)))
    .sort((a, b) => shareOf(b) - shareOf(a))
}

async function candidatesFor(
  query: QueryContext,
  repository: Repository,
  indexed: IndexedTree,
  target: string,
): Promise<FileCandidate[]> {
  const { snapshot } = indexed
  const ref = refIn(repository, target)
  if (isCommitRef(ref)) {
    const commit = await resolveCommit(repository, ref, target)
    return changedCandidates(query, snapshot, await changesOfCommit(snapshot, repository.workTree!, commit))
  }
  if (ref.kind === 'note') {
    const [{ Catalogue }, { noteWithId }] = await Promise.all([
      import('../knowledge/notes/catalogue.js'),
      import('../knowledge/read.js'),
    ])
    const { path } = noteWithId(repository, await Catalogue.open(snapshot, repository.config), ref.id)
    return candidatesFor(query, repository, indexed, writeFileRef({ path }))
  }
  if (ref.kind !== 'file')
    throw new RepoContextError(
      'usage',
      `${target} is not a ref to something in the tree.`,
      'Focus on files, folders, commits or kx: notes.',
    )
  const folder = repository.pathOf(ref.path)
  const isGlob = /[*?]/.test(folder) && !existsSync(join(repository.root, folder))
  const held = query.corpus.index.paths.filter(
    isGlob ? await pathMatcher(repository.root, [folder]) : (path) => folder === '' || path.startsWith(`${folder}/`),
  )
  if (held.length > 0)
    return byImportance(query, held).map((path, at) => ({
      path,
      reasons: [],
      weight: 1 / (1 + at) ** 2,
      inCrowd: held.length > FEW_FILES,
      standing: 'listed',
    }))
  const { file, ranges } = await resolveFile(repository, snapshot, ref, indexed.symbols)
  return [
    {
      path: file.path,
      reasons: [],
      weight: 1,
      standing: 'listed',
      ranges: (ref.range ?? ref.name) ? ranges : undefined,
    },
  ]
}

/** Orders files by how well they match the task, and else source with many definitions first. */
function byImportance(query: QueryContext, paths: readonly string[]): string[] {
  const { index } = query.corpus
  const chances = new Map(query.ranking.files.map(({ path, chance }) => [path, chance]))
  const scored = paths.map((path) => {
    const file = index.fileOf(path)!
    const prior =
      Number(index.roles[file] === 'source') + query.matchOf(path) + Math.log1p(index.definitionCounts[file]!) / 100
    return { path, chance: chances.get(path) ?? 0, prior }
  })
  return scored
    .sort((a, b) => b.chance - a.chance || b.prior - a.prior || byText(a.path, b.path))
    .map(({ path }) => path)
}

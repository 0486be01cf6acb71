import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { changesOfCommit } from '../change/hunks.js'
import type { Repository } from '../config/repository.js'
import { folderOf } from '../indexing/fields.js'
import { isCommitRef, writeFileRef } from '../read/ref.js'
import { refIn, resolveCommit, resolveFile } from '../read/resolve.js'
import { RepoContextError } from '../receipt/errors.js'
import { byText } from '../repo/folders.js'
import { pathMatcher } from '../repo/path-matcher.js'
import type { Snapshot } from '../repo/snapshot.js'
import { callersOf } from './callers.js'
import { ecosystemOf } from './ecosystems.js'
import { helpersOf } from './related.js'
import { leadsOfChanges } from './review.js'
import type { Lead, Scene } from './scene.js'

const FEW_FILES = 4
const MOST_NEIGHBOURS = 4
const NEIGHBOUR_WEIGHT = 0.03

/** About two shared commits in ten. */
const LEAST_COCHANGE = 0.15

/** For each thing in focus, the files that represent it, best first. The first is pinned. */
export async function focusedLeads(
  scene: Scene,
  repository: Repository,
  snapshot: Snapshot,
  focus: readonly string[],
): Promise<Lead[][]> {
  const groups: Lead[][] = []
  for (const target of repository.entriesOf(focus)) {
    const leads = await leadsOf(scene, repository, snapshot, target)
    groups.push(
      leads.map((lead, at) => ({
        ...lead,
        reasons: ['focus', ...lead.reasons],
        standing: at === 0 ? 'pinned' : 'listed',
      })),
    )
  }
  return groups
}

/** What the focused files use, what uses them, what changes with them, and failing those, what lies beside them. */
export function neighboursOf(scene: Scene, focused: readonly Lead[]): Lead[] {
  const { index } = scene.corpus
  const beside = (path: string, reason: 'import_neighbor' | 'history' | 'path_match'): Lead => ({
    path,
    reasons: [reason],
    weight: NEIGHBOUR_WEIGHT / 10,
    standing: 'optional',
  })
  const cochanged = focused.flatMap(({ path }) => companionsOf(scene, path))
  const imported = focused
    .flatMap(({ path }) => scene.neighbourhood?.importsOf(path) ?? [])
    .filter((path) => scene.roleOf(path) === 'source')
  const found = [
    ...focused.flatMap((lead) => helpersOf(scene, lead)),
    ...callersOf(scene, focused, NEIGHBOUR_WEIGHT).slice(0, MOST_NEIGHBOURS),
    ...byImportance(scene, [...new Set(imported)])
      .slice(0, MOST_NEIGHBOURS)
      .map((path) => beside(path, 'import_neighbor')),
    ...cochanged.slice(0, MOST_NEIGHBOURS).map((path) => beside(path, 'history')),
  ]
  const folders = new Set(focused.map(({ path }) => folderOf(path)))
  const siblings = byImportance(
    scene,
    index.paths.filter(
      (path) =>
        folders.has(folderOf(path)) && scene.roleOf(path) === 'source' && !focused.some((lead) => lead.path === path),
    ),
  )
  return [
    ...found,
    ...siblings.slice(0, Math.max(MOST_NEIGHBOURS - found.length, 0)).map((path) => beside(path, 'path_match')),
  ]
}

/** The source files that most often change with a file, the most frequent first. */
function companionsOf(scene: Scene, path: string): string[] {
  const { index } = scene.corpus
  const shares = scene.ranking.changes.companionsOf(index.fileOf(path))
  const shareOf = (other: string): number => shares.get(index.fileOf(other)!)!
  const isCode = (file: string): boolean => ecosystemOf(file) !== undefined
  return scene
    .pathsOf(shares.keys(), 'source')
    .filter((other) => shareOf(other) >= LEAST_COCHANGE && (isCode(other) || !isCode(path)))
    .sort((a, b) => shareOf(b) - shareOf(a))
}

async function leadsOf(scene: Scene, repository: Repository, snapshot: Snapshot, target: string): Promise<Lead[]> {
  const ref = refIn(repository, target)
  if (isCommitRef(ref)) {
    const commit = await resolveCommit(repository, ref, target)
    return leadsOfChanges(scene, snapshot, await changesOfCommit(snapshot, repository.workTree!, commit))
  }
  if (ref.kind === 'note') {
    const [{ Catalogue }, { noteWithId }] = await Promise.all([
      import('../knowledge/notes/catalogue.js'),
      import('../knowledge/read.js'),
    ])
    const { path } = noteWithId(repository, await Catalogue.open(snapshot, repository.config), ref.id)
    return leadsOf(scene, repository, snapshot, writeFileRef({ path }))
  }
  if (ref.kind !== 'file')
    throw new RepoContextError(
      'usage',
      `${target} is not a ref to something in the tree.`,
      'Focus on files, folders, commits or kx: notes.',
    )
  const folder = repository.pathOf(ref.path)
  const isGlob = /[*?]/.test(folder) && !existsSync(join(repository.root, folder))
  const held = scene.corpus.index.paths.filter(
    isGlob ? await pathMatcher(repository.root, [folder]) : (path) => folder === '' || path.startsWith(`${folder}/`),
  )
  if (held.length > 0)
    return byImportance(scene, held).map((path, at) => ({
      path,
      reasons: [],
      weight: 1 / (1 + at) ** 2,
      inCrowd: held.length > FEW_FILES,
      standing: 'listed',
    }))
  const { file, ranges } = await resolveFile(repository, snapshot, ref)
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

/** By the task where it speaks, else source with many definitions first. */
function byImportance(scene: Scene, paths: readonly string[]): string[] {
  const { index } = scene.corpus
  const chances = new Map(scene.ranking.files.map(({ path, chance }) => [path, chance]))
  const scored = paths.map((path) => {
    const file = index.fileOf(path)!
    const prior =
      Number(index.roles[file] === 'source') + scene.matchOf(path) + Math.log1p(index.definitionCounts[file]!) / 100
    return { path, chance: chances.get(path) ?? 0, prior }
  })
  return scored
    .sort((a, b) => b.chance - a.chance || b.prior - a.prior || byText(a.path, b.path))
    .map(({ path }) => path)
}

import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { groupedBy } from '../../util/collections.js'
import { parentOf, upwardFrom } from '../../util/paths.js'
import { runProcess } from '../../util/process/process.js'
import type {
  DependencyChange,
  DependencyRules,
  DependencyTree,
  InstalledDependent,
  DependentsFinder,
  Versions,
} from '../shared/dependencies.js'
import { textIn } from '../shared/ecosystem.js'
import { directivesOf, type Directive } from './go-mod.js'

/** Nothing is downloaded or written, not even another toolchain. */
const OFFLINE = {
  GOFLAGS: '-mod=readonly',
  GOPROXY: 'off',
  GONOPROXY: 'none',
  GOSUMDB: 'off',
  GOTOOLCHAIN: 'local',
  GOWORK: 'off',
}
/** Modules that most others build on. */
const FOUNDATION = /^(?:golang\.org\/x|google\.golang\.org|gopkg\.in)\//

/** Neither a flag nor a pattern, which `go list` would expand. */
const IMPORT_PATH = /^(?!.*\.\.)\w[\w-]*\.[\w.~/+-]+$/

export const dependencyRules: DependencyRules = {
  comparers: [
    [/^go\.mod$/, compareModules],
    [/^go\.sum$/, compareSums],
  ],
  dependents: [[/^go\.mod$/, findDependents]],
  // Go loads nothing that is not imported.
  bystanders: /./,
  keysOf: (name) => [name],
  keysImportedBy: (specifier) => upwardFrom(specifier),
  keysMentionedIn: () => [],
}

async function compareModules(
  { path, before, now }: Versions,
  tree: DependencyTree,
): Promise<DependencyChange | undefined> {
  const [old, fresh] = [before, now].map(
    (text) => new Map(directivesOf(text).map((each) => [`${each.verb} ${each.words.join(' ')}`, each])),
  ) as [Map<string, Directive>, Map<string, Directive>]
  const differing = [...old, ...fresh].filter(([key]) => !old.has(key) || !fresh.has(key)).map(([, each]) => each)
  if (!differing.every(({ verb }) => /^(?:require|replace|exclude|retract)$/.test(verb))) return undefined
  // The versions that are built are those that are required, so to exclude another changes nothing.
  const isIdle = ({ verb, words }: Directive): boolean =>
    verb === 'retract' || (verb === 'exclude' && !fresh.has(`require ${words.join(' ')}`))
  return withDependents(
    differing.flatMap((each) => (isIdle(each) ? [] : each.words[0]!)),
    parentOf(path),
    tree,
  )
}

/** The manifest chooses the versions. A checksum matters only where the build needs it, and it is gone or differs. */
function compareSums({ path, before, now }: Versions, tree: DependencyTree): Promise<DependencyChange> {
  const kept = new Set(now.split('\n'))
  const manifest = textIn(tree.files, parentOf(path), 'go.mod') ?? ''
  const required = new Set(directivesOf(manifest).map(({ words }) => words.join(' ')))
  const known = new Set(before.split('\n'))
  const differing = [...known, ...kept]
    .filter((line) => !kept.has(line) || !known.has(line))
    .map((line) => line.split(/ |\/go\.mod/))
  return withDependents(
    differing.flatMap(([name, version]) => (required.has(`${name!} ${version ?? ''}`) ? name! : [])),
    parentOf(path),
    tree,
  )
}

async function withDependents(
  names: readonly string[],
  folder: string,
  tree: DependencyTree,
): Promise<DependencyChange> {
  const changed = new Set(names)
  const edges = changed.size === 0 ? [] : ((await knownEdges(folder, tree)) ?? likelyEdges(changed, folder, tree))
  const dependents = groupedBy(edges, ([, needed]) => needed)
  for (const name of changed) for (const [dependent] of dependents.get(name) ?? []) changed.add(dependent!)
  return { packages: [...changed].map((name) => ({ name, requiredAt: folder })) }
}

/** No file here says which module needs which. Go knows it once they are in its cache. */
async function knownEdges(folder: string, tree: DependencyTree): Promise<string[][] | undefined> {
  const edges = (await askGo(['mod', 'graph'], folder, tree))?.matchAll(/^([^\s@]+)@\S+ ([^\s@]+)@/gm)
  return edges && Array.from(edges, ([, dependent, needed]) => [dependent!, needed!])
}

async function findDependents(
  ...[{ path, imported }, tree]: Parameters<DependentsFinder>
): Promise<InstalledDependent[]> {
  const folder = parentOf(path)
  const edges = await knownEdges(folder, tree)
  if (!edges) throw new Error('Go does not have these modules.')
  const modules = new Set(tree.packages.map(({ name }) => name))
  const paths = imported.filter((specifier) => IMPORT_PATH.test(specifier))
  // To list packages takes far longer than to see that no module needs one of ours.
  if (paths.length === 0 || edges.every(([dependent, needed]) => modules.has(dependent) || !modules.has(needed)))
    return []
  const listing = ['list', '-e', '-buildvcs=false', '-f', '{{.ImportPath}} {{join .Deps " "}}', ...paths]
  const listed = (await askGo(listing, folder, tree)) ?? ''
  return listed.split('\n').flatMap((line) => {
    const [name = '', ...needed] = line.split(' ')
    return needed
      .filter((specifier) => upwardFrom(specifier).some((start) => modules.has(start)))
      .map((specifier) => ({ name, requiredAt: folder, needs: { specifier } }))
  })
}

/** Undefined where Go fails, or would read another `go.mod` than the one in question. */
async function askGo(args: string[], folder: string, { root, files }: DependencyTree): Promise<string | undefined> {
  const onDisk = await readFile(join(root, folder, 'go.mod'), 'utf8').catch(() => undefined)
  if (onDisk?.replaceAll('\r', '') !== textIn(files, folder, 'go.mod')) return undefined
  const options = { cwd: join(root, folder), env: { ...process.env, ...OFFLINE } }
  const result = await runProcess('go', args, options).catch(() => undefined)
  return result?.code === 0 ? result.stdout.toString() : undefined
}

/** Any module may need one that is indirect, that most build on, or that is wanted in several versions. */
function likelyEdges(changed: ReadonlySet<string>, folder: string, { files }: DependencyTree): string[][] {
  const manifest = textIn(files, folder, 'go.mod') ?? ''
  const lines = manifest.split('\n')
  const required = directivesOf(manifest).filter(({ verb }) => verb === 'require')
  const direct = new Set(
    required.filter(({ line }) => !/\/\/ ?indirect/.test(lines[line - 1]!)).map(({ words }) => words[0]),
  )
  const sums = groupedBy((textIn(files, folder, 'go.sum') ?? '').split('\n'), (line) =>
    line.includes('/go.mod ') ? line.split(' ')[0] : undefined,
  )
  const shared = [...changed].find(
    (name) => !direct.has(name) || FOUNDATION.test(name) || (sums.get(name)?.length ?? 0) > 1,
  )
  return shared === undefined ? [] : required.map(({ words }) => [words[0]!, shared])
}

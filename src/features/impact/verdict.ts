import { isLockfile, isManifest } from '../../code/files/file-kinds.js'
import { isNamedAsTest } from '../../code/files/test-files.js'
import {
  dialectOf,
  ecosystemOf,
  isCode,
  languageOf,
  MODULE_SYSTEMS,
  moduleSystemOf,
  usesWithoutImports,
} from '../../languages/lookup.js'
import { ANY_FOLDER } from '../../languages/shared/built-paths.js'
import type { LinkedPackage } from '../../languages/shared/ecosystem.js'
import type { Language } from '../../languages/shared/language.js'
import { Link, Tier } from '../../languages/shared/links.js'
import type { FileChange } from '../../repo/files/changed-lines.js'
import { memoised } from '../../util/collections.js'
import { baseNameOf, childOf, parentOf, ROOT, upwardFrom } from '../../util/paths.js'
import { asideOf, testsOfAside } from './asides.js'
import { isChore, MAKEFILE } from './chores.js'
import type { ChangeContext } from './change-context.js'
import type { ChangeSet } from './change-set.js'
import type { PassedOver } from './data.js'
import type { PackageEffect, StandIn } from './dependencies.js'
import { isDocumentation, isHousekeeping, isUsualProse } from './documentation.js'
import { versionsOf } from './versions.js'

export interface UnseenChange {
  path: string
  reason: string
  isShared: boolean
  isCode: boolean
  /** Where the change is felt, if not at `path`, and by the tests of which language. */
  at?: string
  language?: Language
}

/** How far the graph can be trusted for one changed file. */
export type Verdict =
  | { kind: 'seen' }
  /** A manifest, a lockfile or a file of a docs site, which counts only through these. `isOrigin` where its own links count too. */
  | { kind: 'through'; users: StandIn[]; unseen: UnseenChange[]; isOrigin: boolean }
  | { kind: 'passed'; reason: PassedOver['reason'] }
  /** `isShared` where it bears on every part, wherever it lies. `isCode` where its importers are known all the same. */
  | { kind: 'unseen'; reason: string; isShared: boolean; isCode: boolean }

const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$/
const SEEN: Verdict = { kind: 'seen' }

/** Looks at what changed in a file, where its path alone would select too much. */
export async function verdictsOn(context: ChangeContext, change: ChangeSet): Promise<Map<string, Verdict>> {
  const verdicts = new Map(change.files.map((file) => [file.path, verdictOn(context, file)]))
  const unseen = change.files.filter(({ path }) => verdicts.get(path)!.kind === 'unseen' && !path.startsWith('../'))
  if (unseen.length === 0) return verdicts
  const isCompared = ({ path }: FileChange): boolean =>
    WORKFLOW.test(path) ||
    MAKEFILE.test(baseNameOf(path)) ||
    ['config', 'generated'].includes(context.roleOf(path)) ||
    isManifest(path)
  const versions = await versionsOf(context.snapshot, { ...change, files: unseen.filter(isCompared) })
  const packages = new (await import('./dependencies.js')).PackageUsers(context)
  const testsIn = memoised((folder) => testsOfAside(context, folder))
  for (const { path, deleted } of unseen) {
    const edited = versions.get(path)
    if (WORKFLOW.test(path)) {
      const text = edited?.now ?? context.snapshot.reader.unmaskedText(path)
      // A workflow that is gone runs nothing.
      const matters = !deleted && (await import('./workflows.js')).bearsOnTests(text, edited?.before)
      if (!matters) verdicts.set(path, { kind: 'passed', reason: 'housekeeping' })
      continue
    }
    if (isChore(context, path, edited)) {
      verdicts.set(path, { kind: 'through', users: [], unseen: [], isOrigin: true })
      continue
    }
    const effect = edited && !isSample(context, path) ? await packages.effectOf(edited) : undefined
    const aside = asideOf(context, path)
    if (effect) verdicts.set(path, throughPackages(context, path, effect, testsIn))
    else if (aside !== undefined)
      verdicts.set(path, { kind: 'through', users: testsIn(aside), unseen: [], isOrigin: true })
  }
  return verdicts
}

/** Each user of a package counts as if it had changed. */
function throughPackages(
  context: ChangeContext,
  path: string,
  effect: PackageEffect,
  testsIn: (aside: string) => StandIn[],
): Verdict {
  const [users, unseen]: [StandIn[], UnseenChange[]] = [[...effect.readers], []]
  const widen = (at: string, doubt: Omit<UnseenChange, 'path' | 'at'>): unknown => {
    const aside = asideOf(context, at)
    return aside === undefined ? unseen.push({ ...doubt, path, at }) : users.push(...testsIn(aside))
  }
  for (const user of new Map(effect.users.toReversed().map((each) => [each.path, each])).values()) {
    const verdict = verdictOn(context, { path: user.path, deleted: false })
    if (verdict.kind !== 'passed') users.push(user)
    if (verdict.kind === 'unseen' && !(verdict.isCode && ['tooling', 'example'].includes(context.roleOf(user.path))))
      widen(user.path, { ...verdict, reason: `${user.path} ${user.reason}` })
  }
  for (const { path: folder, reason, language } of effect.wide)
    widen(childOf(folder, baseNameOf(path)), { reason, language, isShared: folder === ROOT, isCode: false })
  return users.length + unseen.length > 0
    ? { kind: 'through', users, unseen, isOrigin: false }
    : { kind: 'passed', reason: 'unused' }
}

function verdictOn(context: ChangeContext, { path, deleted }: FileChange): Verdict {
  const { links, snapshot } = context
  const unseen = (what: string, isShared = false): Verdict => ({
    kind: 'unseen',
    reason: `${path} ${what}`,
    isShared,
    isCode: false,
  })
  const passed = (reason: PassedOver['reason']): Verdict => ({ kind: 'passed', reason })
  const name = baseNameOf(path)
  const node = links.nodeOf(path)
  if (snapshot.listing.hiddenBecause(path) === 'ignored_by_config' && !path.startsWith('../')) return passed('ignored')
  if (node !== undefined && context.isTest[node] && !isManifest(path)) return SEEN
  if (isDocumentation(path) || isHousekeeping(path)) {
    const readers = node === undefined ? [] : readersOf(context, node)
    if (readers.some((reader) => context.isTest[reader] === 1 || leadsToTest(context, reader))) return SEEN
    const reader = readers
      .map((each) => links.paths[each]!)
      .find((each) => context.roleOf(each) === 'source' && usesWithoutImports(each))
    if (reader !== undefined) return unseen(`is read by ${reader}, whose users are unknown`)
    return passed(isDocumentation(path) ? 'prose' : 'housekeeping')
  }
  if (path.startsWith('../'))
    return leansOn(context, path)
      ? unseen('lies outside the root, which may depend on it', true)
      : passed('outside_root')

  const isAtRoot = parentOf(path) === ROOT
  const role = context.roleOf(path)
  if (isLockfile(path)) return unseen('is a lockfile', isAtRoot)
  if (isManifest(path) && !isSample(context, path)) return unseen('is a manifest', isAtRoot)
  if (context.ignored.includes(path) && role !== 'source' && !leadsToTest(context, node!)) return passed('ignored')
  if (role === 'config' && (!isCode(path) || /[.-]config\.|^\./.test(name) || isAtRoot))
    return unseen('is configuration', isAtRoot)
  if (node === undefined) return unseen('is not read, so its users are unknown')
  const typed = context.index.typedPathOf(path)
  if (!isCode(typed))
    return isOwnedSnapshot(context, node) ? SEEN : unseen('is a data file, whose readers no import shows')
  // Where imports are not followed, nothing shows who needed a `test_helper`.
  const mayBeHelper = !moduleSystemOf(path) && /helper|util|setup|support|common|base/i.test(name)
  if (deleted && isNamedAsTest(name) && role === 'test' && !mayBeHelper && !leadsToTest(context, node))
    return passed('deleted_test')
  if (!isResolved(context, typed)) return unseen(`is ${dialectOf(typed)!.id}, whose imports are not followed here`)
  if (typed !== path && context.index.fact('hints', path).traits.includes('program'))
    return unseen('is a script, which may be started by its name')
  if (leadsToTest(context, node)) return SEEN
  return { kind: 'unseen', reason: `no test's imports reach ${path}`, isShared: false, isCode: true }
}

/**
 * The code that may read a document. Tools mention the `README.md` of any package, and name its folder, so that one
 * counts only where a path is built to it, a test gives its path, or a compiler embeds it.
 */
function readersOf({ links, index, parts, isTest }: ChangeContext, node: number): number[] {
  const path = links.paths[node]!
  const isOfPackage =
    isUsualProse(path) && (parentOf(path) === ROOT || parts.resolvedMap.manifestsAt(parentOf(path)) !== undefined)
  return links.dependentsOf(node, Link.guess).flatMap(({ node: reader, kind }) => {
    const from = links.paths[reader]!
    if (kind === Link.guess) return isUsualProse(path) ? [] : reader
    const isWrittenOut = (): boolean =>
      index
        .fact('hints', from)
        .quoted.some(
          (name) => name.endsWith(`/${baseNameOf(path)}`) && (name.startsWith(ANY_FOLDER) || isTest[reader] === 1),
        )
    return !isOfPackage || kind === Link.import || moduleSystemOf(from)?.embedsFiles === true || isWrittenOut()
      ? reader
      : []
  })
}

/** A manifest among the tests is their data, unless it makes them a workspace. */
function isSample({ roleOf, parts }: ChangeContext, path: string): boolean {
  return roleOf(path) === 'fixture' && !parts.resolvedMap.manifestsAt(parentOf(path))
}

function isOwnedSnapshot({ links }: ChangeContext, node: number): boolean {
  return links.paths[node]!.endsWith('.snap') && links.dependentsOf(node, Link.name).length > 0
}

function isResolved({ parts }: ChangeContext, path: string): boolean {
  const system = moduleSystemOf(path)
  if (!system?.needsManifest) return system !== undefined
  const isOwn = (known: LinkedPackage): boolean => languageOf(path)!.ecosystems!.includes(ecosystemOf(known))
  return upwardFrom(path).some((folder) => parts.resolvedMap.manifestsAt(folder)?.packages.some(isOwn))
}

/** Whether a test depends on the file for sure. A link that is merely possible is no reason to feel safe. */
function leadsToTest({ links, isTest }: ChangeContext, origin: number): boolean {
  const { starts, dependents, kinds } = links.columns
  const met = new Set([origin])
  for (const target of met) {
    for (let at = starts[target]!; at < starts[target + 1]!; at++) {
      if (kinds[at]! > Tier.implied) continue
      if (isTest[dependents[at]!]) return true
      met.add(dependents[at]!)
    }
  }
  return false
}

/** How manifests point at a folder beside their own. */
const POINTS_OUTWARD = /workspace:|workspace\s*=\s*true|["'\s:]\.\.\/|"\*"|<parent>|\bproject\(/

const outwardTexts = new WeakMap<ChangeContext, string>()

/**
 * Whether the root may depend on a file outside it. That file cannot be read, so this goes by where it lies and by what
 * the root's own files say.
 */
function leansOn(context: ChangeContext, path: string): boolean {
  const folders = parentOf(path)
    .split('/')
    .filter((name) => name !== '..')
  // Lockfiles and shared configs lie in the folders above.
  if (folders.length === 0 || folders[0]!.startsWith('.')) return true
  if (!outwardTexts.has(context)) outwardTexts.set(context, outwardTextOf(context))
  const text = outwardTexts.get(context)!
  return (
    POINTS_OUTWARD.test(text) ||
    folders.some((name) => !/^(?:src|lib|tests?|packages)$/.test(name) && hasWord(text, name))
  )
}

/** Manifests, compiler configs, imports, and the quoted paths that lead upward. */
function outwardTextOf({ snapshot, index, links }: ChangeContext): string {
  const isConfig = (path: string): boolean =>
    isManifest(path) || MODULE_SYSTEMS.some(({ configs }) => configs?.test(baseNameOf(path)))
  const imported = index
    .pathsWith('imports')
    .flatMap((path) => index.fact('imports', path))
    .flatMap(({ specifier, names = [] }) => [specifier, ...names.map(({ name }) => name)])
  const upward = index
    .pathsWith('hints')
    .map((path) => index.fact('hints', path))
    .flatMap(({ quoted, prefixes }) => [...quoted, ...prefixes].filter((name) => name.includes('../')))
  return [
    ...links.paths.filter(isConfig).map((path) => snapshot.reader.unmaskedText(path)),
    ...[...imported, ...upward].map((name) => name.replaceAll('../', '')),
  ].join('\n')
}

function hasWord(text: string, name: string): boolean {
  return new RegExp(`(?<![\\w-])${name.replace(/\W/g, '.')}(?![\\w-])`).test(text)
}

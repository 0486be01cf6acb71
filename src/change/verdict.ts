import { Link, Tier } from '../graph/links/kinds.js'
import { moduleSystemOf } from '../languages/imports/index.js'
import { isCode, languageOf } from '../languages/index.js'
import { baseNameOf, parentOf, ROOT, upwardFrom } from '../repo/folders.js'
import { isManifest } from '../workspaces/manifest-names.js'
import type { PassedOver } from './data.js'
import type { Change } from './hunks.js'
import { leansOn } from './outside.js'
import { isHousekeeping, isProse, isUsualProse } from './prose.js'
import type { Setting } from './setting.js'

/** How far the graph can be trusted for one changed file. */
export type Verdict =
  | { kind: 'seen' }
  | { kind: 'passed'; reason: PassedOver['reason'] }
  /** `isShared` where it bears on every part, wherever it lies. `isCode` where its importers are known all the same. */
  | { kind: 'unseen'; reason: string; isShared: boolean; isCode: boolean }

const LOCKFILE = /[.-]lock(?:\.\w+|b|file)?$|^go\.(?:work\.)?sum$|^npm-shrinkwrap\.json$/

const SEEN: Verdict = { kind: 'seen' }

export function verdictOn(setting: Setting, { path, deleted }: Change): Verdict {
  const { links, snapshot } = setting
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
  if (isProse(path) || isHousekeeping(path))
    return node !== undefined && isReadByCode(setting, node) ? SEEN : passed(isProse(path) ? 'prose' : 'housekeeping')
  if (path.startsWith('../'))
    return leansOn(setting, path)
      ? unseen('lies outside the root, which may depend on it', true)
      : passed('outside_root')

  const isAtRoot = parentOf(path) === ROOT
  const role = setting.roleOf(path)
  if (LOCKFILE.test(name) && !isCode(path)) return unseen('is a lockfile', isAtRoot)
  if (isManifest(path) && role !== 'fixture') return unseen('is a manifest', isAtRoot)
  if (node !== undefined && setting.isTest[node]) return SEEN
  if (setting.ignored.includes(path) && role !== 'source' && !leadsToTest(setting, node!)) return passed('ignored')
  if (role === 'config' && (!isCode(path) || /[.-]config\.|^\./.test(name) || isAtRoot))
    return unseen('is configuration', isAtRoot)
  if (node === undefined) return unseen('is not read, so its users are unknown')
  if (!isCode(path))
    return isOwnedSnapshot(setting, node) ? SEEN : unseen('is a data file, whose readers no import shows')
  if (deleted && isNamedAsTest(name) && !leadsToTest(setting, node)) return passed('deleted_test')
  if (!isResolved(setting, path)) return unseen(`is ${languageOf(path)!.id}, whose imports are not followed here`)
  if (leadsToTest(setting, node)) return SEEN
  return { kind: 'unseen', reason: `no test's imports reach ${path}`, isShared: false, isCode: true }
}

function isNamedAsTest(name: string): boolean {
  return /^test_|^tests\.py$|[._-](?:tests?|spec)\.\w+$|[a-z\d](?:Tests?|Spec|IT)\.\w+$/.test(name)
}

/** A mention of a `README.md` says little, unless a compiler embeds the file. Nor does that of a folder of docs. */
function isReadByCode(setting: Setting, node: number): boolean {
  const { links, isTest } = setting
  const isUsual = isUsualProse(links.paths[node]!)
  return links.dependentsOf(node, Link.guess).some(({ node: reader, kind }) => {
    const mayEmbed = /\.(?:go|rs)$/.test(links.paths[reader]!) && kind !== Link.guess
    const isRead = kind === Link.import || mayEmbed || (!isUsual && (kind !== Link.folder || isTest[reader]))
    return isRead && (isTest[reader] || leadsToTest(setting, reader))
  })
}

function isOwnedSnapshot({ links }: Setting, node: number): boolean {
  return links.paths[node]!.endsWith('.snap') && links.dependentsOf(node, Link.name).length > 0
}

/** Go and Rust say what a name means in their manifests. */
function isResolved({ parts }: Setting, path: string): boolean {
  const system = moduleSystemOf(path)
  if (system !== 'go' && system !== 'rust') return system !== undefined
  const ecosystem = system === 'go' ? 'go' : 'cargo'
  return upwardFrom(path).some((folder) =>
    parts.atlas.manifestsAt(folder)?.packages.some((known) => known.ecosystem === ecosystem),
  )
}

/** Whether a test depends on the file for sure. A link that is merely possible is no reason to feel safe. */
function leadsToTest({ links, isTest }: Setting, origin: number): boolean {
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

import { Link, Tier } from '../graph/links/kinds.js'
import { roleOf } from '../indexing/roles.js'
import { moduleSystemOf } from '../languages/imports/index.js'
import { isCode, languageOf } from '../languages/index.js'
import { baseNameOf, parentOf, ROOT, upwardFrom } from '../repo/folders.js'
import { isManifest } from '../workspaces/manifest-names.js'
import type { PassedOver } from './data.js'
import type { Change } from './hunks.js'
import { leansOn } from './outside.js'
import type { Setting } from './setting.js'

/** How far the graph can be trusted for one changed file. */
export type Verdict =
  | { kind: 'seen' }
  | { kind: 'passed'; reason: PassedOver['reason'] }
  /** `isShared` where it bears on every part, wherever it lies. `isCode` where its importers are known all the same. */
  | { kind: 'unseen'; reason: string; isShared: boolean; isCode: boolean }

const LOCKFILE = /[.-]lock(?:\.\w+|b|file)?$|^go\.(?:work\.)?sum$|^npm-shrinkwrap\.json$/
const ALWAYS_PROSE =
  /^(?:readme|change(?:log|s)|history|news|licen[cs]e|copying|notice|authors|contribut(?:ing|ors)|code_of_conduct|security|maintainers|agents|claude)(?:[._-][\w.-]*)?$/i
const MARKED_UP = /\.(?:md|mdx|markdown|rst|adoc|asciidoc|rdoc|org|tex|pod|[1-8])$/i
const PICTURE = /\.(?:png|jpe?g|gif|svg|webp|ico|pdf)$/i
const DOCS_FOLDER =
  /(?:^|\/)(?:docs?|documentation|changelog(?:\.d)?|changes|news(?:fragments)?|releases?(?:[_-]?notes)?)\//i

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
  if (isProse(path)) return node !== undefined && isReadByCode(setting, node) ? SEEN : passed('prose')
  if (path.startsWith('../'))
    return leansOn(setting, path)
      ? unseen('lies outside the root, which may depend on it', true)
      : passed('outside_root')

  const isAtRoot = parentOf(path) === ROOT
  const role = setting.roleOf(path)
  if (LOCKFILE.test(name)) return unseen('is a lockfile', isAtRoot)
  if (isManifest(path) && role !== 'fixture') return unseen('is a manifest', isAtRoot)
  if (node !== undefined && setting.isTest[node]) return SEEN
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

/** Text among the code, such as a template or a word list, is data. */
function isProse(path: string): boolean {
  const role = roleOf(path.replace(/^(?:\.\.\/)+/, ''))
  if (isCode(path) || role === 'config' || (/requirements|constraints/.test(path) && path.endsWith('.txt')))
    return false
  if (
    ALWAYS_PROSE.test(baseNameOf(path)) &&
    (role === 'docs' || role === 'changelog' || !baseNameOf(path).includes('.'))
  )
    return true
  if (role === 'fixture') return /^readme\.md$/i.test(baseNameOf(path)) && !/fixture|testdata|sample/.test(path)
  if (MARKED_UP.test(path)) return !/(?:^|\/)(?:templates?|prompts?|resources)\//.test(path) || DOCS_FOLDER.test(path)
  return DOCS_FOLDER.test(path) && (path.endsWith('.txt') || PICTURE.test(path) || role === 'changelog')
}

/** Tools write and mention a `README.md` or a `CHANGELOG.md` all the time, so for those only an import counts. */
function isReadByCode(setting: Setting, node: number): boolean {
  const path = setting.links.paths[node]!
  const isUsual = ALWAYS_PROSE.test(baseNameOf(path)) || setting.roleOf(path) === 'changelog'
  return setting.links
    .dependentsOf(node, isUsual ? Link.import : Link.guess)
    .some(({ node: reader, kind }) =>
      kind === Link.folder ? setting.isTest[reader] : setting.isTest[reader] || leadsToTest(setting, reader),
    )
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

import { groupedBy } from '../../util/collections.js'
import { stringsOf, tableAt, type Table } from '../../util/loose-values.js'
import { holds, parentOf } from '../../util/paths.js'
import {
  differencesOf,
  keysDiffering,
  type DependencyChange,
  type DependencyRules,
  type DependencyTree,
  type Difference,
  type Versions,
} from '../shared/dependencies.js'
import { lockRules, type LockGraph } from '../shared/lock-graph.js'
import { parseToml } from '../shared/manifest-text.js'

const REQUIREMENT = /^(?:workspace\.|target\..+\.)?(?:dev-|build-)?dependencies\.[^.]+$/
const DESCRIPTION =
  /^(?:workspace\.)?package\.(?:version|description|authors|license|license-file|keywords|categories|homepage|repository|documentation|readme|publish|include|exclude)$/
const CHORE = /^(?:workspace\.)?(?:lints\.(?:clippy|rustdoc)|(?:package\.)?metadata\.(?:docs|release)|badges)$/

const locks = lockRules([[/^Cargo\.lock$/, readLock]])

export const dependencyRules: DependencyRules = {
  comparers: [[/^Cargo\.toml$/, compareManifests], ...locks.comparers],
  dependents: locks.dependents,
  tools: /^libtest/,
  bystanders: /^cargo-husky$/,
  keysOf: (name) => [name.replaceAll('-', '_')],
  keysImportedBy: () => [],
  keysMentionedIn: (path, text) =>
    path.endsWith('.rs') ? (text.match(/\b\w+(?=::|!)|(?<=\b(?:use|crate) )\w+/g) ?? []) : [],
  descriptionReaders: /CARGO_PKG_|Cargo\.toml|\bcrate_\w+!|\bcommand!|#\[(?:command|clap|structopt)\b/,
}

function compareManifests(
  { path, before, now }: Versions,
  { files, packages }: DependencyTree,
): DependencyChange | undefined {
  const isKnown = (at: string): boolean => [REQUIREMENT, DESCRIPTION, CHORE].some((place) => place.test(at))
  const differences = differencesOf(parseToml(path, before), parseToml(path, now), isKnown)
  if (!differences.every(({ at }) => isKnown(at))) return undefined
  // A release raises the versions by which the crates here require each other.
  const isRelease = (each: Difference): boolean =>
    'path' in tableAt(each.now) && keysDiffering(each.before, each.now).join() === 'version'
  const required = differences.filter((each) => REQUIREMENT.test(each.at) && !isRelease(each))
  // Features are unified over the workspace, so they bear on crates that never name this one.
  if (required.some((each) => keysDiffering(each.before, each.now).some((key) => /features|optional/.test(key))))
    return undefined
  const foldersOf = ({ keys }: Difference): string[] =>
    keys[0] === 'workspace'
      ? packages
          .filter(({ file }) => holds(parentOf(path), file) && files.text(file)?.includes(keys.at(-1)!))
          .map((known) => known.path)
      : [parentOf(path)]
  return {
    packages: required.flatMap((each) =>
      foldersOf(each).map((requiredAt) => ({
        name: each.keys.at(-1)!,
        requiredAt,
        isOnlyByName: each.before === undefined,
      })),
    ),
    isDescribed: differences.some(({ at }) => DESCRIPTION.test(at)),
  }
}

/** A dependency is written with its version only where there are several. A crate without a source is one of ours. */
function readLock(text: string, path: string, { packages }: DependencyTree): LockGraph {
  const entries = [parseToml(path, text).package ?? []].flat().map((entry) => tableAt(entry))
  const idOf = ({ name, version }: Table): string => `${String(name)} ${String(version)}`
  const ids = groupedBy(entries.filter(({ source }) => source).map(idOf), (id) => id.split(' ')[0])
  const idsOf = (written: string): string[] =>
    (ids.get(written.split(' ')[0]!) ?? []).filter((id) => !written.includes(' ') || `${written} `.startsWith(`${id} `))
  const graph: LockGraph = { packages: new Map(), required: [] }
  for (const entry of entries) {
    const listed = stringsOf(entry.dependencies)
    const needs = listed.flatMap(idsOf)
    const folder = packages.find(({ name }) => name === entry.name)?.path ?? parentOf(path)
    if (entry.source)
      graph.packages.set(idOf(entry), {
        name: String(entry.name),
        content: JSON.stringify([entry.version, entry.source, entry.checksum]),
        needs,
        unlocked: listed.filter((written) => idsOf(written).length === 0).map((written) => written.split(' ')[0]!),
      })
    else graph.required.push(...needs.map((id) => ({ folder, name: id.split(' ')[0]!, id })))
  }
  return graph
}

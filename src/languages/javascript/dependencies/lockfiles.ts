import { parseJsonDocument } from '../../../repo/config/json-document.js'
import { groupedBy } from '../../../util/collections.js'
import { isTable, jsonOrUndefined, stringOf, stringsOf, tableAt } from '../../../util/loose-values.js'
import { childOf, holds, parentOf, resolveFrom, ROOT, upwardFrom } from '../../../util/paths.js'
import type { DependencyTree } from '../../shared/dependencies.js'
import type { LockedPackage, LockGraph } from '../../shared/lock-graph.js'
import { FAILSAFE_SCHEMA, loadAll } from './yaml.js'

export const SECTIONS = ['dependencies', 'devDependencies', 'optionalDependencies', 'peerDependencies']

const requirementsOf = (entry: unknown, sections = SECTIONS): [name: string, value: unknown][] =>
  sections.flatMap((section) => Object.entries(tableAt(entry, section)))

/** A peer may be declared only as optional. */
const namesRequiredBy = (entry: unknown): string[] =>
  requirementsOf(entry, [...SECTIONS, 'peerDependenciesMeta']).map(([name]) => name)

const nameIn = (descriptor: string): string => /^@?[^@]*/.exec(descriptor)![0]

export function documentsOf(yaml: string): unknown[] {
  return loadAll(yaml, { schema: FAILSAFE_SCHEMA })
}

/** From version 2 on, each package stands under the folder that it is installed in. */
export function readNpmLock(text: string, path: string): LockGraph | undefined {
  const entries = new Map(Object.entries(tableAt(JSON.parse(text), 'packages')))
  const idOf = (from: string, name: string): string | undefined =>
    upwardFrom(from || ROOT)
      .map((folder) => childOf(folder, `node_modules/${name}`))
      .find((id) => entries.has(id))
  const graph: LockGraph = { packages: new Map(), required: [] }
  for (const [id, entry] of entries) {
    const installed = /node_modules\/((?:@[^/]+\/)?[^/]+)$/.exec(id)?.[1]
    const { version, integrity, resolved, link } = tableAt(entry)
    const names = namesRequiredBy(entry)
    if (installed === undefined)
      graph.required.push(
        ...names.map((name) => ({ folder: resolveFrom(parentOf(path), id), name, id: idOf(id, name) })),
      )
    else if (!link)
      graph.packages.set(id, {
        name: installed,
        content: JSON.stringify([version, integrity ?? resolved]),
        needs: names.flatMap((name) => idOf(id, name) ?? []),
        unlocked: names.filter((name) => tableAt(entries.get(idOf(id, name) ?? '')).link),
      })
  }
  return entries.has('') ? graph : undefined
}

/** Versions 6 and 9. The first of two documents holds the version of pnpm itself, which the manifest has too. */
export function readPnpmLock(text: string, path: string): LockGraph | undefined {
  const lock = tableAt(documentsOf(text).at(-1))
  if (!/^[69]\./.test(stringOf(lock.lockfileVersion) ?? '')) return undefined
  const snapshots = new Map(
    Object.entries(tableAt(lock.snapshots ?? lock.packages)).map(([id, entry]) => [id.replace(/^\//, ''), entry]),
  )
  const idOf = ([name, value]: [string, unknown]): string | undefined => {
    const version = stringOf(value) ?? stringOf(tableAt(value).version) ?? ''
    return [`${name}@${version}`, version.replace(/^\//, '')].find((id) => snapshots.has(id))
  }
  const packages = [...snapshots].map(([id, entry]): [string, LockedPackage] => {
    const release = id.split('(')[0]!
    const { resolution } = tableAt(lock.snapshots ? tableAt(lock.packages)[release] : entry)
    const content = JSON.stringify([release, resolution, /^[^(]*\(patch_hash=(\w+)/.exec(id)?.[1]])
    const needed = requirementsOf(entry, ['dependencies', 'optionalDependencies'])
    const unlocked = needed.filter((each) => idOf(each) === undefined).map(([name]) => name)
    return [id, { name: nameIn(id), content, needs: needed.flatMap((each) => idOf(each) ?? []), unlocked }]
  })
  return {
    packages: new Map(packages),
    required: Object.entries(tableAt(lock.importers ?? { '.': lock })).flatMap(([folder, entry]) =>
      requirementsOf(entry).map((each) => ({
        folder: resolveFrom(parentOf(path), folder),
        name: each[0],
        id: idOf(each),
      })),
    ),
  }
}

/** Its entries stand under the ranges that they answer. What the workspaces require is read from their manifests. */
export function readYarnLock(text: string, path: string, { files, packages }: DependencyTree): LockGraph {
  // The first format is YAML but for the colon before a value, and the quotes around each range of a list.
  const yaml = /^__metadata:/m.test(text)
    ? text
    : text
        .replace(/^( +(?:"[^"\n]*"|[^\s"]+)) (?=\S)/gm, '$1: ')
        .replace(/^([^\s#].*):$/gm, (_, ranges: string) => `${JSON.stringify(ranges.replaceAll('"', ''))}:`)
  const entries = Object.entries(tableAt(documentsOf(yaml)[0])).filter(
    ([id]) => id !== '__metadata' && !id.includes('@workspace:'),
  )
  const byRange = new Map(entries.flatMap(([id]) => id.split(', ').map((range) => [range, id])))
  const byName = groupedBy(
    entries.map(([id]) => id),
    nameIn,
  )
  // A peer, a patch, a catalog and a resolution have no entry under their range, so any of that name may be meant.
  const idsOf = ([name, value]: [string, unknown]): string[] => {
    const id = byRange.get(`${name}@${String(value)}`) ?? byRange.get(`${name}@npm:${String(value)}`)
    return (byName.get(name) ?? []).filter((each) => id === undefined || each === id || each.includes('@patch:'))
  }
  return {
    packages: new Map(
      entries.map(([id, entry]) => {
        const { version, resolution, resolved, integrity, checksum } = tableAt(entry)
        return [
          id,
          {
            name: nameIn(id),
            content: JSON.stringify([version, resolution, integrity ?? checksum ?? resolved]),
            needs: requirementsOf(entry).flatMap(idsOf),
            unlocked: requirementsOf(entry).flatMap((each) => (idsOf(each).length === 0 ? each[0] : [])),
          },
        ]
      }),
    ),
    required: manifestsBelow(parentOf(path), packages).flatMap((file) =>
      requirementsOf(jsonOrUndefined(files.text(file) ?? '')).flatMap((each) =>
        idsOf(each).map((id) => ({ folder: parentOf(file), name: each[0], id })),
      ),
    ),
  }
}

export function manifestsBelow(folder: string, packages: DependencyTree['packages']): string[] {
  return [
    ...new Set([
      childOf(folder, 'package.json'),
      ...packages.map(({ file }) => file).filter((file) => holds(folder, file)),
    ]),
  ]
}

/** A package that is installed inside another stands under both of their names. */
export function readBunLock(text: string, path: string): LockGraph | undefined {
  const lock = tableAt(parseJsonDocument(text).value)
  const entries = new Map(Object.entries(tableAt(lock.packages)).map(([id, entry]) => [id, [entry].flat()]))
  const idOf = (from: string, name: string): string | undefined =>
    upwardFrom(from || ROOT)
      .filter((outer) => !/(?:^|\/)@[^/]*$/.test(outer))
      .map((outer) => childOf(outer, name))
      .find((id) => entries.has(id))
  const isOwn = (id = ''): boolean => stringOf(entries.get(id)?.[0])?.includes('@workspace:') ?? false
  const packages = [...entries].map(([id, parts]): [string, LockedPackage] => {
    const texts = stringsOf(parts)
    const names = isOwn(id) ? [] : namesRequiredBy(parts.find(isTable))
    const needs = names.flatMap((name) => idOf(id, name) ?? [])
    const unlocked = names.filter((name) => isOwn(idOf(id, name)))
    const patch = stringOf(tableAt(lock.patchedDependencies)[texts[0] ?? ''])
    return [id, { name: nameIn(texts[0] ?? id), content: [...texts, patch].join(), needs, unlocked }]
  })
  const required = Object.entries(tableAt(lock.workspaces)).flatMap(([folder, entry]) =>
    namesRequiredBy(entry).map((name) => ({
      folder: resolveFrom(parentOf(path), folder),
      name,
      id: idOf(folder && (stringOf(tableAt(entry).name) ?? ''), name),
    })),
  )
  return isTable(lock.workspaces) ? { packages: new Map(packages), required } : undefined
}

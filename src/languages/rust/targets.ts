import type { Files } from '../../repo/files/cached.js'
import { memoised } from '../../util/collections.js'
import { stringOf, stringsOf, tableAt, type Table } from '../../util/loose-values.js'
import { baseNameOf, below, childOf, holds, parentOf, resolveFrom } from '../../util/paths.js'
import { parseToml } from '../shared/manifest-text.js'
import { nearestWith } from '../shared/runner.js'
import { bothGates, fileGateOf, itemsOf, moduleGateIn, type CfgGate } from './test-items.js'

/** What Cargo builds as one program or library. */
export interface Target {
  kind: 'lib' | 'bin' | 'test' | 'example' | 'bench'
  name: string
  root: string
  /** Its entry in the manifest, which is empty for one that Cargo finds by itself. */
  settings: Table
}

export interface Crate {
  folder: string
  manifest: Table
}

/** Where a file stands in its crate. */
export interface CratePlace {
  crate: Crate
  /** Undefined where no target's files can be told to include it. */
  target: Target | undefined
  /** What it takes for the file to be built at all. */
  gate: CfgGate
}

const FOLDERS = { test: 'tests', example: 'examples', bench: 'benches', bin: 'src/bin' } as const

export function placeFinder(files: Files): (path: string) => CratePlace | undefined {
  const crateAt = memoised((folder): Crate => {
    try {
      return { folder, manifest: parseToml('', files.text(childOf(folder, 'Cargo.toml')) ?? '') }
    } catch {
      // It is reported where manifests are read.
      return { folder, manifest: {} }
    }
  })
  /** The target whose root a file is. */
  const targetAt = ({ folder, manifest }: Crate, root: string): Target | undefined => {
    const inside = below(folder, root)
    const lib = tableAt(manifest, 'lib')
    if (root === resolveFrom(folder, stringOf(lib.path) ?? 'src/lib.rs'))
      return { kind: 'lib', name: '', root, settings: lib }
    for (const [kind, usual] of Object.entries(FOLDERS) as [Target['kind'], string][]) {
      const found = new RegExp(`^${usual}/([^/]+?)(?:/main)?\\.rs$`).exec(inside)?.[1]
      const isMain = kind === 'bin' && inside === 'src/main.rs'
      const entries = [manifest[kind] ?? []].flat().map((entry) => tableAt(entry))
      const settings = entries.find(({ name, path }) =>
        typeof path === 'string'
          ? resolveFrom(folder, path) === root
          : name === (isMain ? tableAt(manifest, 'package').name : found),
      )
      const isFound =
        (found !== undefined || isMain) &&
        tableAt(manifest, 'package')[`auto${baseNameOf(usual).replace('bin', 'bins')}`] !== false
      if (settings ?? isFound)
        return { kind, name: stringOf(settings?.name) ?? found ?? '', root, settings: settings ?? {} }
    }
    return undefined
  }
  const itemsIn = memoised((path) => itemsOf(files.text(path) ?? ''))
  const placeOf = memoised((path): CratePlace | undefined => {
    const home = nearestWith(files, path, ['Cargo.toml'])
    if (home === undefined) return undefined
    const crate = crateAt(home)
    const target = targetAt(crate, path)
    const gate = fileGateOf(files.text(path) ?? '')
    if (target)
      return {
        crate,
        target,
        gate: bothGates(gate, { features: stringsOf(target.settings['required-features']), isConditional: false }),
      }
    const module = baseNameOf(path) === 'mod.rs' ? parentOf(path) : path.replace(/\.rs$/, '')
    const [name, folder] = [baseNameOf(module), parentOf(module)]
    const parents = [`${folder}.rs`, ...['mod.rs', 'lib.rs', 'main.rs'].map((file) => childOf(folder, file))].filter(
      (file) => file !== path && holds(home, file) && files.has(file) && !/^(?:lib|main)$/.test(name),
    )
    const parent = parents.find((file) => files.text(file)?.includes(`mod ${name};`)) ?? parents[0]
    const around = parent === undefined ? undefined : placeOf(parent)
    if (!around) return { crate, target: undefined, gate }
    return { ...around, gate: [around.gate, moduleGateIn(itemsIn(parent!), name)].reduce(bothGates, gate) }
  })
  return placeOf
}

/** Whether `cargo test` runs a target's `#[test]` functions, and its examples. */
export function testedIn({ kind, settings }: Target): { functions: boolean; examples: boolean } {
  return {
    functions: kind === 'example' || kind === 'bench' ? settings.test === true : settings.test !== false,
    examples: kind === 'lib' && settings.doctest !== false,
  }
}

export interface CrateFeatures {
  /** Those that a stable compiler builds without further flags, and those that are on by default. */
  offered: Set<string>
  usual: Set<string>
  /** False where the crate says that some rule each other out. */
  addUp: boolean
}

export function featuresOf(files: Files, { folder, manifest }: Crate): CrateFeatures {
  const table = tableAt(manifest, 'features')
  const optional = [manifest, ...Object.values(tableAt(manifest, 'target'))]
    .flatMap((owner) => Object.entries(tableAt(owner, 'dependencies')))
    .flatMap(([name, entry]) => (tableAt(entry).optional === true ? name : []))
  const withImplied = (names: readonly string[]): Set<string> => {
    const all = new Set(names)
    for (const name of all) for (const implied of stringsOf(table[name])) all.add(implied)
    return all
  }
  const root = files.text(resolveFrom(folder, stringOf(tableAt(manifest, 'lib').path) ?? 'src/lib.rs')) ?? ''
  const unstable = [...root.matchAll(/cfg_attr\(\s*(?:all\(test, )?feature = "([^"]+)"\)?,\s*feature\(/g)].map(
    ([, name]) => name!,
  )
  const refusalsIn = (text: string): CfgGate[] =>
    text.includes('compile_error!')
      ? itemsOf(text).flatMap(({ code, gate }) => (code.startsWith('compile_error!') ? gate : []))
      : []
  const refusals = refusalsIn(root)
  // It refuses to build without a flag for the compiler, in the crate's root or in its own module.
  const needsFlag = (name: string): boolean =>
    refusals.some(({ features, isConditional }) => isConditional && features.join() === name) ||
    [`src/${name}.rs`, `src/${name}/mod.rs`].some(
      (file) =>
        files.has(childOf(folder, file)) &&
        /^#\[cfg\(not\(\w+\)\)\]\s+compile_error!/m.test(files.text(childOf(folder, file)) ?? ''),
    )
  const isStable = (name: string): boolean =>
    ![...withImplied([name])].some((each) => each === 'nightly' || unstable.includes(each) || needsFlag(each))
  return {
    offered: new Set([...Object.keys(table), ...optional].filter(isStable)),
    usual: withImplied(['default']),
    addUp: !refusals.some(({ features }) => features.length > 1),
  }
}

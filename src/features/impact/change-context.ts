import { fileNameOf } from '../../code/files/file-kinds.js'
import type { ImportGraph } from '../../code/graph/import-graph.js'
import type { Links } from '../../code/graph/links.js'
import type { CodeIndex } from '../../code/index/code-index.js'
import { subjectOf, testsNamedAfter } from '../../code/index/tests-named-after.js'
import type { IndexedTree } from '../../code/indexed-tree.js'
import type { SymbolGraph } from '../../code/symbols/symbol-graph.js'
import type { Role } from '../../languages/shared/file-roles.js'
import type { Config } from '../../repo/config/schema.js'
import type { FileChange } from '../../repo/files/changed-lines.js'
import { pathMatcher } from '../../repo/files/path-matcher.js'
import type { Snapshot } from '../../repo/files/snapshot.js'
import type { ResolvedMap } from '../map/model/resolved-map.js'
import { Cochange } from './cochange.js'
import { PartGraph } from './parts.js'

/** The repository, as every question about a change sees it. */
export interface ChangeContext {
  snapshot: Snapshot
  index: CodeIndex
  links: Links
  importGraph: () => Promise<ImportGraph>
  symbols: () => Promise<SymbolGraph>
  parts: PartGraph
  cochange: Cochange
  /** The nodes of the tests that may be selected, in order of path. */
  tests: number[]
  /** By node, 1 for a test that may be selected. */
  isTest: Uint8Array
  /** False for code of the product that holds its own tests, as in Rust. */
  isOnlyTest: (path: string) => boolean
  /** The tests that are named after a file. */
  namesakesOf: (path: string) => string[]
  always: number[]
  /** The paths of the tests that the config rules out. */
  ignored: string[]
  roleOf: (path: string) => Role
}

export async function buildChangeContext(
  { snapshot, index, history, importGraph, symbols, links: linksWith }: IndexedTree,
  resolvedMap: ResolvedMap,
  changes: readonly FileChange[],
  { tests: rules = {} }: Config,
): Promise<ChangeContext> {
  const gone = changes
    .filter(({ path, deleted }) => deleted && !snapshot.listing.hiddenBecause(path))
    .map(({ path }) => path)
  const links = await linksWith(
    gone,
    changes.map(({ path }) => path),
  )
  const { paths } = links
  const found = [...links.columns.tests]
  const always: number[] = []
  for (const pattern of rules.always ?? []) {
    const matches = await pathMatcher(snapshot.root, [pattern])
    const known = found.filter((node) => matches(paths[node]!))
    // A pattern that holds no test that we know names tests of a kind that we do not.
    const named = (): number[] =>
      [...paths.keys()].filter((node) => matches(paths[node]!) && !gone.includes(paths[node]!))
    always.push(...(known.length > 0 ? known : named()))
  }
  const isIgnored = await pathMatcher(snapshot.root, rules.ignore ?? [])
  const tests = [...new Set([...found, ...always])].filter((node) => !isIgnored(paths[node]!)).sort((a, b) => a - b)
  const isTest = new Uint8Array(links.nodeCount)
  for (const node of tests) isTest[node] = 1
  let graph: Promise<SymbolGraph> | undefined
  const namesakes = new Map<string, string[]>()
  return {
    snapshot,
    index,
    links,
    importGraph,
    symbols: () => (graph ??= symbols(gone)),
    parts: new PartGraph(resolvedMap),
    cochange: new Cochange(history, paths),
    tests,
    isTest,
    always: always.filter((node) => isTest[node]),
    ignored: found.filter((node) => !isTest[node]).map((node) => paths[node]!),
    roleOf: (path) => index.roleOf(path),
    namesakesOf(path) {
      // Many changed files may have one name, as manifests do.
      const name = `${fileNameOf(path)}/${subjectOf(path)}`
      if (!namesakes.has(name))
        namesakes.set(
          name,
          testsNamedAfter(index, path, (test) => isTest[links.nodeOf(test)!] === 1),
        )
      return namesakes.get(name)!
    },
    isOnlyTest: (path) => isTest[links.nodeOf(path) ?? -1] === 1 && index.roleOf(path) !== 'source',
  }
}

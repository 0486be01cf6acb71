import type { SymbolLookup } from '../../../languages/shared/symbols.js'
import { memoised } from '../../../util/collections.js'
import type { ImportGraph } from '../../graph/import-graph.js'
import type { CodeIndex } from '../../index/code-index.js'
import { holdersOf } from '../../index/word-holders.js'

/** What the index and the import graph know, without any parsing. */
export type TreeLookup = Omit<SymbolLookup, 'textOf' | 'declarationsOf' | 'exportOf' | 'outside'>

export function treeLookup(index: CodeIndex, graph: ImportGraph): TreeLookup {
  return {
    input: graph.resolverInput,
    resolve: (from, specifier) => graph.resolverOf(graph.systemOf(from)!)(from, { specifier, line: 0 }),
    definersOf: memoised((name) => graph.resolverInput.definersOf(name)),
    holdersOf: memoised((word) => holdersOf(index, word)),
    sourcesLike: (path) => graph.sources.get(graph.systemOf(path)!) ?? [],
    passesOn: (path) => index.fact('imports', path).some(({ passesOn, names }) => passesOn && !names?.length),
  }
}

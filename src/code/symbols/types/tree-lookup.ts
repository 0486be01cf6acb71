import { isCode, moduleSystemOf } from '../../../languages/lookup.js'
import type { SymbolLookup } from '../../../languages/shared/symbols.js'
import { memoised } from '../../../util/collections.js'
import type { ImportGraph } from '../../graph/import-graph.js'
import type { CodeIndex } from '../../index/code-index.js'
import { Field } from '../../index/terms/fields.js'
import { termsOfWord, WORD } from '../../index/terms/terms.js'

/** What the index and the import graph know, without any parsing. */
export type TreeLookup = Omit<SymbolLookup, 'textOf' | 'exportOf' | 'outside'>

export function treeLookup(index: CodeIndex, graph: ImportGraph): TreeLookup {
  return {
    input: graph.resolverInput,
    resolve: (from, specifier) => graph.resolverOf(moduleSystemOf(from)!)(from, { specifier, line: 0 }),
    definersOf: memoised((name) => graph.resolverInput.definersOf(name)),
    holdersOf: memoised((word) => {
      // The last term of a word is the whole of it. One as short as `x` has none.
      const term = word
        .match(WORD)
        ?.flatMap((run) => termsOfWord(run).slice(-1))
        .at(-1)
      const paths =
        term === undefined
          ? index.paths.filter(isCode)
          : index.filesWith(Field.body, term).map((file) => index.paths[file]!)
      return new Set(paths.sort())
    }),
    passesOn: (path) => index.fact('imports', path).some(({ passesOn, names }) => passesOn && !names?.length),
  }
}

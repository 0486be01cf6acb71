import { scriptLinesOf } from '../components.js'
import { languageOf } from '../index.js'
import type { Definition } from '../types.js'
import { grammarOf } from './grammars/index.js'
import { flatten, merge } from './merge.js'
import { canRestrainOptimiser } from './unoptimised.js'
import { untangle } from './untangle.js'
import { walk } from './walk.js'

const MOST_CHARACTERS = 500_000

/** A file's definitions by its syntax tree. Where there can be no such tree, they are the `scanned` ones. */
export async function parsedDefinitionsOf(
  path: string,
  fileLines: readonly string[],
  scanned: Definition[],
): Promise<Definition[]> {
  const grammar = grammarOf(path)
  if (!grammar || (grammar.swampsOptimiser && !canRestrainOptimiser())) return scanned
  const lines = /\.(?:vue|svelte)$/i.test(path) ? scriptLinesOf(fileLines) : fileLines
  const text = `${lines.join('\n')}\n`
  if (text.length > MOST_CHARACTERS) return scanned
  try {
    const { readTree } = await import('./runtime.js')
    const parsed = await readTree(grammar.wasm, text, (root) => walk(grammar, root, lines))
    if (!parsed) return scanned
    untangle(parsed.branches, 1, lines.length)
    // Without a scanner for the language, a damaged tree is the best there is.
    const definitions = parsed.sound || !languageOf(path) ? flatten(parsed.branches) : merge(parsed.branches, scanned)
    return definitions.sort((a, b) => a.line - b.line)
  } catch {
    // The runtime or the grammar is not installed, or its code failed.
    return scanned
  }
}

import { scriptLinesOf } from '../components.js'
import type { Definition } from '../types.js'
import { grammarOf } from './grammars/index.js'
import { flatten, merge } from './merge.js'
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
  if (!grammar) return scanned
  const lines = /\.(?:vue|svelte)$/i.test(path) ? scriptLinesOf(fileLines) : fileLines
  const text = `${lines.join('\n')}\n`
  if (text.length > MOST_CHARACTERS) return scanned
  try {
    const { loadLanguage, withTree } = await import('./runtime.js')
    const language = await loadLanguage(grammar.wasm)
    const parsed = language && withTree(language, text, (root) => walk(grammar, root, lines))
    if (!parsed) return scanned
    untangle(parsed.branches, 1, lines.length)
    const definitions = parsed.sound ? flatten(parsed.branches) : merge(parsed.branches, scanned)
    return definitions.sort((a, b) => a.line - b.line)
  } catch {
    // The runtime is not installed, or a grammar's own code failed.
    return scanned
  }
}

import { flatten, untangle } from '../nesting.js'
import type { Definition } from '../outline.js'
import type { TreeGrammar } from './grammar.js'
import { walk, type Branch } from './walk.js'

const MOST_CHARACTERS = 500_000

/** A file's definitions by its syntax tree. The scanner's, if it has one, stand in wherever that tree is damaged or missing. */
export async function parseDefinitions(
  grammar: TreeGrammar,
  fileLines: readonly string[],
  scanned: Definition[] | undefined,
): Promise<Definition[]> {
  const lines = grammar.codeOf?.(fileLines) ?? fileLines
  const text = `${lines.join('\n')}\n`
  if (text.length > MOST_CHARACTERS) return scanned ?? []
  try {
    const readTree = await (await import('./runtime.js')).loadParser(grammar.wasm)
    const parsed = readTree(text, (root) => walk(grammar, root, lines))
    if (!parsed) return scanned ?? []
    untangle(parsed.branches, 1, lines.length)
    const definitions = parsed.sound || !scanned ? flatten(parsed.branches) : merge(parsed.branches, scanned)
    return definitions.sort((a, b) => a.line - b.line)
  } catch {
    // The runtime or the grammar is not installed, or its code failed.
    return scanned ?? []
  }
}

/**
 * For a file that the parser did not fully understand. Near an error even a sound branch may be misread, so the
 * scanner gives the frame: a branch is taken if it fits there and has all that the scanner found in its lines.
 */
function merge(branches: readonly Branch[], scanned: readonly Definition[]): Definition[] {
  const scannedByLine: (Definition[] | undefined)[] = []
  for (const definition of scanned)
    for (let line = definition.start; line <= definition.end; line++) (scannedByLine[line] ??= []).push(definition)
  const taken: Branch[] = []
  const replaced = new Set<Definition>()

  const visit = (branch: Branch, parent?: Definition): void => {
    const { definition, children, sound } = branch
    if (!sound) {
      for (const child of children) visit(child, definition)
      return
    }
    const { start, end, depth } = definition
    const keys = new Set(flatten([branch]).map(keyOf))
    const touched = [...new Set(scannedByLine.slice(start, end + 1).flatMap((held) => held ?? []))]
    const isTwin = (other: Definition): boolean => start <= other.start && other.end <= end && keys.has(keyOf(other))
    const around = touched.filter((other) => !isTwin(other) && !replaced.has(other))
    const fits =
      around.length === depth &&
      around.every((outer) => outer.start <= start && end <= outer.end) &&
      around.at(-1)?.qualifiedName === parent?.qualifiedName
    if (!fits) return
    taken.push(branch)
    for (const twin of touched.filter(isTwin)) replaced.add(twin)
  }

  for (const branch of branches) visit(branch)
  return [...scanned.filter((definition) => !replaced.has(definition)), ...flatten(taken)]
}

function keyOf({ line, name }: Definition): string {
  return `${line} ${name}`
}

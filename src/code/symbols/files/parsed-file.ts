import type { Declared, SymbolFile, SymbolRules } from '../../../languages/shared/symbols.js'
import {
  CONSTRUCTOR,
  type Declaration,
  type FileSymbols,
  type LexicalScope,
  type Mention,
} from '../../../syntax/symbols/model.js'
import { SymbolReader } from '../../../syntax/symbols/reader.js'
import { SymbolWriter } from '../../../syntax/symbols/writer.js'
import type { TreeReader } from '../../../syntax/tree-sitter/runtime.js'
import { copyTree } from '../../../syntax/tree-sitter/syntax-node.js'
import type { LineRange } from '../../../util/lines.js'

/** One parse of a file, as it is cached. */
export interface Parse {
  symbols: FileSymbols
  isSound: boolean
  emptied: LineRange[]
  /** Of a trimmed parse: the only words whose mentions it lists. */
  words?: readonly string[]
  /** Of a narrow parse: the outer definitions that it lacks. */
  dropped?: readonly string[]
}

export function unparsed(): Parse {
  return { symbols: new SymbolWriter('').symbols, isSound: false, emptied: [] }
}

export function parseSymbols(readTree: TreeReader, rules: SymbolRules, lines: readonly string[]): Parse {
  // Empty lines cost the parser time too.
  const lineNumbers = [...lines.keys()].filter((row) => lines[row] !== '').map((row) => row + 1)
  const text = `${lineNumbers.map((line) => lines[line - 1]).join('\n')}\n`
  lineNumbers.push(lines.length + 1)
  const reader = new SymbolReader(text, lineNumbers, rules.grammar, (piece, offset) =>
    readTree(piece, (root) => (root.hasError ? undefined : copyTree(root, piece, offset))),
  )
  let isSound = false
  try {
    const root = readTree(text, (tree) => {
      isSound = !tree.hasError
      return copyTree(tree, text, 0)
    })
    if (!root) return unparsed()
    reader.value(root)
    return { symbols: reader.symbols, isSound, emptied: [] }
  } catch (error) {
    // Code may be nested deeper than the stack, and a tree with errors may lack any part that a rule expects.
    if (error instanceof RangeError || error instanceof TypeError) return unparsed()
    throw error
  }
}

const NONE: readonly Declaration[] = []

export class ParsedFile implements SymbolFile {
  readonly scopes: LexicalScope[]
  readonly declarations: Declaration[]
  readonly mentions: Mention[]
  readonly exports: number
  readonly isSound: boolean
  readonly emptied: readonly LineRange[]
  readonly words: readonly string[] | undefined
  readonly dropped: readonly string[]
  private readonly byName: (Map<string, Declaration[]> | undefined)[] = []
  private readonly symbols: (Declared | undefined)[] = []

  constructor(
    readonly path: string,
    readonly rules: SymbolRules,
    { symbols, isSound, emptied, words, dropped = [] }: Parse,
    readonly isPrelude = false,
  ) {
    ;({
      scopes: this.scopes,
      declarations: this.declarations,
      mentions: this.mentions,
      exports: this.exports,
    } = symbols)
    this.isSound = isSound
    this.emptied = emptied
    this.words = words
    this.dropped = dropped
    for (const declaration of this.declarations) {
      const names = (this.byName[declaration.scope] ??= new Map<string, Declaration[]>())
      const name = declaration.isConstructor ? CONSTRUCTOR : declaration.name
      ;(names.get(name) ?? names.set(name, []).get(name)!).push(declaration)
      // Where a constructor has a name of its own, it can be called by that too.
      if (declaration.isConstructor && !rules.hasOverloads) names.set(declaration.name, names.get(name)!)
    }
  }

  named(scope: number, name: string): readonly Declaration[] {
    return this.byName[scope]?.get(name) ?? NONE
  }

  symbol(given: Declaration | number): Declared {
    const declaration = this.declarations[typeof given === 'number' ? given : given.number]!
    const { number, at, name, kind } = declaration
    return (this.symbols[number] ??= { ...declaration, file: this, id: `${this.path}:${at}:${kind}:${name}` })
  }
}

import type { SyntaxNode } from '../tree-sitter/syntax-node.js'
import { END_OF_SCOPE, NOTHING, UNKNOWN, type CallExpr, type Declaration, type Expr, type NameSpace } from './model.js'
import { declared, either, SymbolWriter, type Word } from './writer.js'

/** Records what a node declares and mentions, and says what value it has. `expected` is the type that its place wants. */
// eslint-disable-next-line @typescript-eslint/no-invalid-void-type -- a statement has no value
export type ReadRule = (reader: SymbolReader, node: SyntaxNode, expected: Expr | undefined) => Expr | void
export type ReadRules = Readonly<Record<string, ReadRule>>

/** By the type of a node, the rules for where it stands as code and as a type. A node without one is searched for others. */
export interface SymbolGrammar {
  values: ReadRules
  types: ReadRules
  /** For code that has no rule, in place of that search. */
  otherwise?: ReadRule
}

/** What holds for the code that the reader is in. */
export interface ReaderFrame {
  /** The receiver of the method. */
  self: Expr
  /** The type that has the method. */
  owner?: Declaration
  /** The declared result of the function, and what it has returned and yielded so far. */
  result?: Expr
  returns: Expr[]
  yields: Expr[]
  /** The position at which the innermost block ends. */
  blockEnd: number
  /** The full names of the namespaces that the code stands in, the innermost first. */
  nesting?: readonly string[]
  /** The file that an attribute has named for the next module. */
  modulePath?: string
  /** The traits that attributes have named for the next type. */
  derived?: Expr[]
  /** The parameters of the template that the next declaration is. */
  template?: SyntaxNode
  /** How many macros the code stands in. */
  macroDepth?: number
  /** By name, the variables whose type a condition around the code has checked. */
  narrowed?: Map<string, Expr>
  /** What the innermost `switch` looks at. */
  subject?: Expr
  /** The names that the function assigns without declaring them. */
  outerNames?: Set<string>
}

/** Walks a syntax tree by a language's rules. */
export class SymbolReader extends SymbolWriter {
  frame: ReaderFrame = { self: UNKNOWN, returns: [], yields: [], blockEnd: END_OF_SCOPE - 1 }

  constructor(
    text: string,
    lineNumbers: readonly number[],
    private readonly grammar: SymbolGrammar,
    /** Parses a piece of text as if it started at `offset`. Undefined if it has an error. */
    readonly parse: (piece: string, offset: number) => SyntaxNode | undefined,
  ) {
    super(text, lineNumbers)
  }

  value(node: SyntaxNode | undefined, expected?: Expr): Expr {
    const rule = node && (this.grammar.values[node.type] ?? this.grammar.otherwise)
    return rule ? (rule(this, node, expected) ?? UNKNOWN) : this.besides(node?.children, UNKNOWN)
  }

  values(nodes: readonly SyntaxNode[] = []): void {
    for (const node of nodes) this.value(node)
  }

  /** Reads nodes that do not bear on a result, and gives that result back. */
  besides<Result>(nodes: readonly SyntaxNode[] | undefined, result: Result): Result {
    this.values(nodes)
    return result
  }

  /** A value of the type that the node spells. */
  type(node: SyntaxNode | undefined): Expr {
    const rule = node && this.grammar.types[node.type]
    if (rule) return rule(this, node, undefined) ?? UNKNOWN
    this.types(node?.children)
    return UNKNOWN
  }

  types(nodes: readonly SyntaxNode[] = []): Expr[] {
    return nodes.map((node) => this.type(node))
  }

  /** Undefined where no type is written. */
  annotation(node: SyntaxNode | undefined): Expr | undefined {
    return node && this.type(node)
  }

  call(callee: Expr, args: readonly SyntaxNode[]): CallExpr {
    const call: CallExpr = { is: 'call', callee, args: [] }
    if (callee.is === 'name') Object.assign(callee, { role: 'call', call })
    call.args = args.map((arg, position) => this.value(arg, { is: 'argument', call, position }))
    return call
  }

  /** Reads code that runs only where the variables have these types. */
  narrowing<Result>(checked: readonly (readonly [name: string, type: Expr])[], read: () => Result): Result {
    return checked.length === 0
      ? read()
      : this.inFrame({ narrowed: new Map([...(this.frame.narrowed ?? []), ...checked]) }, read)
  }

  /** Records the use of a variable, and gives what is known of it here. */
  variable(word: Word, space?: NameSpace): Expr {
    const mention = this.mention(word, undefined, space)
    return this.frame.narrowed?.get(word.text) ?? mention
  }

  inFrame<Result>(changes: Partial<ReaderFrame>, read: () => Result): Result {
    const outer = this.frame
    this.frame = { ...outer, ...changes }
    const result = read()
    this.frame = outer
    return result
  }

  /** Reads the parameters and the body of a function in a scope of their own, and keeps what it returns. */
  inFunction(symbol: Declaration, self: Expr, read: () => void): Expr {
    this.inScope(this.openScope('function', symbol), () =>
      this.inFrame({ self, narrowed: undefined, result: undefined, returns: [], yields: [] }, () => {
        read()
        if (!symbol.type && this.frame.returns.length > 0) symbol.value ??= either(this.frame.returns)
      }),
    )
    return declared(symbol)
  }

  /** A variable that can be named from `from` to the end of its scope. */
  local(name: Word, whole: SyntaxNode, from: number, details: Pick<Declaration, 'type' | 'value'>): Declaration {
    return this.declare('variable', name, whole, { ...details, from: this.positionOf(from), until: END_OF_SCOPE })
  }
}

export const readFirst: ReadRule = (reader, node, expected) => reader.value(node.first, expected)
export const readBlock: ReadRule = (reader, node) => reader.inBlock(() => reader.values(node.children))
export const readNothing: ReadRule = () => NOTHING
export const readFirstType: ReadRule = (reader, node) => reader.type(node.first)

export const readReturn: ReadRule = (reader, node) => {
  if (node.first) reader.frame.returns.push(reader.value(node.first, reader.frame.result))
}

/** For a part that the parser did not understand. What it made whole nodes of is still read. */
export const readError: ReadRule = (reader, node) => {
  for (const child of node.children) {
    if (child.children.length > 0) reader.value(child)
    else reader.unsure(child)
  }
}

/** One rule for several types of node, given as words. */
export function forEach(types: string, rule: ReadRule): ReadRules {
  return Object.fromEntries(types.split(' ').map((type) => [type, rule]))
}

/** For a literal, whose parts may still hold code. */
export function readAs(type: string): ReadRule {
  return (reader, node) => reader.besides(node.children, { is: 'builtin', name: type })
}

import { firstAccepted } from '../../util/bisect.js'
import type { SyntaxNode } from '../tree-sitter/syntax-node.js'
import {
  lineOf,
  NOTHING,
  positionAt,
  UNKNOWN,
  type CallExpr,
  type Declaration,
  type DeclarationKind,
  type Expr,
  type FileSymbols,
  type LexicalScope,
  type Mention,
  type MentionRole,
  type NameSpace,
} from './model.js'

/** A name and where it stands. A node is one. */
export interface Word {
  text: string
  start: number
}

const MOST_ASSIGNMENTS = 50

type Details = Partial<Omit<Declaration, 'number' | 'name' | 'kind' | 'at' | 'end'>>

/** Collects a file's symbols while a language's reader walks its tree. */
export class SymbolWriter {
  readonly symbols: FileSymbols = {
    scopes: [{ parent: -1, kind: 'module' }],
    declarations: [],
    mentions: [],
    exports: 0,
  }
  /** The scope that the reader is in. */
  scope = 0
  private readonly lineStarts = [0]
  private readonly typeVariables: (string[] | undefined)[] = []
  private readonly variables = new Map<string, Declaration>()

  /** `lineNumbers` are those of the text's lines in their file. */
  constructor(
    text: string,
    private readonly lineNumbers: readonly number[] = [],
  ) {
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) this.lineStarts.push(at + 1)
  }

  positionOf(offset: number): number {
    const { lineStarts } = this
    const line = firstAccepted(lineStarts.length + 1, (row) => lineStarts[row]! > offset)
    return positionAt(this.lineNumbers[line - 1] ?? line, offset - lineStarts[line - 1]!)
  }

  /** Without a `name`, it stands at the start of `whole`. */
  declare(kind: DeclarationKind, name: Word | undefined, whole: SyntaxNode, details?: Details): Declaration {
    const { declarations } = this.symbols
    const declaration = {
      number: declarations.length,
      name: name?.text ?? '',
      kind,
      at: this.positionOf((name ?? whole).start),
      end: lineOf({ at: this.positionOf(Math.max(whole.end - 1, 0)) }),
      scope: this.scope,
      ...details,
    }
    declarations.push(declaration)
    if (kind === 'typeParameter') (this.typeVariables[declaration.scope] ??= []).push(declaration.name)
    if (kind === 'variable') this.variables.set(`${declaration.scope} ${declaration.name}`, declaration)
    return declaration
  }

  openScope(kind: LexicalScope['kind'], owner?: Declaration, parent = this.scope): number {
    return this.symbols.scopes.push({ parent, kind, owner: owner?.number }) - 1
  }

  inScope<Result>(scope: number, read: () => Result): Result {
    const outer = this.scope
    this.scope = scope
    const result = read()
    this.scope = outer
    return result
  }

  inBlock<Result>(read: () => Result): Result {
    return this.inScope(this.openScope('block'), read)
  }

  inMembers(owner: Declaration, read: () => unknown): void {
    owner.members = this.openScope(owner.kind === 'module' ? 'module' : 'members', owner)
    this.inScope(owner.members, read)
  }

  typeVariablesInScope(): string[] {
    const names: string[] = []
    for (let scope = this.scope; scope >= 0; scope = this.symbols.scopes[scope]!.parent)
      names.push(...(this.typeVariables[scope] ?? []))
    return names
  }

  /** Adds to what a variable that was declared earlier may hold. */
  assign(name: string, value: Expr): void {
    const variable = this.variableNamed(name)
    if (!variable) return
    const { value: known = NOTHING } = variable
    variable.value = {
      is: 'either',
      options: [...(known.is === 'either' ? known.options.slice(-MOST_ASSIGNMENTS) : [known]), value],
    }
  }

  /** Among those that were declared so far. */
  variableNamed(name: string): Declaration | undefined {
    let variable: Declaration | undefined
    for (let scope = this.scope; scope >= 0 && !variable; scope = this.symbols.scopes[scope]!.parent)
      variable = this.variables.get(`${scope} ${name}`)
    return variable
  }

  importAll(source: Expr, scope = this.scope): void {
    ;(this.symbols.scopes[scope]!.wildcards ??= []).push(source)
  }

  /** Brings the names of some namespaces into sight in this scope. */
  useNamespaces(namespaces: readonly string[]): void {
    ;(this.symbols.scopes[this.scope]!.namespaces ??= []).push(...namespaces)
  }

  /** Records a name that is written in the file. */
  mention(word: Word, of?: Expr, space?: NameSpace, role: MentionRole = 'use'): Mention {
    const mention: Mention = { is: 'name', name: word.text, scope: this.scope, at: this.positionOf(word.start), role }
    if (of) mention.of = of
    if (space) mention.space = space
    this.symbols.mentions.push(mention)
    return mention
  }

  /** Looks a name up from here, without its being written. */
  named({ text, start }: Word, space?: NameSpace): Mention {
    return { is: 'name', name: text, scope: this.scope, at: this.positionOf(start), role: 'use', space }
  }

  /** Records every name under a node whose meaning cannot be read. */
  unsure(node: SyntaxNode): Expr {
    if (node.children.length === 0 && node.type.endsWith('identifier')) this.mention(node, undefined, 'any', 'unsure')
    for (const child of node.children) this.unsure(child)
    return UNKNOWN
  }
}

/** A member that the language uses without its being written, such as the one that a loop calls. */
export function memberOf(of: Expr, name: string, space?: NameSpace): Mention {
  return { is: 'name', name, of, scope: 0, at: 0, role: 'use', space }
}

export function callOf(callee: Expr): CallExpr {
  return { is: 'call', callee, args: [] }
}

export function resultOf(receiver: Expr, method: string): Expr {
  return callOf(memberOf(receiver, method, 'function'))
}

export function builtin(name: string, ...args: Expr[]): Expr {
  return args.length > 0 ? { is: 'builtin', name, args } : { is: 'builtin', name }
}

export function either(options: Expr[]): Expr {
  return options.length === 1 ? options[0]! : { is: 'either', options }
}

export function declared({ number }: Declaration): Expr {
  return { is: 'declared', declaration: number }
}

export function instanceOf(of: Expr, args?: Expr[]): Expr {
  return args ? { is: 'instance', of, args } : { is: 'instance', of }
}

/** A base that a call makes, as `mixin(Base)` does, derives from the classes that the call names. */
export function basesIn(type: Expr): Expr[] {
  if (type.is !== 'instance' || type.of.is !== 'call') return [asBase(type)]
  const { callee, args } = type.of
  const given = [...(callee.is === 'name' && callee.of ? [callee.of] : []), ...args]
  const named = given.flatMap((one) =>
    one.is === 'call' || (one.is === 'name' && /^[A-Z][a-z]/.test(one.name)) ? basesIn(instanceOf(one)) : [],
  )
  return named.length > 0 ? [{ is: 'instance', of: { is: 'classes', of: type.of } }, ...named] : [type]
}

/** Marks the name in a list of base types, and gives the type back. */
export function asBase(type: Expr): Expr {
  if (type.is === 'instance' && type.of.is === 'name') type.of.role = 'extends'
  return type
}

/** Only the first few items of a list are looked at for its type. */
const MOST_ITEMS = 8

/** The type of any item of a list. */
export function anyOf(items: Expr[]): Expr {
  return either(items.length > MOST_ITEMS ? [...items.slice(0, MOST_ITEMS), UNKNOWN] : items)
}

/**
 * What one file declares and mentions, in terms that all languages share. It rests on that file's text alone, so it can
 * be cached by content. A `Mention` is a name as it is written, and an `Expr` says how to work out a type.
 * Declarations and scopes refer to each other by number, which keeps the stored graph shallow.
 */
export interface FileSymbols {
  /** The first is the file's own. */
  scopes: LexicalScope[]
  declarations: Declaration[]
  mentions: Mention[]
  /** The scope that importers see. */
  exports: number
}

export interface LexicalScope {
  /** -1 for none. */
  parent: number
  kind: 'module' | 'members' | 'function' | 'block'
  /** The declaration whose members or body it holds. */
  owner?: number
  /** What is imported as a whole, as by `import *`. */
  wildcards?: Expr[]
  /** The namespaces whose names are in sight here, the nearest first. Parts are joined by dots. */
  namespaces?: string[]
}

export type DeclarationKind =
  | 'type'
  /** Another name for a type, which is its `type`. */
  | 'alias'
  | 'function'
  | 'macro'
  | 'variable'
  /** Another name for whatever its `value` names: an import or an export. */
  | 'import'
  | 'typeParameter'
  | 'module'
  /** Adds members to its `type`, which is declared elsewhere. */
  | 'extension'

export interface Declaration {
  number: number
  /** Empty for what has none, such as a callback. */
  name: string
  kind: DeclarationKind
  /** The position of the name. */
  at: number
  /** The last line. */
  end: number
  scope: number
  /** The scope of its members. */
  members?: number
  /** What a type without a name of its own is called: the variable that holds it, or the type that it extends. */
  label?: string
  /** The declared type. Of a function it is the result, and of a type parameter the bound. */
  type?: Expr
  /** What it is given. Of a function it is what the body returns. */
  value?: Expr
  bases?: Expr[]
  typeParameters?: Expr[]
  parameters?: DeclaredParameter[]
  /** The parameters as they are written, to tell overloads apart. `*` stands for any type. */
  shape?: string[]
  /** For a variable that can be bound anew: the positions at which this binding starts, and at which its block ends. */
  from?: number
  until?: number
  /** The namespace that it is in. Any file may add to that, so no scope alone says what the name stands for. */
  namespace?: string
  /** For a method that is added to a type from outside: that type. Where it has parameters, the receiver is the first. */
  receiver?: Expr
  /** A type that other declarations of its name may add to. */
  isPartial?: boolean
  /** A method whose body stands outside its class. */
  isPrototype?: boolean
  isInterface?: boolean
  /** An object literal, or the one object of an anonymous class. */
  isLiteral?: boolean
  isStatic?: boolean
  isConstructor?: boolean
  /** A function that runs when its name is read. */
  isGetter?: boolean
  /** An interface's member that need not be implemented. */
  isOptional?: boolean
  /** Out of sight outside its file or package. */
  isPrivate?: boolean
  /** A field that exists only by being assigned, as in `self.name = …`. */
  isAssigned?: boolean
  /** A framework passes it to any function that has a parameter of its name. */
  isInjected?: boolean
}

export interface DeclaredParameter {
  type?: Expr
  isOptional?: boolean
  /** It takes all further arguments, each of `type`. */
  isRest?: boolean
}

/** What a name may stand for in its place. Without one it is a value, if there is such a thing of that name. */
export type NameSpace = 'type' | 'function' | 'field' | 'macro' | 'any'

/** A `key` names a field that it sets. What is `unsure` stands where the code cannot be read, as in a macro. */
export type MentionRole = 'call' | 'import' | 'extends' | 'use' | 'key' | 'parameter' | 'unsure'

export interface Mention {
  is: 'name'
  name: string
  /** What it is a member of. Without this, the name is looked up from its scope. */
  of?: Expr
  scope: number
  at: number
  role: MentionRole
  space?: NameSpace
  call?: CallExpr
  /** The syntax says that it is a member of a value, and not of a type or a module. */
  isOnValue?: boolean
  /** It stands for itself where it has no such member, as `await` does for what is no promise. */
  orSelf?: boolean
}

export interface CallExpr {
  is: 'call'
  callee: Expr
  args: Expr[]
  typeArgs?: Expr[]
  /** The callee is a type for sure. */
  isNew?: boolean
  /** The count of the arguments is not known, as when a list is spread. */
  isOpen?: boolean
}

export type Expr =
  | Mention
  | CallExpr
  /** A value of the type that `of` names. */
  | { is: 'instance'; of: Expr; args?: Expr[]; isConcrete?: boolean }
  /** The type of a value, as a value. */
  | { is: 'class'; of: Expr }
  /** A value of a type of the language's prelude. */
  | { is: 'builtin'; name: string; args?: Expr[] }
  /** A value that a pattern has narrowed to the type `of`. It keeps the type arguments of the `whole`. */
  | { is: 'variant'; of: Expr; whole: Expr }
  /** Those values of `of` that are classes. */
  | { is: 'classes'; of: Expr }
  | { is: 'module'; specifier: string }
  | { is: 'declared'; declaration: number }
  /** The receiver of a method of `of`, which may be of any subtype. */
  | { is: 'self'; of: Expr }
  | { is: 'super'; of: Expr }
  | { is: 'either'; options: Expr[] }
  | { is: 'tuple'; parts: Expr[] }
  /** A part of a tuple. What is no tuple is its own first part. */
  | { is: 'part'; of: Expr; position: number }
  /** The type that a call expects of an argument. */
  | { is: 'argument'; call: CallExpr; position: number }
  /** The type of a parameter of a function type. */
  | { is: 'parameter'; of: Expr; position: number }
  | { is: 'unknown' }

export const UNKNOWN: Expr = { is: 'unknown' }

/** Null and the like, which add nothing to what else a value may be. */
export const NOTHING: Expr = { is: 'either', options: [] }

/** The name under which `super(…)` and `new` look for a constructor. */
export const CONSTRUCTOR = '<new>'

/** The member by which a type of a prelude says what a loop or a subscript gives. */
export const ITEM = '__item'

/** The member by which a type says what any name that it does not list gives. */
export const ANY_MEMBER = '__any'

/** As `until`: the binding lasts as long as its scope, and the next of that name is another variable. */
export const END_OF_SCOPE = Number.MAX_SAFE_INTEGER

/** A position is a line and a column in one number. It stays the same when other lines are emptied. */
const COLUMNS = 2 ** 13

export function positionAt(line: number, column: number): number {
  return line * COLUMNS + Math.min(column, COLUMNS - 1)
}

export function lineOf({ at }: { at: number }): number {
  return Math.floor(at / COLUMNS)
}

/**
 * What a language has to say so that its names can be resolved. Its reader turns a syntax tree into `FileSymbols`.
 * One engine then looks names up, which gives a `Binding`, and works out types, which gives `Value`s.
 */
import type { Definition } from '../../syntax/outline.js'
import type { Declaration, FileSymbols, NameSpace } from '../../syntax/symbols/model.js'
import type { SymbolGrammar } from '../../syntax/symbols/reader.js'
import type { ResolverInput } from './resolver.js'

export interface SymbolRules {
  /** The grammar for a file. Undefined for a dialect that is not resolved. */
  wasmOf(path: string): string | undefined
  /** The lines to parse, with any markup emptied. */
  codeOf?(path: string, lines: readonly string[]): readonly string[]
  /** For lines that did not parse: the same with valid syntax that the grammar lacks put otherwise. No name may move. */
  repaired?: (lines: readonly string[]) => readonly string[]
  /** The lines of a file that are no code, and may still use its names, with the others emptied. */
  markupOf?(path: string, lines: readonly string[]): readonly string[] | undefined
  grammar: SymbolGrammar
  /**
   * For a language without braces: the first line of a function's body, a statement that does nothing, and the names of
   * the methods that only a runner calls.
   */
  indents?: {
    bodyOf: (lines: readonly string[], definition: Definition) => number | undefined
    emptyStatement: string
    testCases: RegExp
  }
  /** Its macros, or syntax that is newer than the grammar, put errors into many files. What a parse misses is matched by name. */
  toleratesErrors?: true
  /** Its bodies cannot be told by their lines, so none is left out of a parse. */
  isParsedWhole?: true
  /** The names of the methods that set an object up, where they are not named after its class. */
  setUps?: RegExp
  /** The standard types that carry others, such as lists and promises, declared in the language itself. */
  prelude: { path: string; text: string }
  /** The type of the prelude whose members every value has. */
  rootType?: string
  /** How a call reaches a method other than the one that it names. */
  dispatch: 'inheritance' | 'structure' | 'traits'
  /** Modules, classes and functions are values that can be passed around, and objects gain members as they run. */
  isDynamic?: true
  /** A class may extend several. */
  hasMixins?: true
  /** Functions of one name are different symbols, and the arguments choose among them. */
  hasOverloads?: true
  /** A function may be announced apart from its body, and only there does it say which arguments may be left out. */
  hasPrototypes?: true
  /** A type's members can be named without a receiver inside it. */
  seesMembers?: true
  /** The member that runs when a value is called, and the method whose result lends its members to a value. */
  callMember?: string
  derefMethod?: string
  /** The shorter name under which code may spell a type's, as `[Cached]` does `CachedAttribute`. */
  shortNameOf?(name: string): string | undefined
  /** The exports that importers take under a name of their own choice. */
  mainExports?: readonly string[]
  /** Whether calling this name of another package gives an object of that package. */
  isOutsideFactory?(name: string): boolean
  /** What a value of the first prelude type costs to pass as the second. Undefined where only inheritance could tell. */
  conversionCost?(from: string, to: string): number | undefined
  /** A global pattern for each list of bases that has the name. */
  derivationOf?(name: string): RegExp
  /** Files of one unit share their private names, and a name that two of them declare is one symbol. */
  unitOf: (path: string) => string
  createModules(lookup: SymbolLookup): ModuleRules
}

/** How names cross files, in one tree. */
export interface ModuleRules {
  moduleOf(file: SymbolFile, specifier: string): Value[]
  /** A name that no scope of its file has. */
  freeName(file: SymbolFile, name: string, space: NameSpace | undefined, scope: number): Binding
  /** The files, other than its own, that may give a type this member. */
  extendersOf?(type: Declared, member: string): string[]
  /** The other declarations of a partial type. */
  partsOf?(type: Declared): Declared[]
  /** The methods of this name with a `receiver` that are in sight. */
  extensionsNamed?(file: SymbolFile, name: string, scope: number): Declared[]
}

/** What the engine offers to a language's rules. */
export interface SymbolLookup {
  input: ResolverInput
  resolve(from: string, specifier: string): readonly string[]
  /** The files in which the index has a definition of the name, or of `Owner.name`. */
  definersOf(name: string): string[]
  /** The files that may hold the word. */
  holdersOf(word: string): ReadonlySet<string>
  /** Whether a file offers names that it does not spell, as with `export *`. */
  passesOn(path: string): boolean
  /** The files of a file's module system. */
  sourcesLike(path: string): readonly string[]
  textOf(path: string): string
  /** Every declaration of a name in a file, but for those inside functions. */
  declarationsOf(path: string, name: string): Declared[]
  /** A name among what a file offers to its importers. */
  exportOf(path: string, name: string, space: NameSpace | undefined): Binding
  /** A name of another package: the prelude's if it has one. */
  outside(name: string, space: NameSpace | undefined): Binding
}

export interface SymbolFile extends FileSymbols {
  path: string
  rules: SymbolRules
  isPrelude: boolean
  /** False where the parser met an error, or could not be used. */
  isSound: boolean
  /** The declarations of a name directly in a scope. */
  named(scope: number, name: string): readonly Declaration[]
  symbol(declaration: Declaration | number): Declared
}

/** A declaration with its file. */
export interface Declared extends Declaration {
  file: SymbolFile
  /** The same in every parse of the file's text. */
  id: string
}

/** Type arguments are worked out only when they are needed, as that may mean parsing more files. */
export type LazyValues = () => Value[]

/** What a type variable or a receiver stands for in one use. Undefined leaves it as it is. */
export type Substitution = (value: Value) => Value[] | undefined

export interface Instance {
  is: 'instance'
  type: Declared
  args: LazyValues[]
  /** It was just made, so it is of no subtype. */
  isExact?: boolean
  /** It is the receiver of the method that it was found in. */
  isSelf?: boolean
  /** Only inherited members count, and they are not overridden. */
  isSuper?: boolean
  /** The type variables of the code around its declaration. */
  outer?: Substitution
}

/** One thing that an expression may be. */
export type Value =
  | Instance
  | { is: 'class'; of: Value }
  | { is: 'function'; overloads: Found[] }
  | { is: 'tuple'; parts: LazyValues[] }
  | { is: 'variable'; parameter: Declared }
  | { is: 'module'; member: (name: string, space: NameSpace | undefined) => Binding }
  /** Known to come from another package. `receiver` is what it is a member of. */
  | { is: 'outside'; name: string; isInstance?: boolean; isExact?: boolean; receiver?: Value }
  | { is: 'unknown' }

export interface Found {
  symbol: Declared
  receiver?: Value
  substitution?: Substitution
}

/** What a name stands for: declarations, and things that have none here. */
export interface Binding {
  found: Found[]
  values: Value[]
  /** Present when the name was not found: the units, and the types as `unit#Type`, that were searched. */
  absentFrom?: string[]
  /** The same for an import of a name that is not there. */
  brokenAt?: string[]
}

export const UNKNOWN_VALUE: Value = { is: 'unknown' }

export function bindingTo(...values: Value[]): Binding {
  return { found: [], values }
}

export function absentFrom(places: string[], ...values: Value[]): Binding {
  return { found: [], values: values.length > 0 ? values : [UNKNOWN_VALUE], absentFrom: places }
}

/** All that any of the bindings has found. It is absent only if each is. */
export function merged(bindings: readonly Binding[]): Binding {
  if (bindings.length === 1) return bindings[0]!
  const present = bindings.filter((binding) => !binding.absentFrom)
  if (present.length > 0)
    return {
      found: present.flatMap(({ found }) => found),
      values: present.flatMap(({ values }) => values),
      brokenAt: present[0]!.brokenAt,
    }
  return absentFrom(
    bindings.flatMap((binding) => binding.absentFrom!),
    ...bindings.flatMap(({ values }) => values).slice(0, 8),
  )
}

/** A binding for a name that none of the `searched` has, and that may still be this. */
export function failingThat(searched: Binding, fallback: Binding): Binding {
  return searched.absentFrom ? { ...fallback, absentFrom: searched.absentFrom } : searched
}

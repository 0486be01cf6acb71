import type {
  Binding,
  Declared,
  Found,
  Instance,
  ModuleRules,
  SymbolFile,
  SymbolRules,
  Value,
} from '../../../languages/shared/symbols.js'
import type { Expr, Mention, NameSpace } from '../../../syntax/symbols/model.js'
import type { SymbolStore } from '../files/store.js'

/** What the parts of the engine ask of each other. Types are recursive, so each needs all of the others. */
export interface Inference {
  store: SymbolStore
  modulesOf(rules: SymbolRules): ModuleRules
  /** All that an expression may be. Empty where nothing is known. */
  valuesOf(file: SymbolFile, expr: Expr | undefined): Value[]
  bind(file: SymbolFile, mention: Mention): Binding
  /** Whether an expression is being worked out further up the stack. */
  isUnderWay(expr: Expr): boolean
  valuesOfBinding(binding: Binding): Value[]
  memberOf(rules: SymbolRules, receiver: Value, name: string, space: NameSpace | undefined): Binding
  /** What a function returns, before its own type variables are inferred. */
  returnOf(found: Found): Value[]
  /** The function that runs when a value is called. */
  overloadsOf(value: Value): Found[]
  basesOf(instance: Instance): Value[]
  /** The files that may hold a word. */
  holdersOf(word: string): ReadonlySet<string>
  definersOf(name: string): string[]
  isTest(path: string): boolean
  /** The extensions that a file declares. */
  extensionsIn(file: SymbolFile): Declared[]
}

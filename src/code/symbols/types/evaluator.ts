import {
  bindingTo,
  merged,
  UNKNOWN_VALUE,
  type Binding,
  type Declared,
  type Found,
  type Instance,
  type ModuleRules,
  type SymbolFile,
  type SymbolRules,
  type Value,
} from '../../../languages/shared/symbols.js'
import { ANY_MEMBER, type Expr, type Mention, type NameSpace } from '../../../syntax/symbols/model.js'
import { memoised } from '../../../util/collections.js'
import type { SymbolStore } from '../files/store.js'
import { expectedBy, overloadsOf, resultsOf, returnOf } from './calls.js'
import { extensionOf } from './extensions.js'
import { lazily, substitute, substitutionOf, widened } from './generics.js'
import type { Inference } from './inference.js'
import { memberOf, outsideName, unaliased } from './members.js'
import { isLocal } from './names.js'
import { parameterAt } from './overloads.js'
import { RecursiveMemo } from './recursive-memo.js'
import { Scopes } from './scopes.js'
import type { TreeLookup } from './tree-lookup.js'

/** A union of more is cut, and then counts as partly unknown. */
const MOST_VALUES = 24

/** Works out what names stand for and what types expressions have, across the files of one tree. */
export class Evaluator implements Inference {
  readonly modulesOf: (rules: SymbolRules) => ModuleRules
  readonly extensionsIn = memoised((file: SymbolFile) =>
    file.declarations.filter(({ kind }) => kind === 'extension').map((one) => file.symbol(one)),
  )
  readonly holdersOf: (word: string) => ReadonlySet<string>
  readonly definersOf: (name: string) => string[]
  readonly isTest: (path: string) => boolean
  private readonly scopes = new Scopes(this)
  private readonly memo = new RecursiveMemo()
  private readonly values = this.memo.table<Value[]>([])
  private readonly bindings = this.memo.table<Binding>(bindingTo(UNKNOWN_VALUE))

  constructor(
    readonly store: SymbolStore,
    tree: TreeLookup,
  ) {
    this.holdersOf = tree.holdersOf
    this.definersOf = tree.definersOf
    this.isTest = tree.input.isTest
    this.modulesOf = memoised((rules: SymbolRules) =>
      rules.createModules({
        ...tree,
        textOf: store.textOf,
        declarationsOf(path, name) {
          const file = store.fileAt(path)
          return file?.declarations.flatMap((one) => (one.name === name ? file.symbol(one) : [])) ?? []
        },
        outside: (name, space) => outsideName(this, rules, name, space),
        exportOf: (path, name, space) => {
          const file = store.declaring(path, name)
          return file ? this.scopes.inModule(file, file.exports, name, space) : bindingTo(UNKNOWN_VALUE)
        },
      }),
    )
  }

  valuesOf(file: SymbolFile, expr: Expr | undefined): Value[] {
    if (!expr) return []
    return this.values.get(expr, () => {
      const values = distinct(this.evaluate(file, expr))
      return values.length > MOST_VALUES ? [...values.slice(0, MOST_VALUES), UNKNOWN_VALUE] : values
    })
  }

  bind(file: SymbolFile, mention: Mention): Binding {
    const { of, name, space } = mention
    return this.bindings.get(mention, () => {
      if (!of) return this.scopes.lookUp(file, mention)
      const receivers = this.valuesOf(file, of)
      const all = merged(receivers.map((receiver) => this.memberOf(file.rules, receiver, name, space)))
      if (all.absentFrom) return extensionOf(this, file, mention, receivers) ?? all
      const isPartlyUnknown = receivers.some(({ is }) => is === 'unknown')
      return isPartlyUnknown ? { ...all, values: [...all.values, UNKNOWN_VALUE] } : all
    })
  }

  isUnderWay(expr: Expr): boolean {
    return this.values.isUnderWay(expr) || this.bindings.isUnderWay(expr)
  }

  memberOf(rules: SymbolRules, receiver: Value, name: string, space: NameSpace | undefined): Binding {
    return memberOf(this, rules, receiver, name, space)
  }

  returnOf(found: Found): Value[] {
    return returnOf(this, found)
  }

  overloadsOf(value: Value): Found[] {
    return overloadsOf(this, value)
  }

  basesOf(instance: Instance): Value[] {
    const { file, bases = [], isLiteral, isPartial } = instance.type
    // The other parts of a type lend it their members, as a base does.
    const parts = isPartial ? (this.modulesOf(file.rules).partsOf?.(instance.type) ?? []) : []
    const values = bases.flatMap((base) => {
      const known = this.valuesOf(file, base)
      return known.length > 0 || isLiteral === true || (base.is === 'instance' && base.of.is === 'classes')
        ? known
        : UNKNOWN_VALUE
    })
    return [
      ...parts.map((type): Value => ({ ...instance, type })),
      ...substitute(values, substitutionOf(this, instance)),
    ]
  }

  valuesOfBinding({ found, values }: Binding): Value[] {
    const overloads = found.filter(({ symbol }) => symbol.kind === 'function' && !symbol.isGetter)
    const others = found.filter((one) => !overloads.includes(one))
    const typed = others.filter(({ symbol }) => symbol.kind === 'variable' && symbol.type)
    return [
      ...(overloads.length > 0 ? [{ is: 'function', overloads } as const] : []),
      ...(typed.length > 0 ? typed : others).flatMap((one) => this.valuesOfSymbol(one)),
      ...values,
    ]
  }

  private valuesOfSymbol(found: Found): Value[] {
    const { symbol, substitution } = found
    const { file, kind, type, value } = symbol
    if (kind === 'function') return this.returnOf(found)
    if (kind === 'module')
      return [{ is: 'module', member: (name, space) => this.scopes.inModule(file, symbol.members!, name, space) }]
    if (kind === 'typeParameter')
      return substitute([{ is: 'class', of: { is: 'variable', parameter: symbol } }], substitution)
    if (kind === 'type' || kind === 'alias')
      return [
        {
          is: 'class',
          of: { is: 'instance', type: symbol, args: [], outer: kind === 'alias' ? substitution : undefined },
        },
      ]
    if (!type && !value) return [UNKNOWN_VALUE]
    const values = this.valuesOf(file, type ?? value)
    return substitute(isLocal(symbol) ? values : values.map(widened), substitution)
  }

  private evaluate(file: SymbolFile, expr: Expr): Value[] {
    const of = (inner: Expr): Value[] => this.valuesOf(file, inner)
    const later = (exprs: Expr[] = []): (() => Value[])[] => exprs.map((one) => lazily(() => of(one)))
    switch (expr.is) {
      case 'name':
        return expr.orSelf
          ? of(expr.of!).flatMap((one) => this.unwrapped(file, one, expr))
          : this.valuesOfName(file, expr)
      case 'call':
        return resultsOf(this, file, expr)
      case 'instance':
        return of(expr.of).flatMap((type) => this.instancesOf(file, type, later(expr.args), expr.isConcrete))
      case 'class':
        return of(expr.of).map((one) =>
          one.is === 'instance' || one.is === 'variable' ? { is: 'class', of: one } : UNKNOWN_VALUE,
        )
      case 'variant': {
        const [whole] = of(expr.whole)
        const outer = whole?.is === 'instance' ? substitutionOf(this, whole) : undefined
        return of(expr.of).map((one) => (one.is === 'instance' ? { ...one, outer } : one))
      }
      case 'classes':
        return of(expr.of).filter(({ is }) => is === 'class')
      case 'builtin': {
        const prelude = this.store.preludeOf(file.rules)
        const type = prelude.named(0, expr.name).find(({ kind }) => kind === 'type')
        return [
          type
            ? { is: 'instance', type: prelude.symbol(type), args: later(expr.args) }
            : { is: 'outside', name: expr.name, isInstance: true, isExact: true },
        ]
      }
      case 'module':
        return this.modulesOf(file.rules).moduleOf(file, expr.specifier)
      case 'declared':
        return this.declaredValues(file.symbol(expr.declaration))
      case 'self':
        return of(expr.of).map((one) => (one.is === 'instance' ? { ...one, isSelf: true, isExact: false } : one))
      case 'super':
        return of(expr.of)
          .map((one) => (one.is === 'class' ? one.of : one))
          .map((one) => (one.is === 'instance' ? { ...one, isSuper: true } : one))
      case 'either':
        return expr.options.flatMap(of)
      case 'tuple':
        return [{ is: 'tuple', parts: later(expr.parts) }]
      case 'part':
        return of(expr.of).flatMap((one) =>
          one.is === 'tuple'
            ? (one.parts[expr.position]?.() ?? [])
            : expr.position === 0 || one.is === 'outside'
              ? one
              : UNKNOWN_VALUE,
        )
      case 'argument':
        return expectedBy(this, file, expr.call, expr.position)
      case 'parameter': {
        const signatures = of(expr.of).flatMap((one) => this.overloadsOf(one))
        const values = signatures.flatMap(({ symbol, substitution }) =>
          substitute(this.valuesOf(symbol.file, parameterAt(symbol, expr.position)?.type), substitution),
        )
        return values.length > 0 ? values : [UNKNOWN_VALUE]
      }
      case 'unknown':
        return [UNKNOWN_VALUE]
    }
  }

  private valuesOfName(file: SymbolFile, mention: Mention): Value[] {
    const { rules } = file
    const binding = this.bind(file, mention)
    const tables =
      binding.absentFrom && rules.isDynamic ? this.valuesOf(file, mention.of).filter(({ is }) => is === 'instance') : []
    const entries = tables.flatMap((table) => this.memberOf(rules, table, ANY_MEMBER, undefined).found)
    return this.valuesOfBinding(entries.length > 0 ? { found: entries, values: [] } : binding).map((one) =>
      mayBeOurs(one, rules) ? UNKNOWN_VALUE : one,
    )
  }

  private unwrapped(file: SymbolFile, value: Value, { name, space }: Mention): Value[] {
    const binding = this.memberOf(file.rules, value, name, space)
    // What another package wraps may be ours.
    return binding.absentFrom
      ? [value.is === 'outside' && !value.isExact ? UNKNOWN_VALUE : value]
      : this.valuesOfBinding(binding)
  }

  /** A function or an object as it is written, or a value of a declared type. */
  private declaredValues(symbol: Declared): Value[] {
    if (symbol.kind === 'function') return [{ is: 'function', overloads: [{ symbol }] }]
    if (symbol.kind === 'typeParameter') return [{ is: 'variable', parameter: symbol }]
    return symbol.kind === 'type' ? [{ is: 'instance', type: symbol, args: [] }] : this.valuesOfSymbol({ symbol })
  }

  private instancesOf({ rules }: SymbolFile, type: Value, args: (() => Value[])[], isConcrete?: boolean): Value[] {
    if (type.is === 'function') return [{ is: 'instance', type: type.overloads[0]!.symbol, args }]
    // In these languages, a generic type of another package may have the members of its argument.
    const isOpaque = args.length > 0 && (rules.isDynamic ?? rules.derefMethod !== undefined)
    if (type.is === 'outside' && !isOpaque)
      return [{ is: 'outside', name: type.name, isInstance: true, isExact: isConcrete }]
    if (type.is !== 'class') return [UNKNOWN_VALUE]
    return unaliased(this, type.of.is === 'instance' && args.length > 0 ? { ...type.of, args } : type.of)
  }
}

function distinct(values: Value[]): Value[] {
  if (values.length < 2) return values
  const keyOf = (value: Value): unknown =>
    value.is === 'instance' && value.args.length === 0
      ? `${value.type.id}:${String(value.isExact)}`
      : value.is === 'unknown'
        ? value.is
        : value
  return [...new Map(values.map((value) => [keyOf(value), value])).values()]
}

/** An object of another package may hold one of ours, as `request.user` does. A short path, such as `os.path`, names none. */
function mayBeOurs(value: Value, { isDynamic }: SymbolRules): boolean {
  if (value.is !== 'outside' || !value.receiver) return false
  const { receiver } = value
  return (
    receiver.is !== 'outside' || receiver.isInstance === true || (isDynamic === true && receiver.receiver !== undefined)
  )
}

import {
  absentFrom,
  bindingTo,
  failingThat,
  merged,
  UNKNOWN_VALUE,
  type Binding,
  type Declared,
  type Found,
  type Instance,
  type Substitution,
  type SymbolRules,
  type Value,
} from '../../../languages/shared/symbols.js'
import { CONSTRUCTOR, ITEM, type NameSpace } from '../../../syntax/symbols/model.js'
import { composed, inferred, lineageOf, substitute, substitutionOf } from './generics.js'
import type { Inference } from './inference.js'
import { fitsSpace, ownerOf, placeOfType } from './names.js'

const MOST_DEREFS = 4
const MOST_TRAIT_FILES = 30

interface Search {
  name: string
  space: NameSpace | undefined
  receiver: Instance
  /** The types that were searched, by id. */
  searched: Map<string, Declared>
  /** The ancestors that are no types of ours. */
  ends: Value[]
}

interface Member extends Found {
  /** How many steps up from the receiver's type it was found, and in what. */
  depth: number
  holder: Instance
}

/** Finds the member of a value: in its type, in what extends that, and in its ancestors. */
export function memberOf(
  types: Inference,
  rules: SymbolRules,
  receiver: Value,
  name: string,
  space: NameSpace | undefined,
  derefs = 0,
): Binding {
  const of = (other: Value, member = name): Binding => memberOf(types, rules, other, member, space, derefs + 1)
  if (derefs > MOST_DEREFS) return absentFrom([])
  switch (receiver.is) {
    case 'module':
      return receiver.member(name, space)
    case 'class':
      return staticPart(merged(unaliased(types, receiver.of).map((one) => of(one))), true)
    case 'variable':
      return merged(types.valuesOf(receiver.parameter.file, receiver.parameter.type).map((one) => of(one)))
    case 'tuple': {
      const part = /^\d+$/.test(name) ? receiver.parts[Number(name)] : undefined
      if (name === ITEM) return bindingTo(...receiver.parts.flatMap((one) => one()))
      return part ? bindingTo(...part()) : absentFrom([])
    }
    case 'function':
      return failingThat(
        merged(receiver.overloads.map(({ symbol }) => of({ is: 'instance', type: symbol, args: [], isExact: true }))),
        bindingTo(/^(?:call|apply|bind|name|length)$/.test(name) ? { is: 'outside', name } : UNKNOWN_VALUE),
      )
    case 'outside':
      return receiver.isInstance
        ? failingThat(inRootType(types, rules, receiver, name, space), bindingTo({ is: 'outside', name, receiver }))
        : outsideName(types, rules, name, space, receiver)
    case 'unknown':
      return absentFrom([])
    case 'instance':
  }
  // A list has no member for each position.
  if (/^\d+$/.test(name) && rules.isDynamic) return of(receiver, ITEM)
  const search: Search = { name, space, receiver, searched: new Map(), ends: [] }
  const found = nearest(types, rules, search, find(types, receiver, search, 0))
  if (found.length > 0) return staticPart({ found, values: [] }, false)
  const lent = [
    () => (rules.dispatch === 'traits' ? fromTraits(types, search) : absentFrom([])),
    () => merged(name === rules.derefMethod ? [] : derefOf(types, rules, receiver).map((one) => of(one))),
    () => inRootType(types, rules, receiver, name, space),
  ]
  const missed: Binding[] = []
  for (const look of lent) {
    missed.push(look())
    if (!missed.at(-1)!.absentFrom) return missed.at(-1)!
  }
  const searched = [...search.searched.values()]
  const places = [...searched.map(placeOfType), ...missed.flatMap((binding) => binding.absentFrom!)]
  const isOpen =
    search.ends.some(({ is }) => is === 'unknown' || is === 'variable') || searched.some(({ file }) => !file.isSound)
  const outside = search.ends.find(({ is }) => is === 'outside')
  const behind = missed[1]!.values.filter(({ is }) => is !== 'unknown')
  const isWrapper =
    rules.derefMethod !== undefined && name !== rules.derefMethod && derefOf(types, rules, receiver).length > 0
  if (isOpen || (isWrapper && behind.length === 0) || !(outside ?? searched.some(({ file }) => file.isPrelude)))
    return absentFrom(places)
  // An embedded interface of another package is not overridden by what embeds it.
  return absentFrom(places, {
    is: 'outside',
    name,
    receiver: rules.dispatch === 'structure' ? (outside ?? receiver) : receiver,
  })
}

/** A name of another package: the prelude's if it has one. */
export function outsideName(
  types: Inference,
  rules: SymbolRules,
  name: string,
  space: NameSpace | undefined,
  receiver?: Value,
): Binding {
  const prelude = types.store.preludeOf(rules)
  const found = prelude
    .named(0, name)
    .filter((one) => fitsSpace(one, space))
    .map((one) => ({ symbol: prelude.symbol(one) }))
  return { found, values: found.length > 0 ? [] : [{ is: 'outside', name, receiver }], absentFrom: [] }
}

/** What an alias stands for. Any other value stands for itself. */
export function unaliased(types: Inference, value: Value): Value[] {
  if (value.is !== 'instance' || value.type.kind !== 'alias') return [value]
  return substitute(types.valuesOf(value.type.file, value.type.type), substitutionOf(types, value))
}

function inRootType(
  types: Inference,
  rules: SymbolRules,
  receiver: Value,
  name: string,
  space: NameSpace | undefined,
): Binding {
  const prelude = types.store.preludeOf(rules)
  const [root] = prelude.named(0, rules.rootType ?? CONSTRUCTOR)
  const members = root ? prelude.named(root.members!, name).filter((one) => fitsSpace(one, space)) : []
  const found = members.map((one) => ({ symbol: prelude.symbol(one), receiver, substitution: asSelf(receiver) }))
  return found.length > 0 ? { found, values: [] } : absentFrom([])
}

function derefOf(types: Inference, rules: SymbolRules, receiver: Instance): Value[] {
  const { found } = rules.derefMethod ? memberOf(types, rules, receiver, rules.derefMethod, 'function') : { found: [] }
  return found.flatMap((one) => types.returnOf(one))
}

function asSelf(receiver: Value): Substitution {
  return (value) =>
    value.is === 'instance' ? [receiver.is === 'instance' ? { ...receiver, isSuper: false } : receiver] : undefined
}

/** A class may have a static member and an instance member of one name. */
function staticPart(binding: Binding, isStatic: boolean): Binding {
  if (binding.found.length < 2 || !binding.found[0]!.symbol.file.rules.isDynamic) return binding
  const found = binding.found.filter(({ symbol }) => (symbol.isStatic ?? false) === isStatic)
  return found.length > 0 ? { ...binding, found } : binding
}

function find(types: Inference, holder: Instance, search: Search, depth: number): Member[] {
  const { type } = holder
  if (search.searched.has(type.id)) return []
  search.searched.set(type.id, type)
  const own = holder.isSuper ? [] : declaredFor(types, holder, search).map((one) => ({ ...one, depth, holder }))
  const { hasOverloads, dispatch } = type.file.rules
  const isConstructor = search.name === CONSTRUCTOR
  // An ancestor may have more overloads, or declare a field that is only assigned here.
  const goesOn = own.every(
    ({ symbol }) =>
      symbol.isAssigned ?? (hasOverloads && dispatch === 'inheritance' && symbol.kind === 'function' && !isConstructor),
  )
  if (!goesOn || (isConstructor && hasOverloads && !holder.isSuper && !type.isLiteral)) return own
  return own.concat(
    types.basesOf(holder).flatMap((base) => {
      if (base.is === 'instance') return find(types, base, search, depth + 1)
      search.ends.push(base)
      return []
    }),
  )
}

/** The members that a type has without inheriting them. */
function declaredFor(types: Inference, holder: Instance, search: Search): Found[] {
  const { name, space, receiver } = search
  const { store } = types
  const membersIn = (owner: Declared, by: () => Substitution | undefined): Found[] =>
    (owner.members === undefined ? [] : owner.file.named(owner.members, name))
      .filter((one) => fitsSpace(one, space, owner.file.rules.isDynamic))
      .map((one) => ({ symbol: owner.file.symbol(one), receiver, substitution: composed(by(), asSelf(receiver)) }))
  let { type } = holder
  const { path, rules, isPrelude } = type.file
  const own = (): Found[] => membersIn(type, () => substitutionOf(types, holder))
  const isSettled = own().some(({ symbol }) => symbol.kind !== 'variable' || symbol.type)
  // A field may be assigned in any method.
  if (rules.isDynamic && !isSettled && !isPrelude && name !== CONSTRUCTOR && !type.isInterface)
    type = store.withField(type, name)
  if (own().length > 0 && !own().some(({ symbol }) => symbol.isPrototype)) return own()

  const others = isPrelude ? [] : (types.modulesOf(rules).extendersOf?.(type, name) ?? [])
  const files = [type.file, ...others.flatMap((other) => (other === path ? [] : (store.fileAt(other) ?? [])))]
  const found = files
    .flatMap((file) => types.extensionsIn(file))
    .filter((extension) => extension.file.named(extension.members!, name).length > 0 && addsTo(types, extension, type))
    .flatMap((extension) => membersIn(extension, () => fromExtension(types, extension, holder)))
  if (own().length > 0) return own().map((one) => withDefinition(one, found))
  // A type's own method hides that of a trait, unless only the trait's fits the call.
  const inherent = found.filter(({ symbol }) => !ownerOf(symbol)!.bases)
  const isHidden = ({ symbol }: Found): boolean =>
    inherent.some((one) => one.symbol.parameters?.length === symbol.parameters?.length)
  return found.filter((one) => inherent.includes(one) || !isHidden(one))
}

/** A prototype stands for the definition with its parameters. Only the prototype has their defaults. */
function withDefinition(declared: Found, definitions: readonly Found[]): Found {
  const { isPrototype, shape = [], parameters, isStatic } = declared.symbol
  const counted = isPrototype ? definitions.filter(({ symbol }) => symbol.shape?.length === shape.length) : []
  const definition =
    counted.length === 1 ? counted[0] : counted.find(({ symbol }) => haveOneShape(symbol, declared.symbol))
  if (!definition) return declared
  const symbol = { ...definition.symbol, parameters, isStatic }
  return { ...definition, symbol }
}

/** The types of ours that an extension adds to. Any other symbol stands for itself. */
export function typesOf(types: Inference, owner: Declared): Declared[] {
  if (owner.kind !== 'extension') return [owner]
  return types.valuesOf(owner.file, owner.type).flatMap((value) => {
    const inner = value.is === 'class' ? value.of : value
    if (inner.is === 'function') return inner.overloads.map(({ symbol }) => symbol)
    return inner.is === 'instance' ? [inner.type] : []
  })
}

function addsTo(types: Inference, extension: Declared, type: Declared): boolean {
  return typesOf(types, extension).some(({ id }) => id === type.id)
}

/** An extension has type variables of its own, which stand where the receiver has its arguments. */
function fromExtension(types: Inference, extension: Declared, holder: Instance): Substitution {
  return (value) => {
    if (value.is !== 'variable') return undefined
    const found = inferred(types, value.parameter, types.valuesOf(extension.file, extension.type), () => [holder])
    return found.length > 0 ? found : undefined
  }
}

/** Of the members on all ways up, those that a call reaches. */
function nearest(types: Inference, rules: SymbolRules, { name }: Search, members: Member[]): Found[] {
  if (members.length < 2) return members
  if (rules.dispatch !== 'inheritance') {
    const least = Math.min(...members.map(({ depth }) => depth))
    return members.filter(({ depth }) => depth === least)
  }
  const hides = (one: Member, other: Member): boolean =>
    one.holder.type.id !== other.holder.type.id &&
    !one.symbol.isAssigned &&
    haveOneShape(one.symbol, other.symbol) &&
    lineageOf(types, one.holder).some((base) => base.is === 'instance' && base.type.id === other.holder.type.id)
  // The parts of one type are each other's bases.
  const left = members.filter((other) => !members.some((one) => hides(one, other) && !hides(other, one)))
  if (rules.hasOverloads && name !== CONSTRUCTOR)
    return left.filter(
      ({ symbol }, at) =>
        left.findIndex((one) => one.holder !== left[at]!.holder && haveOneShape(one.symbol, symbol)) < 0 ||
        left.findIndex((one) => haveOneShape(one.symbol, symbol)) === at,
    )
  const first = left.find(({ symbol }) => !symbol.isAssigned)
  return left.filter(({ symbol, holder }) => symbol.isAssigned ?? holder === first?.holder)
}

/** Whether two functions take the same, as far as that is written. */
export function haveOneShape({ shape: one }: Declared, { shape: other }: Declared): boolean {
  if (!one || !other) return true
  return one.length === other.length && one.every((type, at) => type === other[at] || type === '*' || other[at] === '*')
}

/** A method that a trait provides, where the receiver's type implements that trait. */
function fromTraits(types: Inference, { name, space, receiver, searched }: Search): Binding {
  const { store } = types
  const { rules } = receiver.type.file
  if (space === 'field' || name === rules.derefMethod || name === CONSTRUCTOR) return absentFrom([])
  const definers = types.definersOf(name).filter((path) => store.rulesOf(path) === rules)
  const provided = definers.slice(0, MOST_TRAIT_FILES).flatMap((path) => {
    const file = store.fileAt(path)!
    const named = file.declarations.filter((one) => one.name === name).map((one) => file.symbol(one))
    return named.filter((symbol) => ownerOf(symbol)?.isInterface)
  })
  let mayApply = definers.length > MOST_TRAIT_FILES
  for (const symbol of provided) {
    const trait = ownerOf(symbol)!
    const holders = [...types.holdersOf(trait.name)].filter(
      (path) => path === trait.file.path || [...searched.values()].some((type) => types.holdersOf(type.name).has(path)),
    )
    for (const extension of holders
      .slice(0, MOST_TRAIT_FILES)
      .flatMap((path) => [store.fileAt(path) ?? []].flat().flatMap((file) => types.extensionsIn(file)))) {
      const isOfTrait = (base: Value): boolean => base.is === 'instance' && base.type.id === trait.id
      const base = extension.bases?.flatMap((expr) => types.valuesOf(extension.file, expr)).find(isOfTrait) as
        Instance | undefined
      if (!base) continue
      if (typesOf(types, extension).some(({ id }) => searched.has(id)))
        return {
          found: [{ symbol, receiver, substitution: composed(substitutionOf(types, base), asSelf(receiver)) }],
          values: [],
        }
      mayApply ||= types.valuesOf(extension.file, extension.type).some(({ is }) => is === 'variable')
    }
  }
  return mayApply && !receiver.type.file.isPrelude ? bindingTo(UNKNOWN_VALUE) : absentFrom([])
}

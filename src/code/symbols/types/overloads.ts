import type { Found, Instance, SymbolFile, SymbolRules, Value } from '../../../languages/shared/symbols.js'
import type { CallExpr, Declaration, DeclaredParameter } from '../../../syntax/symbols/model.js'
import { sumOf } from '../../../util/collections.js'
import { lineageOf, substitute } from './generics.js'
import type { Inference } from './inference.js'

/** What passing an argument may cost: the least and the most. The most is infinite where it may not fit at all. */
type Cost = readonly [least: number, most: number]

const NEVER: Cost = [Infinity, Infinity]
const UNSURE: Cost = [0, Infinity]
/** A fit by a subtype that we cannot see is no exact fit. */
const UNSURE_SUBTYPE: Cost = [1, Infinity]
const AS_ANY_OBJECT = 15
const AS_REST = 1000

export function takesCount({ parameters }: Declaration, { args, isOpen }: CallExpr): boolean {
  if (!parameters || isOpen) return true
  const least = parameters.filter(({ isOptional, isRest }) => !isOptional && !isRest).length
  return args.length >= least && (args.length <= parameters.length || parameters.at(-1)?.isRest === true)
}

export function parameterAt({ parameters = [] }: Declaration, position: number): DeclaredParameter | undefined {
  return parameters[position] ?? (parameters.at(-1)?.isRest ? parameters.at(-1) : undefined)
}

/** The overloads that a call may mean. There are several where the types of its arguments do not tell. */
export function chosenOverloads(types: Inference, file: SymbolFile, call: CallExpr, overloads: Found[]): Found[] {
  if (overloads.length < 2) return overloads
  const counted = byTypeArguments(
    call,
    overloads.filter(({ symbol }) => takesCount(symbol, call)),
  )
  if (counted.length < 2 || !file.rules.hasOverloads) return counted.length > 0 ? counted : overloads
  const costs = counted.map((found) => costOfCall(types, file, call, found))
  const best = Math.min(...costs.map(([, most]) => most))
  const fitting = counted.filter((_, at) => costs[at]![0] <= best && costs[at]![0] < Infinity)
  return fitting.length > 0 ? fitting : counted
}

/** Of overloads that take the same, a call means the one with as many type parameters as it has type arguments. */
function byTypeArguments({ typeArgs = [] }: CallExpr, overloads: Found[]): Found[] {
  const fits = ({ symbol }: Found): boolean => (symbol.typeParameters?.length ?? 0) === typeArgs.length
  const shapes = new Set(overloads.filter(fits).map(({ symbol }) => symbol.shape?.join()))
  return overloads.filter((one) => fits(one) || !one.symbol.shape || !shapes.has(one.symbol.shape.join()))
}

function costOfCall(types: Inference, file: SymbolFile, { args }: CallExpr, { symbol, substitution }: Found): Cost {
  const rest = symbol.parameters?.at(-1)?.isRest ? AS_REST : 0
  const costs = args.map((arg, position): Cost => {
    const parameter = parameterAt(symbol, position)
    const [wanted] = substitute(types.valuesOf(symbol.file, parameter?.type), substitution)
    const [given] = types.valuesOf(file, arg)
    const isNull = arg.is === 'either' && arg.options.length === 0
    // An array may stand for all of the rest.
    const isArray = given?.is === 'instance' && given.type.file.isPrelude && given.args.length > 0
    const cost = costOfArgument(types, file.rules, isNull ? undefined : (given ?? { is: 'unknown' }), wanted)
    return parameter?.isRest && isArray ? UNSURE : cost
  })
  return [rest + sumOf(costs, ([least]) => least), rest + sumOf(costs, ([, most]) => most)]
}

/** `given` is undefined for null. */
function costOfArgument(
  types: Inference,
  rules: SymbolRules,
  given: Value | undefined,
  wanted: Value | undefined,
): Cost {
  if (!wanted) return UNSURE
  const sure = (cost: number): Cost => [cost, cost]
  const wantedName = nameOfType(wanted)
  const isKnown = (value: Value | undefined): boolean => value?.is === 'instance' && value.type.file.isPrelude
  const conversion = rules.conversionCost?.(given ? (nameOfType(given) ?? '') : 'null', wantedName ?? '')
  if (wanted.is === 'variable' || wantedName === rules.rootType)
    return given?.is === 'function' && wanted.is !== 'variable'
      ? NEVER
      : sure(AS_ANY_OBJECT + (conversion === Infinity ? 20 : 0))
  if (wanted.is === 'unknown' || given?.is === 'unknown' || (given?.is === 'outside' && !given.isInstance))
    return UNSURE
  if (conversion !== undefined) return sure(conversion)
  if (!given) return sure(1)
  if (given.is === 'function') {
    const [method] = types.overloadsOf(wanted)
    const { symbol } = given.overloads[0]!
    if (!method) return wanted.is === 'outside' ? UNSURE_SUBTYPE : NEVER
    return symbol.name !== '' || symbol.parameters?.length === method.symbol.parameters?.length ? sure(1) : NEVER
  }
  const lineage = lineageOf(types, given)
  const distance = lineage.findIndex((one) =>
    one.is === 'instance' && wanted.is === 'instance' ? one.type.id === wanted.type.id : nameOfType(one) === wantedName,
  )
  if (distance === 0 && wantedName === 'Array') return costOfArgument(types, rules, elementOf(given), elementOf(wanted))
  if (distance >= 0) return sure(Math.min(distance, AS_ANY_OBJECT - 1))
  const isOurs = wanted.is === 'instance' && !isKnown(wanted)
  const isOpen = lineage.some(
    (one) => one.is === 'unknown' || one.is === 'variable' || (!isOurs && (one.is === 'outside' || isKnown(one))),
  )
  // The prelude's classes have no subclasses elsewhere, and its interfaces may.
  const isClosed = isKnown(wanted) && !(wanted as Instance).type.isInterface
  return isOpen && !isClosed ? UNSURE_SUBTYPE : NEVER
}

export function nameOfType(value: Value | undefined): string | undefined {
  return value?.is === 'instance' ? value.type.name : value?.is === 'outside' ? value.name : undefined
}

function elementOf(array: Value): Value {
  return (array.is === 'instance' ? array.args[0]?.()[0] : undefined) ?? { is: 'unknown' }
}

import {
  UNKNOWN_VALUE,
  type Declared,
  type Found,
  type Instance,
  type Substitution,
  type SymbolFile,
  type Value,
} from '../../../languages/shared/symbols.js'
import { CONSTRUCTOR, type CallExpr } from '../../../syntax/symbols/model.js'
import {
  composed,
  inferred,
  lazily,
  lineageOf,
  substitute,
  substitutionOf,
  variablesOf,
  widened,
  withArguments,
} from './generics.js'
import type { Inference } from './inference.js'
import { unaliased } from './members.js'
import { chosenOverloads, parameterAt } from './overloads.js'

/** Where the arguments do not tell, a call may give the result of any of this many signatures. */
const MOST_SIGNATURES = 6

export function resultsOf(types: Inference, file: SymbolFile, call: CallExpr): Value[] {
  const { rules } = file
  return types.valuesOf(file, call.callee).flatMap((callee): Value[] => {
    if (callee.is === 'class') return unaliased(types, callee.of).map((one) => constructed(types, file, call, one))
    if (callee.is === 'outside')
      return call.isNew || rules.isOutsideFactory?.(callee.name)
        ? [{ is: 'outside', name: callee.name, isInstance: true, isExact: true }]
        : [UNKNOWN_VALUE]
    const overloads = chosenOverloads(types, file, call, overloadsOf(types, callee))
    // A function with a prototype is a class too.
    if (call.isNew && overloads[0]?.symbol.name) return [{ is: 'instance', type: overloads[0].symbol, args: [] }]
    if (overloads.length === 0) return [UNKNOWN_VALUE]
    // The last of several signatures is the implementation, which callers do not see.
    const seen =
      rules.hasOverloads ||
      overloads.length < 3 ||
      !overloads.every(({ symbol }) => symbol.scope === overloads[0]!.symbol.scope)
        ? overloads
        : overloads.slice(0, -1)
    return seen
      .slice(0, MOST_SIGNATURES)
      .flatMap((found) => substitute(returnOf(types, found), inferring(types, file, call, found)))
  })
}

/** The functions that a call runs; for a class, its constructor. */
export function calledBy(types: Inference, file: SymbolFile, call: CallExpr): Found[] {
  return types.valuesOf(file, call.callee).flatMap((callee) => {
    const made = callee.is === 'class' ? unaliased(types, callee.of) : undefined
    const overloads = made?.flatMap((one) => constructorsOf(types, file, one)) ?? overloadsOf(types, callee)
    return chosenOverloads(types, file, call, overloads)
  })
}

/** The type that a call expects of an argument, which says what a callback is given. */
export function expectedBy(types: Inference, file: SymbolFile, call: CallExpr, position: number): Value[] {
  return calledBy(types, file, call).flatMap((found) => {
    const by = composed(found.substitution, inferring(types, file, call, found, position))
    const wanted = substitute(types.valuesOf(found.symbol.file, parameterAt(found.symbol, position)?.type), by)
    return wanted.flatMap((one) =>
      one.is === 'variable' ? substitute(types.valuesOf(one.parameter.file, one.parameter.type), by) : one,
    )
  })
}

export function returnOf(types: Inference, { symbol, substitution }: Found): Value[] {
  const { file, type, value } = symbol.type || !symbol.file.rules.isDynamic ? symbol : types.store.withBody(symbol)
  return substitute(types.valuesOf(file, type ?? value).map(widened), substitution)
}

/** A function's own overloads, or those of what an object runs when it is called. */
export function overloadsOf(types: Inference, value: Value): Found[] {
  if (value.is === 'function') return value.overloads
  const lineage = lineageOf(types, value)
  const inherited = lineage.find((one) => one.is === 'function')
  if (inherited || value.is !== 'instance') return inherited?.overloads ?? []
  const { rules } = value.type.file
  if (rules.callMember) return types.memberOf(rules, value, rules.callMember, 'function').found
  // An interface with one method to implement is the type of a function.
  for (const one of lineage) {
    if (one.is !== 'instance' || !one.type.isInterface) return []
    const { file, members } = one.type
    const wanted = file.declarations.filter(
      ({ scope, kind, isOptional }) => scope === members && kind === 'function' && !isOptional,
    )
    if (wanted.length > 0)
      return wanted.length > 1 ? [] : [{ symbol: file.symbol(wanted[0]!), substitution: substitutionOf(types, one) }]
  }
  return []
}

function constructorsOf(types: Inference, { rules }: SymbolFile, made: Value): Found[] {
  return made.is === 'instance' ? types.memberOf(rules, made, CONSTRUCTOR, 'function').found : []
}

function constructed(types: Inference, file: SymbolFile, call: CallExpr, made: Value): Value {
  if (made.is !== 'instance') return made
  const argumentFor = (position: number): Value[] => {
    const variable = variablesOf(types, made.type)[position]
    const [found] = chosenOverloads(types, file, call, constructorsOf(types, file, made))
    if (call.typeArgs?.[position]) return types.valuesOf(file, call.typeArgs[position])
    return variable && found ? fromArguments(types, file, call, found, variable) : []
  }
  const args =
    made.args.length > 0 ? made.args : (made.type.typeParameters ?? []).map((_, at) => lazily(() => argumentFor(at)))
  // A class that was passed as a value may be any of its subclasses.
  const isNamed = call.callee.is === 'name' && call.callee.name === made.type.name
  return { ...made, args, isExact: isNamed } satisfies Instance
}

/** The function's type variables: as the call gives them, else as its arguments show them. */
function inferring(
  types: Inference,
  file: SymbolFile,
  call: CallExpr,
  found: Found,
  skipped?: number,
): Substitution | undefined {
  const given = withArguments(types, found.symbol, call.typeArgs?.map((expr) => () => types.valuesOf(file, expr)) ?? [])
  return composed(given, (value) => {
    const values = value.is === 'variable' ? fromArguments(types, file, call, found, value.parameter, skipped) : []
    return values.length > 0 ? values : undefined
  })
}

function fromArguments(
  types: Inference,
  file: SymbolFile,
  { args }: CallExpr,
  { symbol, substitution }: Found,
  variable: Declared,
  skipped?: number,
): Value[] {
  // A callback's result rests on its parameters, which may rest on the other arguments.
  const isCallback = (position: number): number => Number(args[position]!.is === 'declared')
  for (const position of [...args.keys()].sort((a, b) => isCallback(a) - isCallback(b))) {
    if (position === skipped) continue
    const pattern = substitute(types.valuesOf(symbol.file, parameterAt(symbol, position)?.type), substitution)
    const values = inferred(types, variable, pattern, () => types.valuesOf(file, args[position]))
    if (values.length > 0) return values
  }
  return []
}

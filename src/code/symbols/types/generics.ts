import type { Declared, Instance, LazyValues, Substitution, Value } from '../../../languages/shared/symbols.js'
import type { Inference } from './inference.js'

const MOST_MATCH_DEPTH = 4
const MOST_ANCESTORS = 200

/** Works the values out once. While that is under way, there are none. */
export function lazily(work: LazyValues): LazyValues {
  let known: Value[] | undefined
  return () => {
    if (known) return known
    let values: Value[] | undefined
    try {
      known = []
      return (values = work())
    } finally {
      known = values
    }
  }
}

export function substitute(values: Value[], by: Substitution | undefined): Value[] {
  if (!by) return values
  const later = (lazy: LazyValues): LazyValues => lazily(() => substitute(lazy(), by))
  return values.flatMap((value): Value | Value[] => {
    if (value.is === 'variable') return by(value) ?? value
    if (value.is === 'class') return substitute([value.of], by).map((of) => ({ is: 'class', of }))
    if (value.is === 'tuple') return { is: 'tuple', parts: value.parts.map(later) }
    if (value.is === 'function')
      return {
        is: 'function',
        overloads: value.overloads.map((one) => ({ ...one, substitution: composed(one.substitution, by) })),
      }
    if (value.is !== 'instance') return value
    const outer = value.type.name === '' ? composed(value.outer, by) : undefined
    return (value.isSelf ? by(value) : undefined) ?? { ...value, args: value.args.map(later), outer }
  })
}

export function composed(first: Substitution | undefined, second: Substitution | undefined): Substitution | undefined {
  if (!first || !second) return first ?? second
  return (value) => {
    const values = first(value)
    return values ? substitute(values, second) : second(value)
  }
}

/** The type parameters of a declaration, by position. */
export function variablesOf(types: Inference, { file, typeParameters = [] }: Declared): (Declared | undefined)[] {
  return typeParameters.map((expr) => {
    const [value] = types.valuesOf(file, expr)
    return value?.is === 'variable' ? value.parameter : undefined
  })
}

/** Puts arguments in place of a declaration's type parameters. */
export function withArguments(
  types: Inference,
  generic: Declared,
  args: readonly LazyValues[],
): Substitution | undefined {
  if (args.length === 0) return undefined
  return (value) => {
    if (value.is !== 'variable') return undefined
    const values = args[variablesOf(types, generic).findIndex((one) => one?.id === value.parameter.id)]?.()
    return values?.length ? values : undefined
  }
}

export function substitutionOf(types: Inference, { type, args, outer }: Instance): Substitution | undefined {
  return composed(withArguments(types, type, args), outer)
}

/** A value and all that it derives from, the nearest first. */
export function lineageOf(types: Inference, value: Value): Value[] {
  const lineage = [value]
  const seen = new Set<string>()
  for (const one of lineage) {
    if (one.is === 'variable' && !seen.has(one.parameter.id)) {
      seen.add(one.parameter.id)
      lineage.push(...types.valuesOf(one.parameter.file, one.parameter.type))
    }
    if (one.is !== 'instance' || seen.has(one.type.id) || seen.size > MOST_ANCESTORS) continue
    seen.add(one.type.id)
    lineage.push(...types.basesOf(one))
  }
  return lineage
}

/** What a type variable has to be for `actual` to fit `pattern`. Empty where the pattern does not say. */
export function inferred(
  types: Inference,
  variable: Declared,
  pattern: Value[],
  actual: LazyValues,
  depth = 0,
): Value[] {
  if (depth > MOST_MATCH_DEPTH) return []
  const within = (inner: Value[], part: (value: Value) => Value[]): Value[] =>
    inferred(
      types,
      variable,
      inner,
      lazily(() => actual().flatMap(part)),
      depth + 1,
    )
  const resultOf = (value: Value): Value[] =>
    types
      .overloadsOf(value)
      .slice(0, 1)
      .flatMap((one) => types.returnOf(one))
  const firstOf = (parts: LazyValues[], partOf: (value: Value, position: number) => Value[]): Value[] =>
    parts.reduce<Value[]>(
      (found, part, position) => (found.length > 0 ? found : within(part(), (value) => partOf(value, position))),
      [],
    )

  const match = (one: Value): Value[] => {
    if (one.is === 'class') return within([one.of], (value) => (value.is === 'class' ? [value.of] : []))
    if (one.is === 'function') return within(resultOf(one), resultOf)
    if (one.is === 'tuple')
      return firstOf(one.parts, (value, at) => (value.is === 'tuple' ? (value.parts[at]?.() ?? []) : []))
    if (one.is !== 'instance' || one.args.length === 0) return []
    if (actual().some(({ is }) => is === 'function')) return within(resultOf(one), resultOf)
    return firstOf(one.args, (value, position) => {
      const same = lineageOf(types, value).find((known) => known.is === 'instance' && known.type.id === one.type.id)
      return (same as Instance | undefined)?.args[position]?.() ?? []
    })
  }
  // Of `T | Promise<T>`, the second says more.
  for (const one of pattern) {
    const found = match(one)
    if (found.length > 0) return found
  }
  return pattern.some((one) => one.is === 'variable' && one.parameter.id === variable.id) ? actual().map(widened) : []
}

/** What can be said of a value once it is stored where others may be too. */
export function widened(value: Value): Value {
  return value.is === 'instance' && value.isExact ? { ...value, isExact: false } : value
}

import type { Declared, SymbolFile } from '../../../languages/shared/symbols.js'
import { lineOf, type Declaration, type NameSpace } from '../../../syntax/symbols/model.js'

/** The type or extension that a symbol is a member of. */
export function ownerOf({ file, scope }: Declared): Declared | undefined {
  const { kind, owner } = file.scopes[scope]!
  return kind === 'members' ? file.symbol(owner!) : undefined
}

/** The declarations around a scope, the innermost first. */
export function ownersAround(file: SymbolFile, from: number): Declared[] {
  const owners: Declared[] = []
  for (let scope = from; scope >= 0; scope = file.scopes[scope]!.parent) {
    const { owner } = file.scopes[scope]!
    if (owner !== undefined) owners.push(file.symbol(owner))
  }
  return owners
}

/** Whether only the function or block that declares it can name it. */
export function isLocal({ file, scope }: Declared): boolean {
  const { kind } = file.scopes[scope]!
  return kind === 'function' || kind === 'block'
}

export function qualifiedNameOf(symbol: Declared): string {
  return [symbol, ...ownersAround(symbol.file, symbol.scope)]
    .flatMap(({ name, label }) => name || (label ?? []))
    .reverse()
    .join('.')
}

/** The name with the namespace that it, or the type around it, is in. */
export function fullNameOf(symbol: Declared): string {
  const chain = [symbol, ...ownersAround(symbol.file, symbol.scope)]
  const outermost = chain.findIndex(({ namespace }) => namespace !== undefined)
  if (outermost < 0) return qualifiedNameOf(symbol)
  return [...chain.slice(0, outermost + 1).map(({ name, label }) => label ?? name), chain[outermost]!.namespace]
    .filter(Boolean)
    .reverse()
    .join('.')
}

/** How a type is named in `Binding.absentFrom`. */
export function placeOfType(type: Declared): string {
  return `${type.file.rules.unitOf(type.file.path)}#${qualifiedNameOf(type)}`
}

/** The named functions around a position, the innermost first. Failing any, the field, variable or type that holds it. */
export function enclosingOf(file: SymbolFile, { scope, at }: { scope: number; at: number }): Declared[] {
  const owners = ownersAround(file, scope).filter(({ name }) => name !== '')
  const functions = owners.filter(({ kind }) => kind === 'function')
  if (functions.length > 0) return functions
  const line = lineOf({ at })
  const holder = file.declarations.findLast(
    (one) => one.at <= at && line <= one.end && one.name !== '' && isNameable(one) && !isLocal(file.symbol(one)),
  )
  return holder ? [file.symbol(holder)] : owners.slice(0, 1)
}

/** Whether it defines something, and does not only pass a name on or stand for a type. */
export function isNameable({ kind }: Declaration): boolean {
  return kind !== 'import' && kind !== 'typeParameter' && kind !== 'extension'
}

/** Whether a name in that space can stand for the declaration. */
export function fitsSpace(
  { kind, isInterface }: Declaration,
  space: NameSpace | undefined,
  isDynamic = false,
): boolean {
  if (kind === 'import' || space === 'any') return true
  if (space === 'macro' || kind === 'macro') return space === kind
  if (space === 'function') return kind === 'function' || (isDynamic && kind === 'variable')
  if (space === 'field') return kind !== 'function'
  if (space === 'type') return kind !== 'function' && kind !== 'variable'
  return !isDynamic || (kind !== 'alias' && !(kind === 'type' && isInterface))
}

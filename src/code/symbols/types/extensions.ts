import {
  UNKNOWN_VALUE,
  type Binding,
  type Declared,
  type SymbolFile,
  type Value,
} from '../../../languages/shared/symbols.js'
import type { Mention } from '../../../syntax/symbols/model.js'
import { lineageOf } from './generics.js'
import type { Inference } from './inference.js'
import { nameOfType } from './overloads.js'

/** For a member that its receiver lacks: the extension methods of that name. Undefined where none is in sight. */
export function extensionOf(
  types: Inference,
  file: SymbolFile,
  mention: Mention,
  receivers: readonly Value[],
): Binding | undefined {
  const named = types.modulesOf(file.rules).extensionsNamed?.(file, mention.name, mention.scope) ?? []
  if (named.length === 0 || receivers.some(({ is }) => is === 'module')) return undefined
  const lineage = receivers.flatMap((receiver) => lineageOf(types, receiver))
  const isOurs = (value: Value): boolean => value.is === 'instance' && !value.type.file.isPrelude
  // A type of another package may have a member of its own with that name, which would win.
  const fits = ({ file: home, receiver }: Declared): boolean =>
    types
      .valuesOf(home, receiver)
      .some((wanted) =>
        wanted.is === 'variable'
          ? lineage.length > 0 && lineage.every(isOurs)
          : lineage.some((one) => nameOfType(one) !== undefined && nameOfType(one) === nameOfType(wanted)),
      )
  const found = named.filter(fits).map((symbol) => ({ symbol: { ...symbol, parameters: symbol.parameters?.slice(1) } }))
  return found.length > 0 ? { found, values: [] } : { found, values: [UNKNOWN_VALUE], absentFrom: [] }
}

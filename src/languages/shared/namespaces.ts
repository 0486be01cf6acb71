// For the languages in which any file may add to a namespace.
import type { NameSpace } from '../../syntax/symbols/model.js'
import { DeclaredNames, joinedName } from './declared-names.js'
import type { Binding, Declared, SymbolFile, SymbolLookup } from './symbols.js'

/** A name with more parts or homes than this is known by the first ones. */
const MOST_HOMES = 60

/** The namespaces that are in sight in a scope, the nearest first. */
export function namespacesAt({ scopes }: SymbolFile, from: number): string[] {
  const namespaces: string[] = []
  for (let scope = from; scope >= 0; scope = scopes[scope]!.parent)
    namespaces.push(...(scopes[scope]!.namespaces ?? []))
  return [...new Set([...namespaces, ''])]
}

export function bindingOf(symbols: readonly Declared[]): Binding {
  return { found: symbols.map((symbol) => ({ symbol })), values: [] }
}

/** Finds declarations by their full name. Only the files that the index has for that name are parsed. */
export class Namespaces {
  private names: DeclaredNames | undefined

  constructor(private readonly lookup: SymbolLookup) {}

  namesFor({ path }: SymbolFile): DeclaredNames {
    return (this.names ??= new DeclaredNames(this.lookup.input, this.lookup.sourcesLike(path)))
  }

  /** The declarations of a name in a file and in some others. The file may be an older version, which the index lacks. */
  among(file: SymbolFile, paths: readonly string[], name: string): Declared[] {
    return [
      ...file.declarations.flatMap((one) => (one.name === name ? file.symbol(one) : [])),
      ...paths
        .slice(0, MOST_HOMES)
        .flatMap((path) => (path === file.path ? [] : this.lookup.declarationsOf(path, name))),
    ]
  }

  /** What the first of the namespaces that has the name declares under it. A function's name is indexed with `()`. */
  first(file: SymbolFile, namespaces: readonly string[], name: string, space?: NameSpace): Declared[] {
    for (const namespace of file.isPrelude ? [] : namespaces) {
      const homes = this.namesFor(file).filesOf(
        file.path,
        joinedName(namespace, space === 'function' ? `${name}()` : name),
      )
      const found = this.among(file, homes, name).filter(
        (one) => one.namespace === namespace && (one.kind === 'function') === (space === 'function'),
      )
      if (found.length > 0) return found
    }
    return []
  }

  partsOf(type: Declared): Declared[] {
    return this.first(type.file, [type.namespace ?? ''], type.name).filter(
      ({ id, isPartial, typeParameters }) =>
        id !== type.id && isPartial && typeParameters?.length === type.typeParameters?.length,
    )
  }
}

import { moduleSystemOf } from '../../languages/lookup.js'
import type { Import, ImportedName } from '../../languages/shared/imports.js'
import { Tier } from '../../languages/shared/links.js'
import { memoised } from '../../util/collections.js'
import { fileNameOf } from '../files/file-kinds.js'
import type { CodeIndex } from '../index/code-index.js'
import { Field } from '../index/terms/fields.js'
import { wholeTerm } from '../index/terms/terms.js'
import type { Links } from './links.js'

/** By the name that a file offers it under, the symbol that was changed. */
export type ExportedSymbols = ReadonlyMap<string, string>

/** Finds who uses a file's symbols, however many files pass them on in between. */
export class Users {
  private readonly countsOf: (name: string) => Map<number, number>

  constructor(
    private readonly links: Links,
    private readonly index: CodeIndex,
  ) {
    this.countsOf = memoised((name) => index.countsOf(Field.body, wholeTerm(name)))
  }

  /** For each node that uses symbols of `origin`, those symbols. */
  of(origin: number, symbols: ExportedSymbols): Map<number, Set<string>> {
    const { links } = this
    const users = new Map<number, Set<string>>()
    const passed = new Set<string>()
    const pending: [provider: number, ExportedSymbols][] = [[origin, symbols]]
    for (const [provider, offered] of pending) {
      const moduleName = fileNameOf(links.paths[provider]!)
      for (const dependent of links.dependentsOf(provider, Tier.written)) {
        const { node } = dependent
        const path = links.paths[node]!
        const imported = links.importOf(dependent)
        const named = imported && takenByName(imported, moduleName, offered)
        const { barrels } = moduleSystemOf(path) ?? {}
        const isBarrel = barrels?.paths.test(path) === true
        const isPassing = imported !== undefined && (imported.passesOn === true || isBarrel)
        const onlyPasses = imported?.passesOn === true || (isBarrel && barrels.onlyPassOn)
        const used = named
          ? onlyPasses
            ? []
            : [...named.values()]
          : this.held(path, offered, imported ? moduleName : '')
        if (used.length > 0 && node !== origin) users.set(node, new Set([...(users.get(node) ?? []), ...used]))
        if (!isPassing) continue
        const fresh = [...(named ?? offered)].filter(([name]) => !passed.has(`${node} ${name}`))
        for (const [name] of fresh) passed.add(`${node} ${name}`)
        if (fresh.length > 0) pending.push([node, new Map(fresh)])
      }
    }
    return users
  }

  /** The import itself spells the module's name once, which is no use of a symbol of that name. */
  private held(path: string, offered: ExportedSymbols, spelled: string): string[] {
    const file = this.index.fileOf(path) ?? -1
    const isHeld = (name: string): boolean =>
      (this.countsOf(name).get(file) ?? 0) > Number(name.toLowerCase() === spelled.toLowerCase())
    return [...offered].flatMap(([name, symbol]) => (name !== 'default' && isHeld(name) ? [symbol] : []))
  }
}

/** Undefined where the import takes the module as a whole, and only the text tells what is used of it. */
function takenByName(
  { names = [] }: Import,
  moduleName: string,
  offered: ExportedSymbols,
): ExportedSymbols | undefined {
  const taken = names.flatMap(({ name, localName }) =>
    offered.has(name) ? [[localName, offered.get(name)!] as const] : [],
  )
  const isModule = ({ name }: ImportedName): boolean => name === moduleName || name === 'default'
  return taken.length === 0 && (names.length === 0 || names.some(isModule)) ? undefined : new Map(taken)
}

import type { CodeIndex } from '../indexing/code-index.js'
import { Field, fileNameOf } from '../indexing/fields.js'
import { wholeTerm } from '../indexing/terms.js'
import { bothNames, type Import } from '../languages/imports/statements.js'
import { memoised } from '../repo/memoised.js'
import { Tier } from './links/kinds.js'
import type { Links } from './links/links.js'

/** By the name that a file offers it under, the symbol that was changed. */
export type Offered = ReadonlyMap<string, string>

const GATHERS_NAMES = /(?:^|\/)(?:index\.[cm]?[jt]sx?|__init__\.py)$/

/** Finds who uses a file's symbols, however many files pass them on in between. */
export class Users {
  private readonly countsOf: (name: string) => Map<number, number>

  constructor(
    private readonly links: Links,
    private readonly index: CodeIndex,
  ) {
    this.countsOf = memoised((name) => index.countsOf(Field.body, wholeTerm(name)))
  }

  /** By node, the symbols that it uses. */
  of(origin: number, symbols: Offered): Map<number, Set<string>> {
    const { links } = this
    const users = new Map<number, Set<string>>()
    const passed = new Set<string>()
    const pending: [provider: number, Offered][] = [[origin, symbols]]
    for (const [provider, offered] of pending) {
      const moduleName = fileNameOf(links.paths[provider]!)
      for (const dependent of links.dependentsOf(provider, Tier.written)) {
        const { node } = dependent
        const path = links.paths[node]!
        const imported = links.importOf(dependent)
        const named = imported && takenByName(path, imported, moduleName, offered)
        const isPassing = imported !== undefined && (imported.passesOn === true || GATHERS_NAMES.test(path))
        const onlyPasses = imported?.passesOn === true || path.endsWith('__init__.py')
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
  private held(path: string, offered: Offered, spelled: string): string[] {
    const file = this.index.fileOf(path) ?? -1
    const isHeld = (name: string): boolean =>
      (this.countsOf(name).get(file) ?? 0) > Number(name.toLowerCase() === spelled.toLowerCase())
    return [...offered].flatMap(([name, symbol]) => (name !== 'default' && isHeld(name) ? [symbol] : []))
  }
}

/** Undefined where the import takes the module as a whole, and only the text tells what is used of it. */
function takenByName(path: string, imported: Import, moduleName: string, offered: Offered): Offered | undefined {
  const names = (path.endsWith('.rs') ? imported.specifier.split('::').slice(-1) : (imported.names ?? [])).map(
    bothNames,
  )
  const taken = names.flatMap(([theirs, ours]) => (offered.has(theirs) ? [[ours, offered.get(theirs)!] as const] : []))
  const isModule = ([theirs]: [string, string]): boolean => theirs === moduleName || theirs === 'default'
  return taken.length === 0 && (names.length === 0 || names.some(isModule)) ? undefined : new Map(taken)
}

import {
  absentFrom,
  bindingTo,
  failingThat,
  merged,
  UNKNOWN_VALUE,
  type Binding,
  type Found,
  type SymbolFile,
} from '../../../languages/shared/symbols.js'
import {
  END_OF_SCOPE,
  type Declaration,
  type Expr,
  type Mention,
  type NameSpace,
} from '../../../syntax/symbols/model.js'
import type { Inference } from './inference.js'
import { fitsSpace } from './names.js'

/** Looks names up in scopes, and follows imports to what they name. */
export class Scopes {
  /** The wildcard imports that the lookup under way has followed. They may form cycles. */
  private readonly followed = new Map<string, Binding>()

  constructor(private readonly types: Inference) {}

  lookUp(file: SymbolFile, mention: Mention): Binding {
    const { name, space, at } = mention
    const { rules } = file
    const missed: Binding[] = []
    let isInClosure = false
    for (let scope = mention.scope; scope >= 0; scope = file.scopes[scope]!.parent) {
      const { kind, owner } = file.scopes[scope]!
      if (kind === 'members' && rules.seesMembers) {
        const receiver = { is: 'instance', type: file.symbol(owner!), args: [] as [], isSelf: true } as const
        const member = this.types.memberOf(rules, receiver, name, space)
        if (!member.absentFrom) return member
        missed.push(member)
      } else if (
        kind !== 'members' ||
        (scope === mention.scope && rules.isDynamic && isOrdered(file.named(scope, name)))
      ) {
        const fitting = file
          .named(scope, name)
          .filter(
            (one) =>
              fitsSpace(one, space, rules.isDynamic) &&
              !leadsTo(one, mention) &&
              (file.isPrelude || one.namespace === undefined),
          )
        const visible = visibleAt(fitting, at, isInClosure || kind === 'module', rules.isDynamic && kind !== 'members')
        const binding = this.among(
          file,
          scope,
          kind === 'module' && !isInClosure ? latestOf(visible, at) : visible,
          name,
          space,
        )
        if (!binding.absentFrom) return binding
        if (kind === 'module') missed.push(binding)
      }
      isInClosure ||= kind === 'function' && rules.isDynamic === true
    }
    const free = this.types.modulesOf(rules).freeName(file, name, space, mention.scope)
    if (!free.absentFrom) return free
    // An import of all names from somewhere unknown may have brought it.
    const isOpen = missed.some((binding) => binding.absentFrom!.includes(ANYWHERE))
    return failingThat(merged([...missed, free]), isOpen ? bindingTo(UNKNOWN_VALUE) : free)
  }

  /** A name that a module declares or passes on. */
  inModule(file: SymbolFile, scope: number, name: string, space: NameSpace | undefined): Binding {
    const named = file.named(scope, name)
    const fitting = named.filter((one) => fitsSpace(one, space, file.rules.isDynamic))
    const binding = this.among(file, scope, fitting.length === 0 && file.rules.isDynamic ? named : fitting, name, space)
    // The name may stand in the part that the parser could not read.
    return binding.absentFrom && !file.isSound ? absentFrom([ANYWHERE]) : binding
  }

  private among(
    file: SymbolFile,
    scope: number,
    given: readonly Declaration[],
    name: string,
    space: NameSpace | undefined,
  ): Binding {
    const own = given.filter(({ kind, value }) => kind !== 'import' || !this.types.isUnderWay(value!))
    const { wildcards } = file.scopes[scope]!
    const named =
      own.length > 0
        ? this.follow(
            own.map((one) => ({ symbol: file.symbol(one) })),
            space,
          )
        : undefined
    // An import may name a macro, while a wildcard brings the type of that name.
    if (named && !(named.brokenAt && wildcards && named.found.length === 0 && !file.rules.isDynamic)) return named
    const here = absentFrom([file.rules.unitOf(file.path)])
    if (!wildcards) return here
    const key = `${file.path}:${scope}:${name}:${space ?? ''}`
    if (this.followed.has(key)) return this.followed.get(key)!
    const isOutermost = this.followed.size === 0
    try {
      this.followed.set(key, here)
      const binding = this.throughWildcards(file, wildcards, name, space, here)
      this.followed.set(key, binding)
      return named && binding.absentFrom ? named : binding
    } finally {
      if (isOutermost) this.followed.clear()
    }
  }

  private throughWildcards(
    file: SymbolFile,
    wildcards: readonly Expr[],
    name: string,
    space: NameSpace | undefined,
    here: Binding,
  ): Binding {
    const places = [...here.absentFrom!]
    for (const wildcard of wildcards.filter((one) => !this.types.isUnderWay(one))) {
      for (const source of this.types.valuesOf(file, wildcard)) {
        const binding =
          source.is === 'unknown' ? absentFrom([ANYWHERE]) : this.types.memberOf(file.rules, source, name, space)
        if (!binding.absentFrom) return binding
        places.push(...binding.absentFrom)
      }
    }
    return absentFrom([...new Set(places)])
  }

  /** Replaces each import by what it names. */
  private follow(found: Found[], space: NameSpace | undefined): Binding {
    if (found.every(({ symbol }) => symbol.kind !== 'import')) return { found, values: [] }
    const bindings = found.map((one): Binding => {
      const { kind, file, value } = one.symbol
      if (kind !== 'import') return { found: [one], values: [] }
      return value!.is === 'name' ? this.types.bind(file, value) : bindingTo(...this.types.valuesOf(file, value))
    })
    const all = merged(bindings)

    const fitting = all.found.filter(({ symbol }) => fitsSpace(symbol, space, symbol.file.rules.isDynamic))
    const isModule = space === 'type' && all.values.some(({ is }) => is === 'module')
    return {
      found: fitting.length > 0 || isModule ? fitting : all.found,
      values: fitting.length > 0 && !isModule ? all.values.filter(({ is }) => is !== 'module') : all.values,
      // An import of what is gone still hides the outer names.
      brokenAt: all.absentFrom ?? all.brokenAt,
    }
  }
}

/** In `absentFrom`: a place that could not be searched. */
const ANYWHERE = '*'

function isOrdered(declarations: readonly Declaration[]): boolean {
  return declarations.some(({ from }) => from !== undefined)
}

/** Whether the mention is a part of the import's own path, as the first word of `use parse::parse` is. */
function leadsTo({ kind, value }: Declaration, mention: Mention): boolean {
  for (let part = value; kind === 'import' && part?.is === 'name'; part = part.of) if (part === mention) return true
  return false
}

/** Of the bindings of one name, those that may hold at a position. A closure may run after any of them. */
function visibleAt(
  all: readonly Declaration[],
  at: number,
  isAnyTime: boolean,
  isHoisted = false,
): readonly Declaration[] {
  if (isAnyTime || !isOrdered(all)) return all
  const before = all.filter(({ from = 0 }) => from <= at)
  return before.length === 0 ? (isHoisted ? all : []) : latestOf(before, at)
}

/** A binding in a block that the position is in too replaces all before it. */
function latestOf(all: readonly Declaration[], at: number): readonly Declaration[] {
  const before = all.filter(({ from = 0 }) => from <= at)
  const last = before.findLastIndex(({ until }) => until !== undefined && until >= at)
  if (last < 0) return before.length > 0 ? before : all
  // Where a name can be assigned again, its annotation still holds.
  return before.filter(({ type, until }, position) => position >= last || (type && until !== END_OF_SCOPE))
}

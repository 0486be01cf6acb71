import type { Declared, Instance, Value } from '../../languages/shared/symbols.js'
import { CONSTRUCTOR, type Expr } from '../../syntax/symbols/model.js'
import { memoised } from '../../util/collections.js'
import { escapeRegExp } from '../../util/text.js'
import type { Certainty } from './reference.js'
import { lineageOf, substitute, substitutionOf } from './types/generics.js'
import type { Inference } from './types/inference.js'
import { haveOneShape, typesOf } from './types/members.js'
import { ownerOf } from './types/names.js'
import { nameOfType } from './types/overloads.js'

interface Ancestry {
  /** The type itself and its ancestors of ours, by id. */
  types: Map<string, Declared>
  /** The names of the ancestors from other packages. */
  outside: Set<string>
  /** It may have more ancestors than can be seen. */
  isOpen: boolean
}

/** The subtypes of a type are sought in at most this many files. */
const MOST_SUBTYPE_FILES = 100

export function instanceOfType(type: Declared): Instance {
  return { is: 'instance', type, args: [] }
}

/** Which types derive from which, and which methods stand in for which. */
export class Hierarchy {
  readonly ancestryOf = memoised((owner: Declared) => this.findAncestry(owner))
  private readonly subtypesOf = memoised((type: Declared) => this.findSubtypes(type, this.types.isTest(type.file.path)))
  /** The files that may have held subtypes, and came after the limit. */
  readonly unsearched = new Set<string>()
  private readonly joinersOf = memoised((type: Declared) => this.findJoiners(type))
  private readonly conformity = new Map<string, boolean>()

  constructor(private readonly types: Inference) {}

  /** Whether `sub` is declared in place of `base`: it overrides it, or implements it. */
  overrides(sub: Declared, base: Declared): Certainty | undefined {
    const [subOwner, baseOwner] = [ownerOf(sub), ownerOf(base)]
    if (!subOwner || !baseOwner || subOwner.id === baseOwner.id || !this.mayOverride(sub, base)) return undefined
    const { dispatch, isDynamic } = sub.file.rules
    if (dispatch === 'structure')
      return !subOwner.isInterface && this.satisfies(sub, baseOwner) ? 'resolved' : undefined
    const ancestry = this.ancestryOf(subOwner)
    const baseTypes = dispatch === 'traits' ? [baseOwner] : typesOf(this.types, baseOwner)
    if (baseTypes.some(({ id }) => ancestry.types.has(id))) return 'resolved'
    if (dispatch === 'traits') return ancestry.isOpen && baseOwner.isInterface ? 'possible' : undefined
    if (!isDynamic || subOwner.isInterface) return undefined
    if (!baseOwner.isInterface)
      return ancestry.isOpen &&
        !subOwner.isLiteral &&
        !baseOwner.isLiteral &&
        !this.ancestryOf(baseOwner).types.has(subOwner.id)
        ? 'possible'
        : undefined
    // An object may be used as an interface without saying so. Of a class, one method of the same name is no sign of that.
    const isTelling = subOwner.isLiteral
      ? ancestry.types.size === 1 && ancestry.outside.size === 0
      : (sub.file.rules.hasMixins ?? this.requiredBy(baseOwner).length > 1)
    return isTelling && typesOf(this.types, subOwner).some((type) => this.conforms(type, baseOwner))
      ? 'possible'
      : undefined
  }

  /** Whether a use of `named` on this receiver can reach `member`, which is another symbol. */
  reaches(receiver: Instance, named: Declared | undefined, member: Declared): Certainty | undefined {
    const owner = ownerOf(member)
    const { dispatch, isDynamic } = member.file.rules
    if (!owner || (named && !this.mayOverride(member, named))) return undefined
    if (dispatch !== 'inheritance') {
      const namedOwner = named && ownerOf(named)
      if (dispatch === 'traits') return receiver.type.isInterface && named ? this.overrides(member, named) : undefined
      const wanted = receiver.type.isInterface ? receiver.type : namedOwner
      return wanted?.isInterface && !owner.isInterface && this.satisfies(member, wanted) ? 'resolved' : undefined
    }
    if (receiver.isExact === true || receiver.isSuper === true) return undefined
    // An overload in the same type is no override.
    if (named && member.file.rules.hasOverloads && ownerOf(named)?.id === owner.id) return undefined
    if (this.ancestryOf(owner).types.has(receiver.type.id)) return 'resolved'
    // A subtype may join the two: it is a receiver, and inherits the member.
    const mayBeJoined =
      receiver.type.isInterface === true || (receiver.isSelf === true && member.file.rules.hasMixins === true)
    if (mayBeJoined && this.areJoined(receiver.type, member)) return 'resolved'
    return isDynamic && named && this.overrides(member, named) === 'possible' ? 'possible' : undefined
  }

  /** The subtypes of a member's type that do not override it. Those in tests say nothing of what the product calls. */
  heirsOf(member: Declared, inTests = false): Declared[] {
    const subtypes = typesOf(this.types, ownerOf(member)!).flatMap((type) =>
      inTests ? this.findSubtypes(type, true) : this.subtypesOf(type),
    )
    return subtypes.filter((type) => this.inherits(type, member))
  }

  private inherits(type: Declared, member: Declared): boolean {
    const name = member.isConstructor ? CONSTRUCTOR : member.name
    return this.types
      .memberOf(type.file.rules, instanceOfType(type), name, 'any')
      .found.some(({ symbol }) => symbol.id === member.id)
  }

  /** Whether a subtype of `type` inherits the member. One of the two then stands in a list of several bases. */
  private areJoined(type: Declared, member: Declared): boolean {
    const isAside = this.types.isTest(type.file.path) && !this.types.isTest(member.file.path)
    const joiners = isAside ? [] : [type, ownerOf(member)!].flatMap(this.joinersOf)
    return joiners.some((joiner) => this.ancestryOf(joiner).types.has(type.id) && this.inherits(joiner, member))
  }

  /** Whether a type that has the member has all methods of an interface. */
  private satisfies(member: Declared, wanted: Declared): boolean {
    if (!wanted.isInterface) return false
    const conforms = (type: Declared): boolean => this.conforms(type, wanted)
    return typesOf(this.types, ownerOf(member)!).some(conforms) || this.heirsOf(member).some(conforms)
  }

  /** Where the base has a type variable, the subtype has said what that stands for. */
  private mayOverride(sub: Declared, base: Declared): boolean {
    if (!mayStandFor(sub, base)) return false
    if (sub.file.rules.dispatch !== 'inheritance' || !base.shape || base.shape.join() === sub.shape?.join()) return true
    const baseType = ownerOf(base)!
    const inherited = lineageOf(this.types, instanceOfType(ownerOf(sub)!)).find(
      (one): one is Instance => one.is === 'instance' && one.type.id === baseType.id,
    )
    return base.shape.every((shape, position) => {
      const own = sub.shape![position]!
      if (shape !== '*' || own === '*' || !inherited) return shape === own || shape === '*'
      const given = substitute(
        this.types.valuesOf(base.file, base.parameters?.[position]?.type),
        substitutionOf(this.types, inherited),
      )
      const names = given
        .flatMap((one) =>
          lineageOf(this.types, one).slice(Number(one.is === 'variable'), 1 + Number(one.is === 'variable')),
        )
        .map(nameOfType)
      return names.some((name) => name === undefined || name === own || (name === 'Array' && own.endsWith('[]')))
    })
  }

  private requiredBy(wanted: Declared): Declared[] {
    return [...this.ancestryOf(wanted).types.values()].flatMap(({ file, members }) =>
      file.declarations
        .filter(({ scope, isOptional }) => scope === members && !isOptional)
        .map((one) => file.symbol(one)),
    )
  }

  private conforms(type: Declared, wanted: Declared): boolean {
    const key = `${type.id} ${wanted.id}`
    if (!this.conformity.has(key)) {
      const { rules } = type.file
      const has = (member: Declared): boolean => {
        const { found, values } = this.types.memberOf(rules, instanceOfType(type), member.name, 'any')
        return (
          found.some(({ symbol }) => mayStandFor(symbol, member)) ||
          (values.some(({ is }) => is === 'outside') &&
            lineageOf(this.types, instanceOfType(type)).some(({ is }) => is === 'outside'))
        )
      }
      this.conformity.set(key, this.requiredBy(wanted).every(has))
    }
    return this.conformity.get(key)!
  }

  private findAncestry(owner: Declared): Ancestry {
    const own = owner.file.rules.dispatch === 'traits' ? [owner] : typesOf(this.types, owner)
    const lineage = own.flatMap((type) => lineageOf(this.types, instanceOfType(type)))
    const isOurs = (value: Value): value is Instance => value.is === 'instance' && !value.type.file.isPrelude
    return {
      types: new Map(lineage.filter(isOurs).map(({ type }) => [type.id, type])),
      outside: new Set(
        lineage.flatMap((one) =>
          one.is === 'outside' ? one.name : one.is === 'instance' && !isOurs(one) ? (one as Instance).type.name : [],
        ),
      ),
      // A function that serves as a class gets its ancestors as the program runs.
      isOpen: lineage.some((one) => one.is === 'unknown' || (one.is === 'instance' && one.type.kind === 'function')),
    }
  }

  private findSubtypes(root: Declared, inTests: boolean): Declared[] {
    const found = new Map([[root.id, root]])
    const searched = new Set<string>()
    for (const base of found.values())
      for (const path of this.filesDeriving(base, inTests)) {
        if (searched.size < MOST_SUBTYPE_FILES) searched.add(path)
        if (!searched.has(path)) this.unsearched.add(path)
        else
          for (const type of this.typesNaming(base, path))
            if (this.ancestryOf(type).types.has(root.id)) found.set(type.id, type)
      }
    found.delete(root.id)
    return [...found.values()]
  }

  /** The types that list this one among several bases. */
  private findJoiners(base: Declared): Declared[] {
    const paths = this.filesDeriving(base, this.types.isTest(base.file.path), /,|implements/).slice(
      0,
      MOST_SUBTYPE_FILES,
    )
    return paths.flatMap((path) => this.typesNaming(base, path)).filter(({ bases }) => bases!.length > 1)
  }

  /** The files whose text has a list of bases with the type's name, and with `mark` if that is given. */
  private filesDeriving({ name, file: { rules } }: Declared, inTests: boolean, mark = /^/): string[] {
    const { store } = this.types
    const pattern = name === '' ? undefined : rules.derivationOf?.(escapeRegExp(name))
    const isDeriving = (path: string): boolean =>
      (inTests || !this.types.isTest(path)) &&
      store.rulesOf(path) === rules &&
      store
        .textOf(path)
        .match(pattern!)
        ?.some((list) => mark.test(list)) === true
    return pattern ? [...this.types.holdersOf(name)].filter(isDeriving) : []
  }

  private typesNaming({ name }: Declared, path: string): Declared[] {
    const file = this.types.store.fileAt(path)!
    const names = (base: Expr): boolean => base.is === 'instance' && base.of.is === 'name' && base.of.name === name
    return file.declarations
      .filter((one) => one.kind === 'type' && one.name !== '' && one.bases?.some(names))
      .map((one) => file.symbol(one))
  }
}

/** Whether two members of one name are alike enough for one to override the other. */
function mayStandFor(sub: Declared, base: Declared): boolean {
  const { isDynamic, dispatch, unitOf } = sub.file.rules
  if (sub.isConstructor === true || base.isConstructor === true) return false
  if (isDynamic) return (sub.isStatic ?? false) === (base.isStatic ?? false)
  if (dispatch === 'traits') return true
  const isHidden =
    base.isPrivate === true && (dispatch === 'inheritance' || unitOf(sub.file.path) !== unitOf(base.file.path))
  return (
    sub.kind === 'function' &&
    base.kind === 'function' &&
    !sub.receiver &&
    !sub.isStatic &&
    !base.isStatic &&
    !isHidden &&
    haveOneShape(sub, base)
  )
}

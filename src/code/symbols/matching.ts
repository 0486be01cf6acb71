import type { Binding, Declared, Found, SymbolFile, Value } from '../../languages/shared/symbols.js'
import type { Mention } from '../../syntax/symbols/model.js'
import type { Hierarchy } from './hierarchy.js'
import type { Certainty } from './reference.js'
import { calledBy } from './types/calls.js'
import type { Inference } from './types/inference.js'
import { typesOf } from './types/members.js'
import { fitsSpace, isLocal, ownerOf } from './types/names.js'
import { chosenOverloads, takesCount } from './types/overloads.js'

export interface Match {
  target: Declared
  certainty: Certainty
  via?: Declared
}

const MOST_ALIAS_STEPS = 4

/** Decides whether a mention refers to one of some symbols. */
export class Matcher {
  constructor(
    private readonly types: Inference,
    private readonly hierarchy: Hierarchy,
  ) {}

  /** What a mention stands for, with only the overloads that its call may mean. */
  bindingOf(file: SymbolFile, mention: Mention): Binding {
    const binding = this.types.bind(file, mention)
    const isChosen =
      mention.call && file.rules.hasOverloads && binding.found.every(({ symbol }) => symbol.kind === 'function')
    return isChosen ? { ...binding, found: chosenOverloads(this.types, file, mention.call!, binding.found) } : binding
  }

  /** `targets` are by id. Undefined where the mention is known to be none of them. */
  match(file: SymbolFile, mention: Mention, targets: ReadonlyMap<string, Declared>): Match | undefined {
    const all = [...targets.values()]
    if (mention.role === 'unsure' || mention.role === 'parameter') {
      const target = all.find((one) => (mention.role === 'unsure' ? isInSight(file, one) : one.isInjected))
      return target && { target, certainty: 'possible' }
    }
    const binding = this.bindingOf(file, mention)
    const made =
      mention.call && all.some(({ isConstructor }) => isConstructor) ? calledBy(this.types, file, mention.call) : []
    for (const found of [made, binding.found, this.behindAliases(binding.found)]) {
      const target = found.map(({ symbol }) => targets.get(symbol.id)).find(Boolean)
      if (!target) continue
      // Where overloads are symbols of their own, the call may mean another of them.
      const isOneOfSeveral =
        file.rules.hasOverloads && found.some(({ symbol }) => !targets.has(symbol.id) && isOverloadOf(symbol, target))
      return { target, certainty: isOneOfSeveral ? 'possible' : 'resolved' }
    }
    let best: Match | undefined
    for (const target of all) {
      const match = this.throughHierarchy(binding, target) ?? this.byName(file, mention, binding, target)
      if (match?.certainty === 'resolved') return match
      best ??= match
    }
    return best
  }

  /** Whether nothing is known of a mention, and its form allows it to be the target. */
  mayBe(file: SymbolFile, mention: Mention, target: Declared): boolean {
    if (mention.role === 'unsure') return isInSight(file, target)
    const { values, absentFrom = [] } = this.types.bind(file, mention)
    // A member that a known type lacks was never that of another.
    const isOfAnother = !target.file.rules.isDynamic && mention.of !== undefined && absentFrom.length > 0
    return !isOfAnother && isPlausible(file, mention, target) && values.some(({ is }) => is === 'unknown')
  }

  /** What variables stand for that only pass a function or a class on, as `const { save } = store` does. */
  behindAliases(given: readonly Found[]): Found[] {
    const behind: Found[] = []
    let found = given
    for (let step = 0; step < MOST_ALIAS_STEPS && found.length > 0; step++) {
      found = found.flatMap(({ symbol }) =>
        isAlias(symbol) ? this.types.bind(symbol.file, symbol.value as Mention).found : [],
      )
      behind.push(
        ...found.filter(
          ({ symbol }) => symbol.kind !== 'variable' || given.some((one) => one.symbol.name === symbol.name),
        ),
      )
    }
    return behind
  }

  private throughHierarchy(binding: Binding, target: Declared): Match | undefined {
    const isShared =
      binding.found.length > 1 &&
      target.file.rules.hasOverloads === true &&
      binding.found.some(({ symbol }) => isOverloadOf(symbol, binding.found[0]!.symbol))
    const destructured = this.behindAliases(binding.found)
    for (const { symbol, receiver } of [...binding.found, ...destructured]) {
      if (symbol.name !== target.name || receiver?.is !== 'instance' || receiver.type.file.isPrelude) continue
      const via = symbol.file.isPrelude ? undefined : symbol
      const certainty = this.hierarchy.reaches(receiver, symbol, target)
      if (certainty) return { target, certainty: isShared ? 'possible' : certainty, via }
      // A new name or signature reaches the callers of an override too, and a new body does not.
      if (via && this.hierarchy.overrides(symbol, target) === 'resolved') return { target, certainty: 'possible', via }
    }
    return undefined
  }

  /** For a mention whose meaning is not known, or lies in another package. */
  private byName(file: SymbolFile, mention: Mention, { found, values }: Binding, target: Declared): Match | undefined {
    if (!isPlausible(file, mention, target)) return undefined
    const receivers = [
      ...found.filter(({ symbol }) => symbol.file.isPrelude),
      ...values.filter((value) => value.is === 'outside'),
    ].flatMap(({ receiver }) => receiver ?? [])
    for (const receiver of receivers) {
      const certainty = this.throughOutside(receiver, target)
      if (certainty) return { target, certainty }
    }
    const isPassedOn = found.some(
      ({ symbol }) => isAlias(symbol) && symbol.name === (symbol.value as Mention).name && this.isUnknown(symbol),
    )
    return values.some(({ is }) => is === 'unknown') || (isPassedOn && !isLocal(target))
      ? { target, certainty: 'possible' }
      : undefined
  }

  private isUnknown({ file, value }: Declared): boolean {
    return this.types.bind(file, value as Mention).values.some(({ is }) => is === 'unknown')
  }

  /** A member that another package declares may be overridden by ours. */
  private throughOutside(receiver: Value, target: Declared): Certainty | undefined {
    const owner = ownerOf(target)
    if (!owner || (receiver.is !== 'outside' && receiver.is !== 'instance')) return undefined
    const { dispatch, rootType } = target.file.rules
    const isOurs = receiver.is === 'instance' && !receiver.type.file.isPrelude
    const name = receiver.is === 'outside' ? receiver.name : receiver.type.name
    const { outside } = this.hierarchy.ancestryOf(owner)
    if (dispatch === 'traits') {
      const isForOutside = owner.isInterface === true || typesOf(this.types, owner).every(({ file }) => file.isPrelude)
      return outside.has(name) ||
        (isForOutside && (receiver.is === 'instance' || receiver.isInstance)) ||
        (isOurs && receiver.type.isInterface)
        ? 'possible'
        : undefined
    }
    if (isOurs)
      return dispatch === 'structure' && receiver.type.isInterface
        ? 'possible'
        : this.hierarchy.reaches(receiver, undefined, target)
    if (receiver.isExact || target.isStatic) return undefined
    if (dispatch === 'structure') return target.isPrivate || target.kind !== 'function' ? undefined : 'possible'
    const isClosed = receiver.is === 'instance' ? !receiver.type.isInterface : !receiver.isInstance
    const isOfAll =
      rootType !== undefined &&
      this.types.memberOf(target.file.rules, { is: 'outside', name, isInstance: true }, target.name, 'function').found
        .length > 0
    return outside.has(name) || name === rootType || (!isClosed && (outside.size > 0 || isOfAll))
      ? 'possible'
      : undefined
  }
}

export function isAlias(symbol: Declared): boolean {
  const { kind, type, value, name, file } = symbol
  if (kind !== 'variable' || type || value?.is !== 'name' || value.at === 0 || !file.rules.isDynamic) return false
  return name === value.name || !ownerOf(symbol)
}

/** Twins for other systems have one shape. */
function isOverloadOf(one: Declared, other: Declared): boolean {
  if (one.id === other.id || one.kind !== 'function') return false
  return one.shape ? one.shape.join() !== other.shape?.join() : ownerOf(one)?.bases !== undefined
}

function isInSight({ path, rules }: SymbolFile, target: Declared): boolean {
  if (isLocal(target)) return path === target.file.path
  return !target.isPrivate || rules.unitOf(path) === rules.unitOf(target.file.path)
}

/** Whether the form of a mention allows it to be the target. */
function isPlausible(file: SymbolFile, mention: Mention, target: Declared): boolean {
  const { rules } = file
  const { of, call, role, space, name } = mention
  const isMember = ownerOf(target) !== undefined
  if (isLocal(target) || !isInSight(file, target)) return false
  // Another name is sought only where an import gave it.
  if (name !== target.name && (of !== undefined || target.isConstructor === true)) return false
  if (role === 'key')
    return (
      target.kind === 'variable' || (isMember && rules.mainExports !== undefined) || (!isMember && !rules.isDynamic)
    )
  if (rules.isDynamic)
    return (
      of !== undefined || !isMember || file.declarations.some((one) => one.name === name && one.kind === 'variable')
    )
  if (!target.isConstructor && !fitsSpace(target, space)) return false
  if (call && target.kind === 'function' && !target.receiver && !rules.hasPrototypes && !takesCount(target, call))
    return false
  if (mention.isOnValue) return isMember && !target.isStatic
  if (!of) return !isMember || rules.seesMembers === true
  return isMember || rules.dispatch !== 'structure' || (of.is === 'name' && !of.of)
}

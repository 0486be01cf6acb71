import type { NamedFunction, Structure, TopStatement } from '../../syntax/structure/model.js'
import { groupedBy } from '../../util/collections.js'

/** How two versions of a file differ in their code. */
export interface CodeEdit {
  before: Structure
  now: Structure
  /** The statements that only one version has as they are. One that was changed is in both lists. */
  removed: TopStatement[]
  added: TopStatement[]
  /** The statements whose documentation differs, of both versions. */
  documented: TopStatement[]
  /** The order of what is loaded differs, or text that could not be parsed as it stands. */
  isOpaque: boolean
}

export function editOf(before: Structure, now: Structure): CodeEdit {
  const [old, fresh] = [before, now].map(({ statements }) => statements.filter(({ code }) => code !== '')) as [
    TopStatement[],
    TopStatement[],
  ]
  const [removed, added] = [lacking(old, fresh, codeOf), lacking(fresh, old, codeOf)]
  const docsOf = ({ names, docs }: TopStatement): string => names.join() + docs
  const [oldDocs, freshDocs] = [before, now].map(({ statements }) => statements.filter(({ docs }) => docs !== '')) as [
    TopStatement[],
    TopStatement[],
  ]
  return {
    before,
    now,
    removed,
    added,
    documented: [...lacking(oldDocs, freshDocs, docsOf), ...lacking(freshDocs, oldDocs, docsOf)],
    isOpaque: before.altered !== now.altered || isReordered(old, fresh),
  }
}

/** The items of `these` that `those` do not have, as often as they lack them. */
export function lacking<Item>(these: readonly Item[], those: readonly Item[], keyOf: (item: Item) => string): Item[] {
  const others = groupedBy(those, keyOf)
  return these.filter((item) => others.get(keyOf(item))?.pop() === undefined)
}

function codeOf({ code }: TopStatement): string {
  return code
}

/** The names that one import takes may stand in any order. */
function isReordered(old: readonly TopStatement[], fresh: readonly TopStatement[]): boolean {
  const placeOf = ({ kind, specifier, names, taken, code }: TopStatement): string[] =>
    kind === 'types' || (taken !== undefined && specifier === undefined)
      ? []
      : [specifier === undefined ? names.join() || code : `from ${specifier}`]
  const [before, now] = [old, fresh].map((all) => new Set(all.flatMap(placeOf))) as [Set<string>, Set<string>]
  return (
    [...before].filter((place) => now.has(place)).join('\0') !==
    [...now].filter((place) => before.has(place)).join('\0')
  )
}

/** The functions of one version that the other lacks, or has with other code. */
export function functionsDiffering(these: Structure, those: Structure): NamedFunction[] {
  return lacking(these.functions, those.functions, ({ key, code }) => key + code)
}

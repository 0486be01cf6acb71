import type { Definition } from '../types.js'
import type { Branch } from './walk.js'

/** Every definition of the branches, the outer ones first. */
export function flatten(branches: readonly Branch[]): Definition[] {
  return branches.flatMap(({ definition, children }) => [definition, ...flatten(children)])
}

/**
 * For a file that the parser did not fully understand. Near an error even a sound branch may be misread, so the
 * scanner gives the frame: a branch is taken if it fits there and has all that the scanner found in its lines.
 */
export function merge(branches: readonly Branch[], scanned: readonly Definition[]): Definition[] {
  const scannedByLine: (Definition[] | undefined)[] = []
  for (const definition of scanned)
    for (let line = definition.start; line <= definition.end; line++) (scannedByLine[line] ??= []).push(definition)
  const taken: Branch[] = []
  const replaced = new Set<Definition>()

  const visit = (branch: Branch, parent?: Definition): void => {
    const { definition, children, sound } = branch
    if (!sound) {
      for (const child of children) visit(child, definition)
      return
    }
    const { start, end, depth } = definition
    const keys = new Set(flatten([branch]).map(keyOf))
    const touched = [...new Set(scannedByLine.slice(start, end + 1).flatMap((held) => held ?? []))]
    const isTwin = (other: Definition): boolean => start <= other.start && other.end <= end && keys.has(keyOf(other))
    const around = touched.filter((other) => !isTwin(other) && !replaced.has(other))
    const fits =
      around.length === depth &&
      around.every((outer) => outer.start <= start && end <= outer.end) &&
      around.at(-1)?.qualifiedName === parent?.qualifiedName
    if (!fits) return
    taken.push(branch)
    for (const twin of touched.filter(isTwin)) replaced.add(twin)
  }

  for (const branch of branches) visit(branch)
  return [...scanned.filter((definition) => !replaced.has(definition)), ...flatten(taken)]
}

function keyOf({ line, name }: Definition): string {
  return `${line} ${name}`
}

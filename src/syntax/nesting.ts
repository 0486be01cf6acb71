import type { Definition } from './outline.js'

/** A definition with those in it. */
export interface Nest {
  definition: Definition
  children: readonly Nest[]
}

/** Every definition of the branches, the outer ones first. */
export function flatten(branches: readonly Nest[]): Definition[] {
  return branches.flatMap(({ definition, children }) => [definition, ...flatten(children)])
}

/**
 * Definitions may share a line, but their ranges of lines must be nested or disjoint. So each is kept within
 * `start` and `end`, and a line on which one ends and another begins goes to the later one.
 */
export function untangle(branches: readonly Nest[], start: number, end: number): void {
  let after: Definition | undefined
  for (const { definition, children } of branches.toReversed()) {
    definition.line = Math.min(Math.max(definition.line, start), end)
    definition.start = Math.min(Math.max(definition.start, start), definition.line)
    definition.end = Math.max(Math.min(definition.end, end), definition.line)
    if (after && definition.start < after.start && after.start <= definition.end && definition.end < after.end) {
      if (definition.line < after.start) definition.end = after.start - 1
      else definition.start = after.start
    }
    // The comments above a line belong to all that starts on it, but not to what starts there inside of that.
    untangle(children, definition.line, definition.end)
    if (!after || definition.start < after.start || definition.end > after.end) after = definition
  }
}

import type { SourceFile } from '../../code/files/source-file.js'
import type { Task } from '../task/task.js'
import type { Definition } from '../../syntax/outline.js'
import type { LineRange } from '../../util/lines.js'

/** One entry for each chunk. */
export interface Owners {
  /** The function or heading that the chunk opens, else what encloses it. */
  owners: (Definition | undefined)[]
  /** The top-level definition that it lies in. */
  outers: (Definition | undefined)[]
}

export function ownersOf(file: SourceFile, chunks: readonly LineRange[], task: Task): Owners {
  const outermost = new Array<Definition | undefined>(file.lines.length + 1)
  const opened = outermost.slice()
  for (const definition of file.outline.definitions) {
    const { kind, start, end, line, depth } = definition
    if (depth === 0) outermost.fill(definition, start, end + 1)
    if (kind !== 'value' && kind !== 'type' && kind !== 'extension') opened[line] ??= definition
  }
  const within = (byLine: typeof opened, { start, end }: LineRange): Definition[] =>
    byLine.slice(start, end + 1).filter((definition) => definition !== undefined)
  // Very short definitions share a chunk with the next one.
  const claim = ({ name, start, end }: Definition): number => (task.names.has(name) ? Infinity : end - start)
  const strongest = (rivals: Definition[]): Definition | undefined =>
    rivals.length > 1 ? rivals.reduce((best, rival) => (claim(rival) > claim(best) ? rival : best)) : rivals[0]
  return {
    owners: chunks.map(
      (chunk) => strongest(within(opened, chunk)) ?? file.enclosing(chunk.start) ?? file.enclosing(chunk.end),
    ),
    outers: chunks.map((chunk) => outermost[chunk.start] ?? within(outermost, chunk)[0]),
  }
}

export function isFunction(owner: Definition | undefined): owner is Definition {
  return owner?.kind === 'function' || owner?.kind === 'method'
}

/** Gives each value the best of its group. */
export function bestInGroup(values: readonly number[], groups: readonly (Definition | undefined)[]): number[] {
  const best = new Map<Definition | undefined, number>()
  groups.forEach((group, at) => group && best.set(group, Math.max(best.get(group) ?? 0, values[at]!)))
  return groups.map((group, at) => best.get(group) ?? values[at]!)
}

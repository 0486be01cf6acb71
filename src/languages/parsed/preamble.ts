import type { Node } from 'web-tree-sitter'
import { firstLineOf, lastLineOf } from './lines.js'

/** Follows the comments and annotations of a file, in order, to tell where a definition's own begin. */
export class Preambles {
  /** The offset past the latest one. */
  end = 0
  /** By the last line of each run that has its lines to itself, its first line. */
  private readonly starts = new Map<number, number>()
  private run: { start: number; line: number } | undefined

  constructor(private readonly lines: readonly string[]) {}

  add(node: Node): void {
    const first = firstLineOf(node)
    const last = lastLineOf(node)
    const { row, column } = node.endPosition
    const beginsLine = this.lines[first - 1]!.search(/\S/) >= node.startPosition.column
    const start = beginsLine ? this.startOf(first) : this.run?.line === first ? this.run.start : undefined
    const rest = row >= last ? '' : this.lines[row]!.slice(column).trimStart()
    this.end = node.endIndex
    this.run = start === undefined || !/^(?:[/#@[]|$)/.test(rest) ? undefined : { start, line: last }
    if (this.run && rest === '') this.starts.set(last, this.run.start)
  }

  /** The first line of what leads up to `line`, or else that line. */
  startOf(line: number): number {
    return this.starts.get(line - 1) ?? line
  }
}

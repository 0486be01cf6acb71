import { subjectKeyOf, type Use } from '../../code/symbols/reference.js'
import type { SymbolGraph } from '../../code/symbols/symbol-graph.js'
import { strengthOf } from '../../code/symbols/uses.js'
import { memoised } from '../../util/collections.js'
import { byText } from '../../util/paths.js'
import { clipLine, LONGEST_LISTED_LINE } from '../../util/text.js'
import type { Reference } from './data.js'
import { placeOf } from './subjects.js'

/** The nearest first, then source before tests, then resolved before possible. A line is listed once, but for each of its callees. */
export function inOrder<Step extends Use & { depth?: number }>(
  graph: SymbolGraph,
  steps: readonly Step[],
  callees = false,
): Step[] {
  const lines = new Map<string, Step>()
  for (const step of steps) {
    const key = `${step.path}:${step.line} ${callees ? subjectKeyOf(step.subject) : ''}`
    const known = lines.get(key)
    if (!known || (step.depth === known.depth && strengthOf(step) > strengthOf(known))) lines.set(key, step)
  }
  const rankOf = memoised((path) => graph.rankOf(path))
  const isPossible = ({ certainty }: Step): number => Number(certainty === 'possible' && !callees)
  return [...lines.values()].sort(
    (a, b) =>
      (a.depth ?? 1) - (b.depth ?? 1) ||
      rankOf(a.path) - rankOf(b.path) ||
      isPossible(a) - isPossible(b) ||
      byText(a.path, b.path) ||
      a.line - b.line,
  )
}

export function describe(graph: SymbolGraph, use: Use & { depth?: number }, namesTarget: boolean): Reference {
  const { path, line, kind, certainty, via, depth = 1 } = use
  const source = graph.sourceOf(path)
  const [around] = use.within()
  // A test case is named by its title, which only the scanner knows.
  const scanned = around?.kind === 'function' || around?.kind === 'method' ? undefined : source.enclosing(line)
  const symbol = (scanned?.kind === 'test' ? scanned : around)?.qualifiedName
  return {
    path,
    line,
    kind,
    certainty,
    ...(symbol !== undefined && { symbol: clipLine(symbol, LONGEST_LISTED_LINE) }),
    text: clipLine((source.lines[line - 1] ?? '').trim(), LONGEST_LISTED_LINE),
    ...(namesTarget && { target: placeOf(use.subject) }),
    ...(via && { via: placeOf(via).symbol }),
    ...(depth > 1 && { depth }),
  }
}

import { calleesOf, type Callees } from '../../code/symbols/callees.js'
import { definitionsIn } from '../../code/symbols/definitions.js'
import { subjectKeyOf, type Subject, type Use } from '../../code/symbols/reference.js'
import type { SymbolGraph } from '../../code/symbols/symbol-graph.js'
import { sumOf } from '../../util/collections.js'
import { clipLine, LONGEST_LISTED_LINE } from '../../util/text.js'
import type { TraceStep } from './data.js'
import { placeOf } from './subjects.js'

/** How many functions one trace looks into. */
const MOST_SEARCHED = 2000

/** A function that the search has reached, with the call that led there. */
interface Reached {
  subject: Subject
  from?: { caller: Reached; call: Use }
}

export interface Trace {
  /** The chain to the last symbol, or else the one that ends nearest to it. */
  steps: TraceStep[]
  isFound: boolean
  searched: number
  /** How many calls could not be followed, for want of the receiver's type. */
  untold: number
  isComplete: boolean
}

/** The shortest chain of resolved calls. Failing one, the shortest that also takes possible calls. */
export async function findChain(graph: SymbolGraph, from: readonly Subject[], to: readonly Subject[]): Promise<Trace> {
  const [starts, ends] = await graph.store.run(
    () => [from, to].map((subjects) => subjects.flatMap((one) => withMembers(graph, one))) as [Subject[], Subject[]],
  )
  const endKeys = new Set(ends.map(subjectKeyOf))
  const calls = new Map<string, Callees>()
  let reached: Reached[] = []
  let isComplete = true
  const traceTo = (last: Reached, isFound: boolean): Trace => ({
    steps: stepsTo(graph, last),
    isFound,
    searched: calls.size,
    untold: sumOf([...calls.values()], ({ untold }) => untold),
    isComplete,
  })
  for (const isStrict of [true, false]) {
    const seen = new Set(starts.map(subjectKeyOf))
    const queue = (reached = starts.map((subject): Reached => ({ subject })))
    let found = queue.find(({ subject }) => endKeys.has(subjectKeyOf(subject)))
    await graph.forEach(queue, 'functions', (caller) => {
      const key = subjectKeyOf(caller.subject)
      // What a class without a constructor could do later is not called by making one.
      if (found || caller.subject.kind === 'type') return
      if (!calls.has(key) && calls.size < MOST_SEARCHED)
        calls.set(key, calleesOf(graph, caller.subject, { followsAll: true, wanted: ends }))
      isComplete &&= calls.has(key)
      for (const call of calls.get(key)?.calls ?? []) {
        const next = subjectKeyOf(call.subject)
        // A test's override is not what the product calls.
        const isAside =
          call.via !== undefined &&
          !endKeys.has(next) &&
          graph.rankOf(call.subject.path) > Math.max(...[...from, ...to].map(({ path }) => graph.rankOf(path)))
        if (found || seen.has(next) || isAside || (isStrict && call.certainty === 'possible')) continue
        seen.add(next)
        queue.push({ subject: call.subject, from: { caller, call } })
        if (endKeys.has(next)) found = queue.at(-1)
      }
    })
    if (found) return traceTo(found, true)
  }
  const nearest = reached.reduce((best, one) =>
    nearnessOf(one.subject, to) > nearnessOf(best.subject, to) ? one : best,
  )
  return traceTo(nearest, false)
}

/** A class stands for its methods. */
function withMembers(graph: SymbolGraph, subject: Subject): Subject[] {
  if (subject.kind !== 'type') return [subject]
  const isMember = (one: Subject): boolean =>
    one.kind === 'method' && one.qualifiedName.startsWith(`${subject.qualifiedName}.`)
  return [subject, ...definitionsIn(graph, subject.path).filter(isMember)]
}

/** The same type is nearest, then the same file, then the most folders in common. */
function nearnessOf({ path, qualifiedName }: Subject, ends: readonly Subject[]): number {
  const sharedParts = (one: string[], other: string[]): number => one.findIndex((part, at) => part !== other[at])
  return Math.max(
    ...ends
      .slice(0, 20)
      .map((end) =>
        end.path === path
          ? 100 + sharedParts(qualifiedName.split('.'), end.qualifiedName.split('.'))
          : sharedParts(path.split('/'), end.path.split('/')),
      ),
  )
}

function stepsTo(graph: SymbolGraph, last: Reached): TraceStep[] {
  const stepOf = (subject: Subject, line: number): TraceStep => ({
    ...placeOf(subject),
    line,
    text: clipLine((graph.sourceOf(subject.path).lines[line - 1] ?? '').trim(), LONGEST_LISTED_LINE),
  })
  const steps = [stepOf(last.subject, last.subject.line)]
  for (let link = last.from; link; link = link.caller.from) {
    const { line, certainty, via } = link.call
    steps.unshift({
      ...stepOf(link.caller.subject, line),
      ...(certainty === 'possible' && { certainty }),
      ...(via && { via: placeOf(via).symbol }),
    })
  }
  return steps
}

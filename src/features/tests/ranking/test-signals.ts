import type { Field } from '../../../code/index/terms/fields.js'
import { largest } from '../../../ranking/scoring/formulas.js'
import type { ChangeContext } from '../../impact/change-context.js'

export const TEST_EVIDENCE = [
  'namesake',
  'nameInName',
  'nameInFolder',
  'folderInName',
  'namedByPath',
  'namedByPathAlone',
  'namedBySymbolWords',
  'sameFolder',
  'sameWorkspace',
  'together',
  'togetherCount',
  'togetherOnce',
  'togetherWithFolder',
  'imports',
  'uses',
  'usesChanged',
  'mentions',
  'userNamesake',
  'nearness',
  'sure',
] as const
export const TEST_TRAITS = ['churn', 'recency', 'size'] as const

export type TestSignal = (typeof TEST_EVIDENCE)[number] | (typeof TEST_TRAITS)[number]

/** For each signal, a value for each of the tests. With several changed files, the one that says most for a test counts. */
export class TestSignals {
  readonly columns: Record<TestSignal, Float64Array>
  readonly paths: string[]
  /** By path, and by the index's number of a file, its place among the tests. */
  readonly byPath: Map<string, number>
  readonly byFile: Map<number | undefined, number>

  constructor(
    readonly context: ChangeContext,
    readonly tests: readonly number[],
  ) {
    const columns = [...TEST_EVIDENCE, ...TEST_TRAITS].map((name) => [name, this.newColumn()])
    this.columns = Object.fromEntries(columns) as TestSignals['columns']
    this.paths = tests.map((node) => context.links.paths[node]!)
    this.byPath = new Map(this.paths.map((path, at) => [path, at]))
    this.byFile = new Map(this.paths.map((path, at) => [context.index.fileOf(path), at]))
  }

  newColumn(): Float64Array {
    return new Float64Array(this.tests.length)
  }

  raise(name: TestSignal, at: number | undefined, value: number): void {
    if (at !== undefined && value > this.columns[name][at]!) this.columns[name][at] = value
  }

  /** Raises each test's signal to its value over `scale`, which by default is the largest value. */
  raiseAll(name: TestSignal, values: Float64Array, scale = largest(values, Number.EPSILON)): void {
    const column = this.columns[name]
    for (let at = 0; at < values.length; at++) column[at] = Math.max(column[at]!, values[at]! / scale)
  }

  testsWith(field: Field, term: string): number[] {
    return this.context.index.filesWith(field, term).flatMap((file) => this.byFile.get(file) ?? [])
  }
}

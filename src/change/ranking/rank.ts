import type { Signals } from '../../retrieval/linear.js'
import type { Setting } from '../setting.js'
import type { Study } from '../study.js'
import type { TestSignal } from './board.js'
import { testSignals } from './signals.js'
import { TEST_WEIGHTS } from './test-weights.js'

/** The tests, the likeliest to matter first. One that was changed itself leads. */
export function rankTests(setting: Setting, study: Study, selected: Iterable<number>): number[] {
  const tests = [...selected].sort((a, b) => a - b)
  if (tests.length < 2) return tests
  const subjects = study.subjects.filter(({ path }) => !setting.isOnlyTest(path))
  const { columns } = testSignals(setting, { ...study, subjects }, tests)
  const weights: Signals<TestSignal> =
    TEST_WEIGHTS[subjects.some(({ symbols }) => symbols?.isExact) ? 'lines' : 'files']
  const scores = new Float64Array(tests.length)
  for (const [name, weight] of Object.entries(weights)) {
    const column = columns[name as TestSignal]
    for (let at = 0; at < scores.length; at++) scores[at]! += weight * column[at]!
  }
  const isChanged = (at: number): number => Number(study.reach.depths[tests[at]!] === 0)
  return [...tests.keys()]
    .sort((a, b) => isChanged(b) - isChanged(a) || scores[b]! - scores[a]!)
    .map((at) => tests[at]!)
}

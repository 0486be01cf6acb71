import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { deserialize, serialize } from 'node:v8'
import { TEST_EVIDENCE, TEST_TRAITS } from '../../src/features/tests/ranking/test-signals.js'
import { weigh, type Signals } from '../../src/ranking/scoring/formulas.js'
import { checkOut } from './checkout.js'
import { fitLeavingOut } from './folds.js'
import { observeTests, type TestObservation } from './observe-tests.js'
import { FAIR_SHARE } from './problems.js'
import { fitSoftmax } from './softmax.js'
import { readTasks } from './tasks.js'
import { writeWeights } from './write-weights.js'

const USAGE = `usage: npm run fit:tests -- TASKS.jsonl... --repos DIR [options]
  --work DIR   where checkouts and signals are kept between runs
  --reuse      take the signals of the last run; for a change to the fit alone
  --write      replace the weights in src/`

type Known = 'files' | 'lines'

/**
 * The tasks say which test a fix edited, and the order is also for the test that a change breaks. That one calls what
 * changed, or lies near it, whatever its name and history.
 */
const NEARER_FIRST = { imports: 0.3, nearness: 0.6, namesake: 0.3 }
const FLOORS: Record<Known, Signals<string>> = { files: NEARER_FIRST, lines: { ...NEARER_FIRST, usesChanged: 6 } }

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    repos: { type: 'string' },
    work: { type: 'string', default: join(tmpdir(), 'repo-context-fit') },
    reuse: { type: 'boolean' },
    write: { type: 'boolean' },
  },
})
const { repos, work } = options
if (!repos || positionals.length === 0) {
  console.error(USAGE)
  process.exit(2)
}

function fit(some: readonly TestObservation[], known: Known): Signals<string> {
  const weightOf = ({ repo }: TestObservation): number =>
    Math.min(1, Math.sqrt(FAIR_SHARE / some.filter((other) => other.repo === repo).length))
  const examples = some.map((one) => ({ weight: weightOf(one), options: one[known] }))
  return fitSoftmax(examples, {
    evidence: TEST_EVIDENCE,
    traits: TEST_TRAITS,
    floors: FLOORS[known],
    l2: 1,
    everyRight: 0.2,
  })
}

/** By task set, the figures of weights that never saw the task's repository. */
function crossValidate(all: readonly TestObservation[], known: Known): object[] {
  const weightsFor = fitLeavingOut((accepts) => fit(all.filter(accepts), known))
  const rankOf = (one: TestObservation): number =>
    one[known]
      .map(({ signals, right }) => ({ right, score: weigh(signals, weightsFor(one)) }))
      .sort((a, b) => b.score - a.score)
      .findIndex(({ right }) => right)
  return [...new Set(all.map(({ set }) => set))].map((set) => {
    const ranks = all.filter((one) => one.set === set).map(rankOf)
    const share = (most: number): number =>
      Number((ranks.filter((rank) => rank >= 0 && rank < most).length / ranks.length).toFixed(3))
    return { set, known, tasks: ranks.length, hit1: share(1), hit5: share(5), selected: share(Infinity) }
  })
}

const observations: TestObservation[] = []
mkdirSync(join(work, 'test-signals'), { recursive: true })
for (const task of readTasks(positionals).filter(({ tests = [] }) => tests.length > 0)) {
  const stored = join(work, 'test-signals', encodeURIComponent(`${task.set} ${task.id}`))
  if (!options.reuse || !existsSync(stored))
    writeFileSync(stored, serialize(await observeTests(await checkOut(task, { repos, work }), task)))
  observations.push(deserialize(readFileSync(stored)) as TestObservation)
}
console.table([...crossValidate(observations, 'files'), ...crossValidate(observations, 'lines')])

if (options.write) {
  const weights = { files: fit(observations, 'files'), lines: fit(observations, 'lines') }
  await writeWeights('src/features/tests/ranking/test-weights.ts', 'TEST_WEIGHTS', weights, 'fit:tests')
}

import { Field } from '../../../code/index/terms/fields.js'
import { wholeTerm } from '../../../code/index/terms/terms.js'
import { Link, Tier } from '../../../languages/shared/links.js'
import type { Signals } from '../../../ranking/scoring/formulas.js'
import { groupedBy } from '../../../util/collections.js'
import { baseNameOf } from '../../../util/paths.js'
import type { ChangeAnalysis } from '../../impact/analysis.js'
import type { ChangeContext } from '../../impact/change-context.js'
import type { ChangedFile } from '../../impact/users.js'
import { addNames } from './names.js'
import { TestSignals, type TestSignal } from './test-signals.js'
import { TEST_WEIGHTS } from './test-weights.js'

/** Files of the product that hold their own tests take one place in this many. */
const IN_SOURCE_EVERY = 3

/** The tests, the likeliest to matter first. One that was changed itself leads. */
export function rankTests(context: ChangeContext, analysis: ChangeAnalysis, selected: Iterable<number>): number[] {
  const tests = [...selected].sort((a, b) => a - b)
  if (tests.length < 2) return tests
  const subjects = analysis.subjects.filter(({ path }) => !context.isOnlyTest(path))
  const { columns } = gatherTestSignals(context, { ...analysis, subjects }, tests)
  const weights: Signals<TestSignal> =
    TEST_WEIGHTS[subjects.some(({ symbols }) => symbols?.isExact) ? 'lines' : 'files']
  const scores = new Float64Array(tests.length)
  for (const [name, weight] of Object.entries(weights)) {
    const column = columns[name as TestSignal]
    for (let at = 0; at < scores.length; at++) scores[at]! += weight * column[at]!
  }
  const isChanged = (at: number): number => Number(analysis.reach.depths[tests[at]!] === 0)
  const ranked = [...tests.keys()]
    .sort((a, b) => isChanged(b) - isChanged(a) || scores[b]! - scores[a]!)
    .map((at) => tests[at]!)
  return withSourceSpread(context, analysis, ranked)
}

/**
 * Source files change together and use each other for other reasons than tests do, so their scores cannot be compared
 * with those of test files. The two kinds are ordered apart and then merged. Examples in docs come after cases.
 */
function withSourceSpread(
  { links, index, isOnlyTest }: ChangeContext,
  { reach }: ChangeAnalysis,
  ranked: number[],
): number[] {
  const kinds = groupedBy(ranked, (node) => {
    const path = links.paths[node]!
    if (isOnlyTest(path)) return reach.depths[node] === 0 ? 'changed' : 'files'
    return reach.depths[node] === 0 && index.fact('hints', path).traits.includes('cases') ? 'own' : 'source'
  })
  const [changed, files, own, source] = ['changed', 'files', 'own', 'source'].map((kind) => kinds.get(kind) ?? []) as [
    number[],
    number[],
    number[],
    number[],
  ]
  const places = new Map([
    ...files.map((node, at) => [node, at / (IN_SOURCE_EVERY - 1)] as const),
    // Only the changed file's own tests come before every test file.
    ...[...own, ...source].map((node, at) => [node, at + Number(own.length === 0) - 0.25] as const),
  ])
  return [...changed, ...[...places.keys()].sort((a, b) => places.get(a)! - places.get(b)!)]
}

const RECENT_COMMITS = 200

/** All that is known about how much each test has to do with a change. */
export function gatherTestSignals(
  context: ChangeContext,
  { subjects, reach }: Pick<ChangeAnalysis, 'subjects' | 'reach'>,
  tests: readonly number[],
): TestSignals {
  const signals = new TestSignals(context, tests)
  const { index, cochange } = context
  const { nearness, sure, churn, recency, size } = signals.columns
  tests.forEach((node, at) => {
    const commits = cochange.commitsOf(signals.paths[at]!)
    nearness[at] = reach.has(node) && reach.weakest[node]! <= Tier.written ? 1 / Math.max(reach.depths[node]!, 1) : 0
    sure[at] = Number(reach.has(node) && reach.weakest[node]! <= Tier.implied)
    churn[at] = Math.log1p(commits.length) / 4
    recency[at] = Math.exp(-(commits[0] ?? Infinity) / RECENT_COMMITS)
    size[at] = Math.log1p(index.fileLengths[index.fileOf(signals.paths[at]!) ?? -1] ?? 0) / 8
  })
  for (const add of [addHistory, addNames, addImports, addMentions])
    for (const subject of subjects) add(signals, subject)
  return signals
}

function addHistory(signals: TestSignals, { path }: ChangedFile): void {
  const { cochange } = signals.context
  for (const [test, { commits, weighted }] of cochange.with(cochange.commitsOf(path))) {
    const at = signals.byPath.get(test)
    signals.raise('together', at, Math.sqrt(weighted))
    signals.raise('togetherCount', at, Math.log1p(commits) / 3)
    signals.raise('togetherOnce', at, 1)
  }
  const folder = path.slice(0, -baseNameOf(path).length)
  const siblings = [...new Set(cochange.places)].filter(
    (other) => other.startsWith(folder) && !other.includes('/', folder.length) && !signals.byPath.has(other),
  )
  for (const [test, { weighted }] of cochange.with(
    new Set(siblings.flatMap((other) => [...cochange.commitsOf(other)])),
  ))
    signals.raise('togetherWithFolder', signals.byPath.get(test), Math.sqrt(weighted))
}

const MOST_NAMED_USERS = 8
const MOST_MENTIONED = 60

function addImports(signals: TestSignals, { path, users, possibleUsers, symbols: changed }: ChangedFile): void {
  const { links, isTest } = signals.context
  const placeOf = (node: number): number | undefined => signals.byPath.get(links.paths[node]!)
  const node = links.nodeOf(path)
  for (const dependent of node === undefined ? [] : links.dependentsOf(node, Link.package))
    signals.raise('imports', placeOf(dependent.node), 1)
  for (const user of [...users.keys(), ...possibleUsers]) {
    signals.raise('uses', placeOf(user), 1)
    signals.raise('usesChanged', placeOf(user), Number(changed?.isExact))
  }
  const others = [...users.keys()].filter((user) => !isTest[user])
  for (const user of others.length > MOST_NAMED_USERS ? [] : others)
    for (const test of signals.context.namesakesOf(links.paths[user]!))
      signals.raise('userNamesake', signals.byPath.get(test), 1 / Math.sqrt(others.length))
}

/** By the text alone, which also sees methods, and languages whose imports we do not follow. */
function addMentions(signals: TestSignals, { symbols }: ChangedFile): void {
  const values = signals.newColumn()
  for (const name of symbols?.names.slice(0, MOST_MENTIONED) ?? []) {
    const counts: [at: number, count: number][] = []
    signals.context.index.countsOf(Field.body, wholeTerm(name)).forEach((count, file) => {
      if (signals.byFile.has(file)) counts.push([signals.byFile.get(file)!, count])
    })
    for (const [at, count] of counts) values[at]! += Math.log1p(count) ** 2 / Math.sqrt(counts.length)
  }
  signals.raiseAll('mentions', values)
}

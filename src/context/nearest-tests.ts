import { Field, folderOf } from '../indexing/fields.js'
import { wholeTerm } from '../indexing/terms.js'
import type { Definition } from '../languages/types.js'
import { TaskMatcher } from '../packing/line-terms.js'
import { byText } from '../repo/folders.js'
import { sumOf } from '../repo/sum.js'
import { rarity } from '../retrieval/bm25.js'
import { parseTask } from '../retrieval/task/task.js'
import { testsNamedAfter } from '../retrieval/test-names.js'
import { ecosystemOf } from './ecosystems.js'
import { definitionsOf } from './related.js'
import type { Lead, Scene } from './scene.js'

const MOST_SYMBOLS = 8

/** Less than a shared name, a rare symbol or a few shared commits would give. A test in another language needs twice as much. */
const LEAST_EVIDENCE = 0.3

/** The tests that fit a source file, the best first. */
export function nearestTests(scene: Scene, lead: Lead, symbols = symbolsOf(scene, lead)): string[] {
  return [...evidenceOf(scene, lead, symbols)]
    .filter(([path, evidence]) => evidence >= LEAST_EVIDENCE * (ecosystemOf(path) === ecosystemOf(lead.path) ? 1 : 2))
    .map(([path, evidence]) => ({ path, score: evidence + scene.matchOf(path) + sharedFolders(path, lead.path) / 2 }))
    .sort((a, b) => b.score - a.score || byText(a.path, b.path))
    .map(({ path }) => path)
}

/** The best of them, at its most fitting case. */
export function nearestTest(scene: Scene, lead: Lead): Lead | undefined {
  const byTask = scene.task.terms.size > 0 && !lead.ranges
  const symbols = symbolsOf(scene, byTask ? { ...lead, ranges: scene.heartOf(lead) } : lead)
  const [path] = nearestTests(scene, lead, symbols)
  if (path === undefined) return undefined
  const matcher = byTask ? scene.matcher.ofTitle() : new TaskMatcher(parseTask(symbols.join(' ')), new Map())
  const best = fittingCase(scene, path, matcher)
  return { path, reasons: ['test_file'], weight: 0, standing: 'listed', shows: 'line', ranges: best && [best] }
}

function symbolsOf(scene: Scene, lead: Lead): string[] {
  return definitionsOf(scene, lead)
    .slice(0, MOST_SYMBOLS)
    .map(({ name }) => name)
}

function evidenceOf(scene: Scene, lead: Lead, symbols: readonly string[]): Map<string, number> {
  const { path } = lead
  const { index } = scene.corpus
  const evidence = new Map<string, number>()
  const add = (test: string, amount: number): unknown => evidence.set(test, (evidence.get(test) ?? 0) + amount)
  for (const test of testsNamedAfter(index, path, (file) => scene.roleOf(file) === 'test')) add(test, 0.7)
  for (const symbol of new Set(symbols)) {
    const users = scene.pathsOf(index.filesWith(Field.body, wholeTerm(symbol)), 'test')
    for (const test of users) add(test, 0.7 / Math.sqrt(users.length))
  }
  for (const user of scene.neighbourhood?.usersOf(lead) ?? [])
    if (scene.roleOf(user.path) === 'test') add(user.path, user.symbols.length > 0 ? 0.6 : LEAST_EVIDENCE)
  const companions = scene.ranking.changes.companionsOf(index.fileOf(path))
  for (const test of scene.pathsOf(companions.keys(), 'test')) add(test, 1.5 * companions.get(index.fileOf(test)!)!)
  return evidence
}

/** The share of a source file's folders that a test's path repeats. */
function sharedFolders(test: string, source: string): number {
  const folders = folderOf(source).split('/')
  return folders.filter((folder) => test.includes(folder)).length / folders.length
}

function fittingCase(scene: Scene, path: string, matcher: TaskMatcher): Definition | undefined {
  const file = scene.open(path)
  const callable = file.outline.definitions.filter(
    ({ kind }) => kind === 'test' || kind === 'function' || kind === 'method',
  )
  const named = callable.filter(({ kind, name }) => kind === 'test' || /^test/i.test(name))
  // A group holds the cases that follow it.
  const cases = (named.length > 0 ? named : callable).filter(
    ({ end }, at, all) => (all[at + 1]?.line ?? Infinity) > end,
  )
  const { terms, starts } = matcher.scan(file.lines)
  const termsIn = (start: number, end: number): Set<number> => new Set(terms.subarray(starts[start - 1], starts[end]))
  const held = cases.map(({ start, end }) => termsIn(start, end))
  const having = new Map<number, number>()
  for (const found of held) for (const term of found) having.set(term, (having.get(term) ?? 0) + 1)
  const worth = (found: Set<number>): number =>
    sumOf([...found], (term) => {
      const { all, title } = matcher.weights[term]!
      return rarity(having.get(term)!, cases.length) * matcher.rarities[term]! * (all + 2 * title)
    })
  const scores = cases.map(
    ({ line, start, end }, at) => (worth(held[at]!) + worth(termsIn(line, line))) / Math.log(end - start + 10),
  )
  return cases[scores.reduce((best, score, at) => (score > scores[best]! ? at : best), 0)]
}

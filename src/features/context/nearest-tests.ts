import { Field } from '../../code/index/terms/fields.js'
import { wholeTerm } from '../../code/index/terms/terms.js'
import { testsNamedAfter } from '../../code/index/tests-named-after.js'
import { languageOf } from '../../languages/lookup.js'
import { rarity } from '../../ranking/scoring/formulas.js'
import { TaskMatcher } from '../../ranking/task/line-terms.js'
import { parseTask } from '../../ranking/task/task.js'
import { isDeclared, type Definition } from '../../syntax/outline.js'
import { firstAccepted } from '../../util/bisect.js'
import { sumOf } from '../../util/collections.js'
import { byText, folderOf } from '../../util/paths.js'
import type { FileCandidate, QueryContext } from './query-context.js'

const MOST_SYMBOLS = 8
const SHORTEST_NAME = 3

/** Less than a shared name, a rare symbol or a few shared commits would give. A test in another language needs twice as much. */
const LEAST_EVIDENCE = 0.3

/** The tests that fit a source file, the best first. */
export function nearestTests(
  query: QueryContext,
  candidate: FileCandidate,
  symbols = symbolsOf(query, candidate),
): string[] {
  return [...evidenceOf(query, candidate, symbols)]
    .filter(
      ([path, evidence]) => evidence >= LEAST_EVIDENCE * (languageOf(path) === languageOf(candidate.path) ? 1 : 2),
    )
    .map(([path, evidence]) => ({
      path,
      score: evidence + query.matchOf(path) + sharedFolders(path, candidate.path) / 2,
    }))
    .sort((a, b) => b.score - a.score || byText(a.path, b.path))
    .map(({ path }) => path)
}

/** The best of them, at its most fitting case. */
export function nearestTest(query: QueryContext, candidate: FileCandidate): FileCandidate | undefined {
  const byTask = query.task.terms.size > 0 && !candidate.ranges
  const symbols = symbolsOf(query, byTask ? { ...candidate, ranges: query.keyRangesOf(candidate) } : candidate)
  const [path] = nearestTests(query, candidate, symbols)
  if (path === undefined) return undefined
  const matcher = byTask ? query.matcher.ofTitle() : new TaskMatcher(parseTask(symbols.join(' ')), new Map())
  const best = fittingCase(query, path, matcher)
  return { path, reasons: ['test_file'], weight: 0, standing: 'listed', shows: 'line', ranges: best && [best] }
}

function symbolsOf(query: QueryContext, candidate: FileCandidate): string[] {
  return definitionsOf(query, candidate)
    .slice(0, MOST_SYMBOLS)
    .map(({ name }) => name)
}

function evidenceOf(query: QueryContext, candidate: FileCandidate, symbols: readonly string[]): Map<string, number> {
  const { path } = candidate
  const { index } = query.corpus
  const evidence = new Map<string, number>()
  const add = (test: string, amount: number): unknown => evidence.set(test, (evidence.get(test) ?? 0) + amount)
  for (const test of testsNamedAfter(index, path, (file) => query.roleOf(file) === 'test')) add(test, 0.7)
  for (const symbol of new Set(symbols)) {
    const users = query.pathsOf(index.filesWith(Field.body, wholeTerm(symbol)), 'test')
    for (const test of users) add(test, 0.7 / Math.sqrt(users.length))
  }
  const users = new Set(query.neighbourhood?.usesOf(path).map((use) => use.path))
  for (const user of new Set([...users, ...(query.neighbourhood?.importersOf(path) ?? [])]))
    if (query.roleOf(user) === 'test') add(user, users.has(user) ? 0.6 : LEAST_EVIDENCE)
  const companions = query.ranking.changes.companionsOf(index.fileOf(path))
  for (const test of query.pathsOf(companions.keys(), 'test')) add(test, 1.5 * companions.get(index.fileOf(test)!)!)
  return evidence
}

/** The share of a source file's folders that a test's path repeats. */
function sharedFolders(test: string, source: string): number {
  const folders = folderOf(source).split('/')
  return folders.filter((folder) => test.includes(folder)).length / folders.length
}

function fittingCase(query: QueryContext, path: string, matcher: TaskMatcher): Definition | undefined {
  const file = query.open(path)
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

/** What a candidate's ranges define or lie in; for a whole file, its outer definitions. */
function definitionsOf(query: QueryContext, { path, changedLines, ranges }: FileCandidate): Definition[] {
  const file = query.open(path)
  const { definitions } = file.outline
  const byLine = definitions.toSorted((a, b) => a.line - b.line)
  const firstFrom = (line: number): number => firstAccepted(byLine.length + 1, (at) => byLine[at]!.line >= line)
  const touched = (changedLines ?? ranges)?.flatMap(({ start, end, line = start }) => [
    ...[file.enclosing(line) ?? []].flat(),
    ...byLine.slice(firstFrom(line), firstFrom(end + 1)),
  ])
  return [...new Set(touched ?? definitions.filter(({ depth }) => depth === 0))].filter(
    (definition) => isDeclared(definition) && definition.name.length >= SHORTEST_NAME,
  )
}

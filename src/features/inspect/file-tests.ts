import { fileNameOf } from '../../code/files/file-kinds.js'
import { Field } from '../../code/index/terms/fields.js'
import { termsOf } from '../../code/index/terms/terms.js'
import { subjectOf } from '../../code/index/tests-named-after.js'
import type { IndexedTree } from '../../code/indexed-tree.js'
import { languageOf } from '../../languages/lookup.js'
import { rankFiles } from '../../ranking/rank.js'
import { corpusOf } from '../../ranking/scoring/corpus.js'
import { parseTask } from '../../ranking/task/task.js'
import { EVERY_PATH } from '../../repo/files/path-matcher.js'
import { parentOf } from '../../util/paths.js'
import { nearestTests } from '../context/nearest-tests.js'
import { QueryContext } from '../context/query-context.js'

export const TEST_REASONS = ['imports', 'package', 'related'] as const

export interface FileTest {
  path: string
  reason: (typeof TEST_REASONS)[number]
}

const MOST_RELATED_TESTS = 3

/** Those that import it or share its package, and the few that names, symbols and history tie to it. Best first. */
export function testsOf(path: string, importing: readonly string[], indexed: IndexedTree): FileTest[] {
  const corpus = corpusOf(indexed, EVERY_PATH)
  const task = parseTask('')
  const query = new QueryContext(corpus, task, rankFiles(corpus, task))
  const related = nearestTests(query, { path, reasons: [], weight: 1, standing: 'listed' })
  const { tests } = languageOf(path) ?? {}
  const beside = indexed.index.paths.filter((other) => tests?.sharesPackage?.(other, path)).sort()
  // `sync_mutex.rs` is named after `mutex.rs` too.
  const subject = subjectOf(path)
  const isNamesake = (test: string): boolean =>
    subjectOf(test) === subject || termsOf(fileNameOf(test)).slice(-2).includes(subject)
  const named = query
    .pathsOf(indexed.index.filesWith(Field.name, subject), 'test')
    .filter((test) => isNamesake(test) && test.split('/')[0] === path.split('/')[0])
    .sort((a, b) => a.length - b.length)
  const guessed = [
    ...new Set([...related.filter(isNamesake), ...named, ...(importing.length + beside.length === 0 ? related : [])]),
  ]
  const reasons = new Map<string, FileTest['reason']>([
    ...guessed.slice(0, MOST_RELATED_TESTS).map((test) => [test, 'related'] as const),
    ...beside.map((test) => [test, 'package'] as const),
    ...importing.map((test) => [test, 'imports'] as const),
  ])
  const ranks = new Map(related.map((test, rank) => [test, rank / related.length]))
  const orderOf = (test: string): number =>
    (isNamesake(test) ? 0 : parentOf(test) === parentOf(path) ? 2 : 4) + (ranks.get(test) ?? 1)
  return [...reasons]
    .map(([test, reason]) => ({ path: test, reason }))
    .sort((a, b) => orderOf(a.path) - orderOf(b.path))
}

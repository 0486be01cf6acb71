import { nearestTests } from '../context/nearest-tests.js'
import { Scene } from '../context/scene.js'
import { Field, fileNameOf } from '../indexing/fields.js'
import { termsOf } from '../indexing/terms.js'
import type { Indexed } from '../indexing/with-index.js'
import { parentOf } from '../repo/folders.js'
import { EVERY_PATH } from '../repo/path-matcher.js'
import { corpusOf } from '../retrieval/corpus.js'
import { rankFiles } from '../retrieval/rank.js'
import { parseTask } from '../retrieval/task/task.js'
import { subjectOf } from '../retrieval/test-names.js'

export const TEST_REASONS = ['imports', 'package', 'related'] as const

export interface FileTest {
  path: string
  reason: (typeof TEST_REASONS)[number]
}

const MOST_RELATED_TESTS = 3

/** Those that import it or share its Go package, and the few that names, symbols and history tie to it. Best first. */
export function testsOf(path: string, importing: readonly string[], indexed: Indexed): FileTest[] {
  const corpus = corpusOf(indexed, EVERY_PATH)
  const task = parseTask('')
  const scene = new Scene(corpus, task, rankFiles(corpus, task), (other) => indexed.snapshot.reader.lines(other))
  const related = nearestTests(scene, { path, reasons: [], weight: 1, standing: 'listed' })
  const beside = path.endsWith('.go')
    ? indexed.index.paths.filter((other) => other.endsWith('_test.go') && parentOf(other) === parentOf(path)).sort()
    : []
  // `sync_mutex.rs` is named after `mutex.rs` too.
  const subject = subjectOf(path)
  const isNamesake = (test: string): boolean =>
    subjectOf(test) === subject || termsOf(fileNameOf(test)).slice(-2).includes(subject)
  const named = scene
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

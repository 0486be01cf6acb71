import { fileNameOf } from '../../../code/files/file-kinds.js'
import { Field } from '../../../code/index/terms/fields.js'
import { termsOf } from '../../../code/index/terms/terms.js'
import { conventionFor } from '../../../languages/lookup.js'
import { rarity } from '../../../ranking/scoring/formulas.js'
import { memoised } from '../../../util/collections.js'
import { folderOf } from '../../../util/paths.js'
import type { ChangedFile } from '../../impact/users.js'
import type { TestSignal, TestSignals } from './test-signals.js'

const NO_SUBJECT = /^(?:src|lib|main|tests?|__tests__|specs?|unit|testing)$/
const WORD = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g

/** Stands in for stemming, which would cost too much for the name of every test. */
const STEM_LENGTH = 6

export function addNames(signals: TestSignals, subject: ChangedFile): void {
  const { path } = subject
  const folders = tellingFolders(folderOf(path))
  for (const test of signals.context.namesakesOf(path)) signals.raise('namesake', signals.byPath.get(test), 1)
  const nameTerms = new Map(termsOf(fileNameOf(path)).map((term) => [term, 1]))
  const folderTerms = new Map(
    folders.flatMap((name, up) => termsOf(name).map((term) => [term, 0.6 ** up] as const)).reverse(),
  )
  addOverlap(signals, 'nameInName', Field.name, nameTerms)
  addOverlap(signals, 'nameInFolder', Field.folder, nameTerms)
  addOverlap(signals, 'folderInName', Field.name, folderTerms)
  addPlaces(signals, path, folders)
  addNaming(signals, subject)
}

/** The share of the terms, by their rarity and weight, that each test has in the field. */
function addOverlap(signals: TestSignals, name: TestSignal, field: Field, terms: ReadonlyMap<string, number>): void {
  const values = signals.newColumn()
  let total = 1
  for (const [term, weight] of terms) {
    const having = signals.testsWith(field, term)
    const worth = weight * rarity(Math.max(having.length, 1), signals.tests.length + 1)
    total += worth
    for (const at of having) values[at]! += worth
  }
  signals.raiseAll(name, values, total)
}

function addPlaces(signals: TestSignals, path: string, folders: readonly string[]): void {
  const { resolvedMap } = signals.context.parts
  const [place, workspace] = [folders.join('/'), resolvedMap.workspaceOf(path)]
  const isBeside = memoised((folder) => tellingFolders(folder).join('/') === place)
  const isAtHome = memoised((folder) => resolvedMap.workspaceOf(folder || '.') === workspace)
  signals.paths.forEach((test, at) => {
    signals.raise('sameFolder', at, Number(isBeside(folderOf(test))))
    signals.raise('sameWorkspace', at, Number(isAtHome(folderOf(test))))
  })
}

/** The other way round: how much of a test's own name the file's path, or its symbols, account for. */
function addNaming(signals: TestSignals, { path, symbols }: ChangedFile): void {
  const names = symbols?.names ?? []
  const [inPath, inSymbols] = [new Set(stemsOf(path)), new Set(stemsOf(names.join(' ')))]
  signals.paths.forEach((test, at) => {
    const own = wordsOf(fileNameOf(test))
    const words = own.length > 0 ? own : wordsOf(tellingFolders(folderOf(test))[0] ?? '')
    if (words.length === 0) return
    const shareIn = (known: Set<string>): number =>
      words.filter((word) => known.has(word.slice(0, STEM_LENGTH))).length / words.length
    const byPath = shareIn(inPath) ** 2
    signals.raise('namedByPath', at, byPath)
    // A new test has had no time to change with its subject.
    signals.raise('namedByPathAlone', at, byPath * (1 - signals.columns.togetherOnce[at]!))
    signals.raise('namedBySymbolWords', at, shareIn(inSymbols) ** 2)
  })
}

function wordsOf(text: string): string[] {
  return (text.match(WORD) ?? [])
    .map((word) => word.toLowerCase().replace(/s$/, ''))
    .filter((word) => !/^(?:(?:unit)?test|spec)$/.test(word))
}

function stemsOf(text: string): string[] {
  return wordsOf(text).map((word) => word.slice(0, STEM_LENGTH))
}

/** The folders of a path that say what it is about, the innermost first. */
function tellingFolders(folder: string): string[] {
  return folder
    .split('/')
    .filter((name) => name !== '' && !NO_SUBJECT.test(name) && !conventionFor('languageFolders').test(name))
    .reverse()
}

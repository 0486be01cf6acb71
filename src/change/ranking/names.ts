import { Field, fileNameOf, folderOf } from '../../indexing/fields.js'
import { termsOf } from '../../indexing/terms.js'
import { memoised } from '../../repo/memoised.js'
import { rarity } from '../../retrieval/bm25.js'
import type { Subject } from '../study.js'
import type { Board, TestSignal } from './board.js'

const NO_SUBJECT = /^(?:src|lib|main|java|tests?|__tests__|specs?|unit|testing)$/
const WORD = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g

/** Stands in for stemming, which would cost too much for the name of every test. */
const STEM_LENGTH = 6

export function addNames(board: Board, subject: Subject): void {
  const { path } = subject
  const folders = tellingFolders(folderOf(path))
  for (const test of board.setting.namesakesOf(path)) board.raise('namesake', board.byPath.get(test), 1)
  const nameTerms = new Map(termsOf(fileNameOf(path)).map((term) => [term, 1]))
  const folderTerms = new Map(
    folders.flatMap((name, up) => termsOf(name).map((term) => [term, 0.6 ** up] as const)).reverse(),
  )
  addOverlap(board, 'nameInName', Field.name, nameTerms)
  addOverlap(board, 'nameInFolder', Field.folder, nameTerms)
  addOverlap(board, 'folderInName', Field.name, folderTerms)
  addPlaces(board, path, folders)
  addNaming(board, subject)
}

/** The share of the terms, by their rarity and weight, that each test has in the field. */
function addOverlap(board: Board, name: TestSignal, field: Field, terms: ReadonlyMap<string, number>): void {
  const values = board.newColumn()
  let total = 1
  for (const [term, weight] of terms) {
    const having = board.testsWith(field, term)
    const worth = weight * rarity(Math.max(having.length, 1), board.tests.length + 1)
    total += worth
    for (const at of having) values[at]! += worth
  }
  board.raiseAll(name, values, total)
}

function addPlaces(board: Board, path: string, folders: readonly string[]): void {
  const { atlas } = board.setting.parts
  const [place, workspace] = [folders.join('/'), atlas.workspaceOf(path)]
  const isBeside = memoised((folder) => tellingFolders(folder).join('/') === place)
  const isAtHome = memoised((folder) => atlas.workspaceOf(folder || '.') === workspace)
  board.paths.forEach((test, at) => {
    board.raise('sameFolder', at, Number(isBeside(folderOf(test))))
    board.raise('sameWorkspace', at, Number(isAtHome(folderOf(test))))
  })
}

/** The other way round: how much of a test's own name the file's path, or its symbols, account for. */
function addNaming(board: Board, { path, symbols }: Subject): void {
  const names = symbols?.names ?? []
  const [inPath, inSymbols] = [new Set(stemsOf(path)), new Set(stemsOf(names.join(' ')))]
  board.paths.forEach((test, at) => {
    const own = wordsOf(fileNameOf(test))
    const words = own.length > 0 ? own : wordsOf(tellingFolders(folderOf(test))[0] ?? '')
    if (words.length === 0) return
    const shareIn = (known: Set<string>): number =>
      words.filter((word) => known.has(word.slice(0, STEM_LENGTH))).length / words.length
    const byPath = shareIn(inPath) ** 2
    board.raise('namedByPath', at, byPath)
    // A new test has had no time to change with its subject.
    board.raise('namedByPathAlone', at, byPath * (1 - board.columns.togetherOnce[at]!))
    board.raise('namedBySymbolWords', at, shareIn(inSymbols) ** 2)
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
    .filter((name) => name !== '' && !NO_SUBJECT.test(name))
    .reverse()
}

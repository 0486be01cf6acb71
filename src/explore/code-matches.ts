import { Field } from '../indexing/fields.js'
import { wholeTerm } from '../indexing/terms.js'
import { isDeclared } from '../languages/types.js'
import { SourceFile } from '../packing/source-file.js'
import { clipLine, LONGEST_LISTED_LINE } from '../receipt/clip.js'
import type { Reader } from '../repo/reader.js'
import type { Corpus } from '../retrieval/corpus.js'
import type { Ranking } from '../retrieval/rank.js'
import { preferringSource } from '../retrieval/rules.js'
import { contentWords, type Task } from '../retrieval/task/task.js'
import type { Match } from './map-matches.js'

const MOST_IN_A_FILE = 2

/** A file is named only if its chance is at least this share of the best one's. */
const LEAST_SHARE = 0.02

/** The definitions that have the concept as their name, however it is spelled, then the likeliest other files. */
export function codeMatches(
  { index }: Corpus,
  task: Task,
  { files, onTopic }: Ranking,
  reader: Reader,
  mostRead: number,
): Match[] {
  if (!onTopic) return []
  const name = task.identifier?.at(-1) ?? contentWords(task.title).join('')
  const term = wholeTerm(name)
  const definersOf = (spelling: string): Set<number> => new Set(index.filesWith(Field.definition, spelling))
  // A name of one word is a part of many others, so the index can vouch only for its exact spellings.
  const isOneWord = /^[A-Za-z][a-z]*$/.test(name) && contentWords(task.title).length === 1
  // `mutex` asks for the type `Mutex` sooner than for the fields that hold one.
  const spellings = isOneWord
    ? [definersOf(name[0]!.toUpperCase() + name.slice(1)), definersOf(name)]
    : [definersOf(name), new Set(index.filesWith(Field.symbol, term))]
  const defining = [...new Set(spellings.flatMap((holders) => files.filter(({ file }) => holders.has(file))))]
  const found = preferringSource(defining)
    .slice(0, mostRead)
    .flatMap(({ path }) => {
      const file = new SourceFile(path, reader.lines(path) ?? [])
      const exact = task.identifier && !isOneWord ? file.named(task.identifier.join('.')).filter(isDeclared) : []
      const own =
        exact.length > 0
          ? exact
          : file.outline.definitions.filter((known) => isDeclared(known) && wholeTerm(known.name) === term)
      return own
        .sort((a, b) => a.depth - b.depth)
        .slice(0, MOST_IN_A_FILE)
        .map((definition) => ({ ...definition, path }))
    })
  const notFields = found.filter(({ kind, qualifiedName }) => kind !== 'value' || !qualifiedName.includes('.'))
  const definitions = (notFields.length > 0 ? notFields : found).map(({ qualifiedName, path, line }): Match => ({
    kind: 'definition',
    id: clipLine(qualifiedName, LONGEST_LISTED_LINE),
    path,
    line,
  }))
  const likely = files.filter(({ chance }) => chance >= files[0]!.chance * LEAST_SHARE)
  return [...definitions, ...likely.map(({ path }): Match => ({ kind: 'file', path }))]
}

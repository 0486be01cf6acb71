import { Field } from '../indexing/fields.js'
import { wholeTerm } from '../indexing/terms.js'
import { Changes } from './changes.js'
import { newColumn, type Column, type Corpus } from './corpus.js'
import { matchBody } from './signals/body.js'
import { definersOf, matchDefinitions, type DefinitionMatch } from './signals/definitions.js'
import { matchField } from './signals/field.js'
import { matchHistory, type HistoryMatch } from './signals/history.js'
import { matchPlaces, type PlaceMatch } from './signals/places.js'
import type { Task } from './task/task.js'

export type TextSignal =
  | `file${'All' | 'Title' | 'Prose' | 'Code' | 'Joined'}`
  | `chunk${'All' | 'Title' | 'Prose'}`
  | `${'symbol' | 'folder' | 'name'}${'All' | 'Title'}`

/** What the index alone can tell about every file. No file is read for it. */
export interface Survey {
  /** Each is relative to its best value among the wanted files. */
  text: Record<TextSignal, Column>
  defines: DefinitionMatch
  /** The files that define the task, when it is a bare identifier. */
  definers: ReadonlySet<number>
  places: PlaceMatch
  history: HistoryMatch
  changes: Changes
  rarities: ReadonlyMap<string, number>
  /** 1 for source files, and for those of a role that the task asks for. */
  wanted: Uint8Array
  /** How well a file's text matches, from 0 to about 1. */
  match: Column
  /** Good enough to pick candidates by; 0 where a file does not match at all. */
  rough: Column
}

/** A test that repeats the whole task must not flatten the differences between source files, nor tower over them. */
const MOST_RELATIVE = 1.5

export function surveyFiles(corpus: Corpus, task: Task): Survey {
  const { file, chunk, rarities } = matchBody(corpus, task)
  const symbol = matchField(corpus, task, Field.symbol, rarities)
  const folder = matchField(corpus, task, Field.folder, rarities)
  const name = matchField(corpus, task, Field.name, rarities)
  const wanted = Uint8Array.from(corpus.index.roles, (role) => Number(role === 'source' || task.asks.has(role)))
  const text: Survey['text'] = {
    fileAll: file.all,
    fileTitle: file.title,
    fileProse: file.prose,
    fileCode: file.code,
    fileJoined: file.joined,
    chunkAll: chunk.all,
    chunkTitle: chunk.title,
    chunkProse: chunk.prose,
    symbolAll: symbol.all,
    symbolTitle: symbol.title,
    folderAll: folder.all,
    folderTitle: folder.title,
    nameAll: name.all,
    nameTitle: name.title,
  }
  const changes = new Changes(corpus)
  const history = matchHistory(corpus, task, changes)
  for (const column of [...Object.values(text), history.title]) makeRelative(corpus, column, wanted)
  const survey = {
    text,
    defines: matchDefinitions(corpus, task, rarities),
    definers: new Set(task.identifier ? definersOf(corpus, task.identifier) : []),
    places: matchPlaces(corpus, task),
    history,
    changes,
    rarities,
    wanted,
    match: newColumn(corpus),
    rough: newColumn(corpus),
  }
  addUp(survey)
  if (task.identifier) keepHolders(corpus, task.identifier, survey)
  return survey
}

function makeRelative({ inScope }: Corpus, column: Column, wanted: Uint8Array): void {
  let scale = 0
  for (let file = 0; file < column.length; file++) {
    const value = column[file]!
    if (value > scale && inScope[file]) scale = wanted[file] ? value : Math.max(scale, value / MOST_RELATIVE)
  }
  if (scale > 0) for (let file = 0; file < column.length; file++) column[file]! /= scale
}

function addUp({ text, defines, definers, places, history, wanted, match, rough }: Survey): void {
  const { fileAll, fileTitle, chunkAll, chunkTitle, symbolTitle, nameAll, nameTitle, folderTitle } = text
  for (const file of definers) rough[file] = 3
  for (let file = 0; file < rough.length; file++) {
    const words = fileAll[file]! + fileTitle[file]! + chunkAll[file]!
    const names = symbolTitle[file]! + nameAll[file]! + nameTitle[file]! + 0.4 * folderTitle[file]!
    const named = places.mentioned[file]! + places.frame[file]! + places.module[file]! / 2
    const sum = rough[file]! + words + fileAll[file]! + (chunkTitle[file]! + names) / 2 + named
    if (sum === 0) continue
    match[file] = words / 3
    rough[file] = (sum + Math.min(defines.title[file]!, 1) + history.best[file]! / 2) * (wanted[file] ? 1 : 0.5)
  }
}

/** Where `sendFile` itself occurs, files that only say `send` and `file` are no answer to it. */
function keepHolders({ index, inScope }: Corpus, identifier: string[], { rough, definers, places }: Survey): void {
  const name = identifier.at(-1)!
  const inFields = [Field.body, Field.name, Field.folder].flatMap((field) => index.filesWith(field, wholeTerm(name)))
  const holders = new Set([...definers, ...inFields.filter((file) => inScope[file])])
  // `cart.ts` and `app.settings` have the shape of a member too.
  if (holders.size === 0 || (identifier.length > 1 && definers.size === 0)) return
  for (let file = 0; file < rough.length; file++) if (!holders.has(file) && !places.mentioned[file]) rough[file] = 0
}

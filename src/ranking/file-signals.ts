import { Field } from '../code/index/terms/fields.js'
import { wholeTerm } from '../code/index/terms/terms.js'
import { newColumn, type Column, type Corpus } from './scoring/corpus.js'
import { FileHistory } from './scoring/file-history.js'
import { scaleOf, valueIn, type Scaled } from './scoring/formulas.js'
import { matchBody } from './signals/body.js'
import { definersOf, matchDefinitions, type DefinitionMatch } from './signals/definitions.js'
import { DensityMatch } from './signals/density.js'
import { matchField } from './signals/field.js'
import { matchHistory, type HistoryMatch } from './signals/history.js'
import { matchPlaces, type PlaceMatch } from './signals/places.js'
import type { Task } from './task/task.js'

export type TextSignal =
  | `file${'All' | 'Title' | 'Joined'}`
  | `chunk${'All' | 'Title' | 'Prose'}`
  | `${'symbol' | 'folder' | 'name'}${'All' | 'Title'}`
  | 'historyTitle'

/** What the index alone can tell about every file. No file is read for it. */
export interface FileSignals {
  text: Record<TextSignal, Scaled>
  density: DensityMatch
  defines: DefinitionMatch
  /** The files that define the task, when it is a bare identifier. */
  definers: ReadonlySet<number>
  places: PlaceMatch
  history: HistoryMatch
  changes: FileHistory
  rarities: ReadonlyMap<string, number>
  /** 1 for the source files in scope, and for those of a role that the task asks for. */
  wanted: Uint8Array
  /** How well a file's text matches, from 0 to about 1. */
  match: Column
  /** Good enough to pick candidates by; 0 where a file does not match at all. */
  rough: Column
}

export function gatherFileSignals(corpus: Corpus, task: Task): FileSignals {
  const wanted = new Uint8Array(corpus.inScope.length)
  corpus.index.roles.forEach((role, file) => {
    if (role === 'source' || task.asks.has(role)) wanted[file] = corpus.inScope[file]!
  })
  const density = new DensityMatch(corpus, task, wanted)
  const { file, chunk, rarities } = matchBody(corpus, task, density.add)
  const symbol = matchField(corpus, task, Field.symbol, rarities)
  const folder = matchField(corpus, task, Field.folder, rarities)
  const name = matchField(corpus, task, Field.name, rarities)
  const changes = new FileHistory(corpus)
  const history = matchHistory(corpus, task, changes)
  const scaled = (values: Column): Scaled => ({ values, scale: scaleOf(values, wanted, corpus.inScope) })
  const fileSignals = {
    text: {
      fileAll: scaled(file.all),
      fileTitle: scaled(file.title),
      fileJoined: scaled(file.joined),
      chunkAll: scaled(chunk.all),
      chunkTitle: scaled(chunk.title),
      chunkProse: scaled(chunk.prose),
      symbolAll: scaled(symbol.all),
      symbolTitle: scaled(symbol.title),
      folderAll: scaled(folder.all),
      folderTitle: scaled(folder.title),
      nameAll: scaled(name.all),
      nameTitle: scaled(name.title),
      historyTitle: scaled(history.title),
    },
    density,
    defines: matchDefinitions(corpus, task, rarities),
    definers: new Set(definersOf(corpus, task)),
    places: matchPlaces(corpus, task),
    history,
    changes,
    rarities,
    wanted,
    match: newColumn(corpus),
    rough: newColumn(corpus),
  }
  addUp(fileSignals)
  if (task.identifier) keepHolders(corpus, task.identifier, fileSignals)
  return fileSignals
}

function addUp({ text, defines, definers, places, history, wanted, match, rough }: FileSignals): void {
  const { fileAll, fileTitle, chunkAll, chunkTitle, symbolTitle, nameAll, nameTitle, folderTitle } = text
  const { mentioned, frame, module } = places
  for (const file of definers) rough[file] = 3
  for (let file = 0; file < rough.length; file++) {
    let sum = rough[file]! + mentioned[file]! + frame[file]! + module[file]! / 2
    if (fileAll.values[file] !== 0 || fileTitle.values[file] !== 0) {
      const all = valueIn(fileAll, file)
      match[file] = (all + valueIn(fileTitle, file) + valueIn(chunkAll, file)) / 3
      sum += all + 3 * match[file]! + valueIn(chunkTitle, file) / 2
    }
    if (symbolTitle.values[file]! + nameAll.values[file]! + nameTitle.values[file]! + folderTitle.values[file]! !== 0)
      sum +=
        (valueIn(symbolTitle, file) + valueIn(nameAll, file) + valueIn(nameTitle, file)) / 2 +
        valueIn(folderTitle, file) / 5
    if (sum > 0)
      rough[file] = (sum + Math.min(defines.title[file]!, 1) + history.best[file]! / 2) * (wanted[file] ? 1 : 0.5)
  }
}

/** Where `sendFile` itself occurs, files that only say `send` and `file` are no answer to it. */
function keepHolders({ index, inScope }: Corpus, identifier: string[], { rough, definers, places }: FileSignals): void {
  const name = identifier.at(-1)!
  const inFields = [Field.body, Field.name, Field.folder].flatMap((field) => index.filesWith(field, wholeTerm(name)))
  const holders = new Set([...definers, ...inFields.filter((file) => inScope[file])])
  // `cart.ts` and `app.settings` have the shape of a member too.
  if (holders.size === 0 || (identifier.length > 1 && definers.size === 0)) return
  for (let file = 0; file < rough.length; file++) if (!holders.has(file) && !places.mentioned[file]) rough[file] = 0
}

import { Field } from '../indexing/fields.js'
import type { Role } from '../indexing/roles.js'
import { leaders, newColumn, type Column, type Corpus } from './corpus.js'
import { matchBody } from './signals/body.js'
import { definersOf, matchDefinitions } from './signals/definitions.js'
import { matchField } from './signals/field.js'
import { nameMatcher } from './signals/file-name.js'
import { Changes, matchHistory } from './signals/history.js'
import { matchPlaces } from './signals/places.js'
import { matchQuotes } from './signals/quotes.js'
import { countVotes } from './signals/votes.js'
import type { Task } from './task/task.js'

export interface Candidate {
  file: number
  path: string
  signals: Record<string, number>
  verbatim: boolean
}

export function gatherCandidates(corpus: Corpus, task: Task) {
  const { index, inScope } = corpus
  const body = matchBody(corpus, task)
  const { rarities } = body
  const symbol = matchField(corpus, task, Field.symbol, rarities)
  const folder = matchField(corpus, task, Field.folder, rarities)
  const name = matchField(corpus, task, Field.name, rarities)
  const defines = matchDefinitions(corpus, task, rarities)
  const places = matchPlaces(corpus, task)
  const changes = new Changes(corpus)
  const history = matchHistory(corpus, task, changes)
  const definers = new Set(task.identifier ? definersOf(corpus, task.identifier) : [])
  const wanted = (file: number): boolean => index.roles[file] === 'source' || task.asks.has(index.roles[file]!)
  const rel = (column: Column): Column => {
    let best = 0,
      bestAny = 0
    for (let file = 0; file < column.length; file++) {
      if (!inScope[file]) continue
      if (column[file]! > bestAny) bestAny = column[file]!
      if (column[file]! > best && wanted(file)) best = column[file]!
    }
    const scale = process.env.ANY ? bestAny : Math.max(best, bestAny / 1.5)
    return scale === 0 ? column : column.map((v) => v / scale)
  }
  const c = {
    fileAll: rel(body.file.all),
    fileTitle: rel(body.file.title),
    fileProse: rel(body.file.prose),
    fileCode: rel(body.file.code),
    fileJoined: rel(body.file.joined),
    chunkAll: rel(body.chunk.all),
    chunkTitle: rel(body.chunk.title),
    chunkProse: rel(body.chunk.prose),
    chunkCode: rel(body.chunk.code),
    fileCoverage: rel(body.fileCoverage),
    chunkCoverage: rel(body.chunkCoverage),
    symbolAll: rel(symbol.all),
    symbolTitle: rel(symbol.title),
    folderAll: rel(folder.all),
    folderTitle: rel(folder.title),
    nameAll: rel(name.all),
    nameTitle: rel(name.title),
    historyBest: history.best,
    historySum: rel(history.sum),
    historyTitle: rel(history.title),
    cited: history.cited,
    recency: history.recency,
    ...places,
  }
  const rough = newColumn(corpus).map((_, f) => {
    if (!inScope[f]) return 0
    const match =
      c.fileAll[f]! * 2 +
      c.fileTitle[f]! +
      c.chunkAll[f]! +
      c.chunkTitle[f]! * 0.5 +
      c.symbolTitle[f]! * 0.5 +
      c.nameAll[f]! * 0.5 +
      c.nameTitle[f]! * 0.5 +
      c.folderTitle[f]! * 0.2 +
      c.mentioned[f]! +
      c.frame[f]! +
      c.module[f]! * 0.5 +
      Math.min(defines.title[f]!, 1) +
      (definers.has(f) ? 3 : 0)
    return match === 0 ? 0 : (match + c.historyBest[f]! * 0.5) * (wanted(f) ? 1 : 0.5)
  })
  const files = leaders(corpus, rough, 120)
  const quotes = matchQuotes(corpus, task, files.slice(0, 24))
  const votes = countVotes(
    corpus,
    newColumn(corpus).map((_, f) => c.fileAll[f]! + c.fileTitle[f]! + c.chunkAll[f]!),
    changes,
  )
  const matchName = nameMatcher(task, rarities)
  const candidates = files.map((f) => {
    const path = index.paths[f]!
    const role: Role = wanted(f) ? 'source' : index.roles[f]!
    const n = matchName(path)
    const signals: Record<string, number> = {
      ...Object.fromEntries(Object.entries(c).map(([k, v]) => [k, v[f]!])),
      definesCode: Math.log1p(defines.code[f]!),
      definesTitle: Math.log1p(defines.title[f]!),
      definesWord: Math.log1p(defines.word[f]!),
      definesTitleWord: Math.log1p(defines.titleWord[f]!),
      definesMember: Math.log1p(defines.member[f]!),
      definesIdentifier: Number(definers.has(f)),
      nameCovered: n.covered,
      nameCoveredByTitle: n.coveredByTitle,
      nameWhole: n.whole,
      nameWholeInTitle: n.wholeInTitle,
      titleInPath: n.titleInPath,
      folderInTitle: n.folderInTitle,
      churn: Math.log1p(history.churn[f]!) / 2,
      size: Math.log1p(index.fileLengths[f]!) / 4,
      definitions: Math.log1p(index.definitionCounts[f]!) / 4,
      noDefinitions: Number(index.definitionCounts[f] === 0),
      depth: path.split('/').length / 4,
      pairs: Math.log1p(quotes.pairs[f]!),
      quoted: Math.log1p(quotes.runs[f]!) / 2,
      testName: votes.byTestName(f),
      docsName: votes.byDocsName(f),
      cochange: Math.log1p(votes.byCochange[f]!),
      notSource: Number(role !== 'source'),
      ...(role !== 'source' && { [role]: 1 }),
    }
    return { file: f, path, signals, verbatim: quotes.verbatim.has(f) }
  })
  return {
    candidates,
    body,
    changes,
    rough,
    match: newColumn(corpus).map((_, f) => (c.fileAll[f]! + c.fileTitle[f]! + c.chunkAll[f]!) / 3),
  }
}

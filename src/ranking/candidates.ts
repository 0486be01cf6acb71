import { Field } from '../code/index/terms/fields.js'
import type { Role } from '../languages/shared/file-roles.js'
import { sumOf } from '../util/collections.js'
import type { FileSignals } from './file-signals.js'
import type { KindWeights } from './kinds/by-words.js'
import { KIND_EVIDENCE, KIND_TRAITS, kindSignalsOf, type KindSignal } from './kinds/kind-signals.js'
import { KINDS, type Kind } from './scoring/kind.js'
import { NEIGHBOUR_EVIDENCE, type NeighbourSignal } from './neighbours/follow.js'
import { leaders, leadersAmong, newColumn, type Column, type Corpus } from './scoring/corpus.js'
import { largest, scaleOf, valueIn, type Scaled, type Signals } from './scoring/formulas.js'
import { nameMatcher } from './signals/file-name.js'
import { matchHistoryWords } from './signals/history-words.js'
import { matchQuotes } from './signals/quotes.js'
import { votesByCochange, votesOfSiblings } from './signals/votes.js'
import type { Task } from './task/task.js'

/** Signs that a file is the one. More of one never hurts. */
export const FILE_EVIDENCE = [
  ...(['fileAll', 'chunkProse', 'fileJoined', 'cover', 'titleDensity', 'nameDensity'] as const),
  ...(['pairs', 'quoted', 'symbolAll', 'definesIdentifier', 'definesTitle'] as const),
  ...(['folderAll', 'nameInTitle', 'wholeName', 'titleInPath'] as const),
  ...(['mentioned', 'frame', 'innermostFrame'] as const),
  ...(['historyBest', 'historyTitle', 'historyOwn', 'historyWords', 'cited'] as const),
  ...(['cochange', 'siblings', 'asked'] as const),
  ...NEIGHBOUR_EVIDENCE,
  ...KIND_EVIDENCE,
]

/** What a file is like, whatever the task. */
export const FILE_TRAITS = [
  ...(['churn', 'recentChurn', 'fixChurn', 'lastChange'] as const),
  ...(['noDefinitions', 'depth', 'isRead', 'isDeclarations', 'isGenerated'] as const),
  ...KIND_TRAITS,
]

export type FileSignal = (typeof FILE_EVIDENCE | typeof FILE_TRAITS)[number]

/** For the rules and the reasons. A weight for these does not improve the order. */
type Unweighted = 'titleMatch' | 'definesCode' | 'definesMember' | 'module'

export interface RankingCandidate {
  file: number
  path: string
  role: Role
  kind: Kind
  signals: Record<Exclude<FileSignal, NeighbourSignal | KindSignal> | Unweighted, number> &
    Signals<FileSignal | NeighbourSignal>
  /** The file holds the task's quotation, letter for letter. */
  verbatim: boolean
}

const MOST_CANDIDATES = 64

/** Source would crowd these out, so each has places of its own. */
const RESERVED: readonly Kind[] = ['test', 'docs', 'ci', 'config', 'style']
const MOST_OF_A_KIND = 8

/** Only this many are read from disk, to look for quotations. A few words can only be a phrase, and are worth less reading. */
const MOST_READ = { long: 16, short: 10 }

/** The files worth a closer look, going by the index alone. None where no file has a word of the task. */
export function firstChoice(corpus: Corpus, task: Task, { rough, history, changes }: FileSignals): number[] {
  const best = leaders(corpus, rough, MOST_CANDIDATES)
  if (best.length === 0 || task.identifier) return best
  const { fileKinds } = changes
  const [topRough, topOwn] = [rough[best[0]!]!, largest(history.own, Number.EPSILON)]
  const values = newColumn(corpus)
  const byKind = KINDS.map((): number[] => [])
  for (let file = 0; file < values.length; file++) {
    if (fileKinds[file] === 0 || rough[file]! + history.own[file]! === 0 || !corpus.inScope[file]) continue
    byKind[fileKinds[file]!]!.push(file)
    values[file] =
      (2 * rough[file]!) / topRough +
      Math.sqrt(history.own[file]! / topOwn) / 2 +
      Math.log1p(changes.countOf(file)) / 10
  }
  const reserved = RESERVED.flatMap((kind) => leadersAmong(corpus, values, MOST_OF_A_KIND, byKind[KINDS.indexOf(kind)]))
  return [...new Set([...best, ...reserved])]
}

/** Returns a function that gives a file its own signals, on the scale of the first choice, which is `files`. */
export function candidateMaker(
  corpus: Corpus,
  task: Task,
  fileSignals: FileSignals,
  files: readonly number[],
  kindWeights: KindWeights,
): (file: number) => RankingCandidate {
  const { paths, roles, definitionCounts } = corpus.index
  const { text, defines, places, history, changes, density, rarities, wanted } = fileSignals
  const areWanted = files.map((file) => wanted[file]!)
  const scaled = (values: Column): Scaled => ({
    values,
    scale: scaleOf(
      files.map((file) => values[file]!),
      areWanted,
    ),
  })
  const read = files.slice(0, MOST_READ[task.long || task.quotation ? 'long' : 'short'])
  const quotes = matchQuotes(corpus, task, read)
  const titleDensity = scaled(density.title)
  const nameDensity = scaled(density.names)
  const historyWords = scaled(matchHistoryWords(corpus, task, changes))
  const cochange = votesByCochange(corpus, fileSignals.match, changes)
  const siblings = votesOfSiblings(corpus, fileSignals.rough, files.slice(0, MOST_CANDIDATES))
  const matchName = nameMatcher(task, rarities)
  const cover = coverOf(corpus, task, rarities)
  const topOwn = largest(history.own, Number.EPSILON)
  const kinds = kindSignalsOf(corpus, task, changes, history.subjects, kindWeights)
  return (file) => {
    const [path, role, kind, position] = [paths[file]!, roles[file]!, changes.fileKinds[file]!, read.indexOf(file)]
    const { churn, recentChurn, fixChurn, lastChange } = changes.activityOf(file)
    const { nameInTitle, wholeName, titleInPath } = matchName(path)
    const signals: RankingCandidate['signals'] = {
      fileAll: valueIn(text.fileAll, file),
      chunkProse: valueIn(text.chunkProse, file),
      fileJoined: valueIn(text.fileJoined, file),
      cover: cover[file]!,
      titleDensity: valueIn(titleDensity, file),
      nameDensity: valueIn(nameDensity, file),
      pairs: Math.log1p(quotes.pairs[position] ?? 0),
      quoted: Math.log1p(quotes.runs[position] ?? 0) / 2,
      symbolAll: valueIn(text.symbolAll, file),
      definesIdentifier: Number(fileSignals.definers.has(file)),
      definesTitle: Math.log1p(defines.title[file]!),
      folderAll: valueIn(text.folderAll, file),
      mentioned: places.mentioned[file]!,
      frame: places.frame[file]!,
      innermostFrame: places.innermostFrame[file]!,
      historyBest: history.best[file]!,
      historyTitle: valueIn(text.historyTitle, file),
      historyOwn: Math.sqrt(history.own[file]! / topOwn),
      historyWords: valueIn(historyWords, file),
      cited: history.cited[file]!,
      cochange: Math.log1p(cochange.get(file) ?? 0),
      siblings: Math.sqrt(siblings(file)),
      asked: Number(task.asks.has(role)),
      churn: Math.log1p(churn) / 2,
      recentChurn: Math.log1p(recentChurn) / 2,
      fixChurn: Math.log1p(fixChurn) / 2,
      lastChange,
      noDefinitions: Number(definitionCounts[file] === 0),
      depth: path.split('/').length / 4,
      isRead: Number(position >= 0),
      isDeclarations: Number(role === 'declarations'),
      isGenerated: Number(role === 'generated' || role === 'vendored'),
      titleMatch: Math.max(valueIn(text.fileTitle, file), valueIn(text.nameTitle, file)),
      definesCode: Math.log1p(defines.code[file]!),
      definesMember: Math.log1p(defines.member[file]!),
      module: places.module[file]!,
      nameInTitle,
      wholeName,
      titleInPath,
    }
    if (kind > 0) Object.assign(signals, kinds[kind])
    return { file, path, role, kind: KINDS[kind]!, signals, verbatim: quotes.verbatim[position] ?? false }
  }
}

/** For each file, the share of the title's terms that it holds, by their rarity. */
function coverOf(corpus: Corpus, task: Task, rarities: ReadonlyMap<string, number>): Column {
  const cover = newColumn(corpus)
  const terms = [...task.terms].filter(([, { title }]) => title > 0).map(([term]) => term)
  const total = sumOf(terms, (term) => rarities.get(term)!)
  for (const term of terms) {
    const share = rarities.get(term)! / total
    for (const file of corpus.index.filesWith(Field.body, term)) cover[file]! += share
  }
  return cover
}

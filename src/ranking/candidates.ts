import type { Role } from '../languages/shared/file-roles.js'
import type { FileSignals } from './file-signals.js'
import { leaders, type Corpus } from './scoring/corpus.js'
import { relativeAmong, valueIn } from './scoring/formulas.js'
import { nameMatcher } from './signals/file-name.js'
import { matchHistoryWords } from './signals/history-words.js'
import { matchQuotes } from './signals/quotes.js'
import { votesByCochange, votesOfSiblings } from './signals/votes.js'
import type { Task } from './task/task.js'

/** Signs that a file is the one. Each is zero or more, and more never hurts. */
export const FILE_EVIDENCE = [
  ...(['fileAll', 'chunkProse', 'fileJoined', 'titleDensity', 'nameDensity', 'pairs', 'quoted'] as const),
  ...(['symbolAll', 'definesIdentifier', 'definesTitle'] as const),
  ...(['folderAll', 'nameInTitle', 'wholeName', 'titleInPath'] as const),
  ...(['mentioned', 'frame', 'innermostFrame'] as const),
  ...(['historyBest', 'historyTitle', 'historyWords', 'cited'] as const),
  ...(['cochange', 'siblings'] as const),
]

/** What a file is like, whatever the task. */
export const FILE_TRAITS = ['churn', 'recentChurn', 'noDefinitions', 'depth', 'notSource', 'test'] as const

export type FileSignal = (typeof FILE_EVIDENCE | typeof FILE_TRAITS)[number]

/** For the rules and the reasons. A weight for these does not improve the order. */
type Unweighted = 'titleMatch' | 'definesCode' | 'definesMember' | 'module'

export interface RankingCandidate {
  file: number
  path: string
  role: Role
  signals: Record<FileSignal | Unweighted, number>
  /** The file holds the task's quotation, letter for letter. */
  verbatim: boolean
}

const MOST_CANDIDATES = 64

/** Only this many are read from disk, to look for quotations. */
const MOST_READ = 16

/** The files worth a closer look, each with all of its signals. */
export function candidatesOf(corpus: Corpus, task: Task, fileSignals: FileSignals): RankingCandidate[] {
  const { paths, roles, definitionCounts } = corpus.index
  const { text, defines, places, history, changes, density } = fileSignals
  const files = leaders(corpus, fileSignals.rough, MOST_CANDIDATES)
  const relative = (values: number[]): number[] => relativeAmong(files, values, fileSignals.wanted)
  const quotes = matchQuotes(corpus, task, files.slice(0, MOST_READ))
  const titleDensity = relative(files.map((file) => density.title[file]!))
  const nameDensity = relative(files.map((file) => density.names[file]!))
  const historyWords = relative(matchHistoryWords(corpus, task, changes, files))
  const cochange = votesByCochange(corpus, fileSignals.match, changes)
  const siblings = votesOfSiblings(corpus, fileSignals.rough, files)
  const matchName = nameMatcher(task, fileSignals.rarities)
  return files.map((file, position) => {
    const path = paths[file]!
    const role = fileSignals.wanted[file] ? 'source' : roles[file]
    const { churn, recentChurn } = changes.activityOf(file)
    const signals: RankingCandidate['signals'] = {
      fileAll: valueIn(text.fileAll, file),
      chunkProse: valueIn(text.chunkProse, file),
      fileJoined: valueIn(text.fileJoined, file),
      titleDensity: titleDensity[position]!,
      nameDensity: nameDensity[position]!,
      pairs: Math.log1p(quotes.pairs[position] ?? 0),
      quoted: Math.log1p(quotes.runs[position] ?? 0) / 2,
      symbolAll: valueIn(text.symbolAll, file),
      definesIdentifier: Number(fileSignals.definers.has(file)),
      definesTitle: Math.log1p(defines.title[file]!),
      folderAll: valueIn(text.folderAll, file),
      ...matchName(path),
      mentioned: places.mentioned[file]!,
      frame: places.frame[file]!,
      innermostFrame: places.innermostFrame[file]!,
      historyBest: history.best[file]!,
      historyTitle: valueIn(text.historyTitle, file),
      historyWords: historyWords[position]!,
      cited: history.cited[file]!,
      cochange: Math.log1p(cochange.get(file) ?? 0),
      siblings: Math.sqrt(siblings[position]!),
      churn: Math.log1p(churn) / 2,
      recentChurn: Math.log1p(recentChurn) / 2,
      noDefinitions: Number(definitionCounts[file] === 0),
      depth: path.split('/').length / 4,
      notSource: Number(role !== 'source'),
      test: Number(role === 'test' || role === 'fixture'),
      titleMatch: Math.max(valueIn(text.fileTitle, file), valueIn(text.nameTitle, file)),
      definesCode: Math.log1p(defines.code[file]!),
      definesMember: Math.log1p(defines.member[file]!),
      module: places.module[file]!,
    }
    return { file, path, role: roles[file]!, signals, verbatim: quotes.verbatim[position] ?? false }
  })
}

import type { Role } from '../indexing/roles.js'
import { leaders, type Corpus } from './corpus.js'
import { nameMatcher } from './signals/file-name.js'
import { matchQuotes } from './signals/quotes.js'
import { countVotes } from './signals/votes.js'
import type { Survey } from './survey.js'
import type { Task } from './task/task.js'

/** Signs that a file is the one. Each is zero or more, and more never hurts. */
export const FILE_EVIDENCE = [
  ...(['fileAll', 'fileTitle', 'fileProse', 'fileCode', 'fileJoined', 'chunkAll', 'chunkTitle', 'chunkProse'] as const),
  ...(['symbolAll', 'symbolTitle', 'folderAll', 'nameTitle', 'nameInTask', 'nameInTitle', 'wholeName'] as const),
  ...(['titleInPath', 'definesIdentifier', 'definesTitle', 'definesCode', 'definesWord', 'definesMember'] as const),
  ...(['mentioned', 'module', 'frame', 'innermostFrame', 'pairs', 'quoted', 'testName', 'cochange'] as const),
  ...(['historyBest', 'historyTitle', 'cited'] as const),
]

/** What a file is like, whatever the task. */
export const FILE_TRAITS = [
  ...(['recency', 'churn', 'definitions', 'noDefinitions', 'depth'] as const),
  ...(['notSource', 'test', 'docs', 'example', 'config', 'declarations'] as const),
]

export type FileSignal = (typeof FILE_EVIDENCE | typeof FILE_TRAITS)[number]

export interface Candidate {
  file: number
  path: string
  role: Role
  signals: Record<FileSignal, number>
  /** It holds the task's quotation, letter for letter. */
  verbatim: boolean
}

const MOST_CANDIDATES = 64

/** Only this many are read from disk, to look for quotations. */
const MOST_READ = 16

/** The files worth a closer look, each with all of its signals. */
export function candidatesOf(corpus: Corpus, task: Task, survey: Survey): Candidate[] {
  const { paths, roles, definitionCounts } = corpus.index
  const { text, defines, places, history } = survey
  const files = leaders(corpus, survey.rough, MOST_CANDIDATES)
  const quotes = matchQuotes(corpus, task, files.slice(0, MOST_READ))
  const votes = countVotes(corpus, survey.match, survey.changes)
  const matchName = nameMatcher(task, survey.rarities)
  return files.map((file, position) => {
    const path = paths[file]!
    const role = survey.wanted[file] ? 'source' : roles[file]
    const { churn, recency } = survey.changes.activityOf(file)
    const signals: Candidate['signals'] = {
      fileAll: text.fileAll[file]!,
      fileTitle: text.fileTitle[file]!,
      fileProse: text.fileProse[file]!,
      fileCode: text.fileCode[file]!,
      fileJoined: text.fileJoined[file]!,
      chunkAll: text.chunkAll[file]!,
      chunkTitle: text.chunkTitle[file]!,
      chunkProse: text.chunkProse[file]!,
      symbolAll: text.symbolAll[file]!,
      symbolTitle: text.symbolTitle[file]!,
      folderAll: text.folderAll[file]!,
      nameTitle: text.nameTitle[file]!,
      ...matchName(path),
      definesIdentifier: Number(survey.definers.has(file)),
      definesTitle: Math.log1p(defines.title[file]!),
      definesCode: Math.log1p(defines.code[file]!),
      definesWord: Math.log1p(defines.word[file]!),
      definesMember: Math.log1p(defines.member[file]!),
      mentioned: places.mentioned[file]!,
      module: places.module[file]!,
      frame: places.frame[file]!,
      innermostFrame: places.innermostFrame[file]!,
      pairs: Math.log1p(quotes.pairs[position] ?? 0),
      quoted: Math.log1p(quotes.runs[position] ?? 0) / 2,
      testName: votes.byTestName(file),
      cochange: Math.log1p(votes.byCochange[file]!),
      historyBest: history.best[file]!,
      historyTitle: history.title[file]!,
      cited: history.cited[file]!,
      recency,
      churn: Math.log1p(churn) / 2,
      definitions: Math.log1p(definitionCounts[file]!) / 4,
      noDefinitions: Number(definitionCounts[file] === 0),
      depth: path.split('/').length / 4,
      notSource: Number(role !== 'source'),
      test: Number(role === 'test' || role === 'fixture'),
      docs: Number(role === 'docs' || role === 'changelog'),
      example: Number(role === 'example'),
      config: Number(role === 'config'),
      declarations: Number(role === 'declarations'),
    }
    return { file, path, role: roles[file]!, signals, verbatim: quotes.verbatim[position] ?? false }
  })
}

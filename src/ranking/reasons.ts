import type { RankedFile } from './rank.js'
import type { Corpus } from './scoring/corpus.js'

/** Why a file is in an answer. */
export const REASONS = [
  'exact_match',
  'term_match',
  'definition',
  'path_match',
  'mentioned',
  'stack_frame',
  'import_neighbor',
  'history',
  'changed_file',
  'test_file',
  'config_file',
  'landmark',
  'focus',
  'caller',
  'callee',
] as const

export type Reason = (typeof REASONS)[number]

/** The evidence that is strong enough to tell a reader about, the most telling first. */
export function reasonsOf({ changed }: Corpus, { role, path, signals, verbatim, byMap }: RankedFile): Reason[] {
  const reaches = (least: number, ...values: number[]): boolean => values.some((value) => value >= least)
  const holds: [Reason, boolean][] = [
    ['landmark', byMap === 'pointed'],
    ['stack_frame', reaches(0.1, signals.frame)],
    ['mentioned', reaches(0.3, signals.mentioned, signals.module)],
    [
      'definition',
      reaches(0.3, signals.definesIdentifier, signals.definesTitle, signals.definesMember, signals.definesCode),
    ],
    ['exact_match', verbatim || reaches(0.9, signals.quoted)],
    ['path_match', byMap === 'within' || reaches(0.5, signals.nameInTitle, signals.titleInPath)],
    ['history', reaches(0.8, signals.historyBest, signals.cited)],
  ]
  const reasons = holds.filter(([, held]) => held).map(([reason]) => reason)
  if (reasons.length === 0) reasons.push(leadOf(signals))
  else if (reasons.length === 1 && reasons[0] === 'history' && signals.fileAll > 0) reasons.unshift('term_match')
  if (changed.has(path)) reasons.push('changed_file')
  if (role === 'test') reasons.push('test_file')
  if (role === 'config') reasons.push('config_file')
  return reasons
}

/** A file with few of the task's words is there for the strongest of what leads to it. */
function leadOf(signals: RankedFile['signals']): Reason {
  const { usedNamed = 0, base = 0, imported = 0, importer = 0, twin = 0, testNamed = 0 } = signals
  const words = Math.max(signals.fileAll, signals.chunkProse, signals.titleMatch)
  if (words >= 0.5) return 'term_match'
  const used = Math.max(signals.used ?? 0, usedNamed, base)
  if (used >= 0.2) return 'callee'
  const leads: [Reason, number][] = [
    ['term_match', words],
    ['callee', used],
    ['import_neighbor', Math.max(imported, importer)],
    ['history', Math.max(signals.changesWith ?? 0, signals.historyOwn)],
    ['path_match', Math.max(twin, testNamed, signals.titleInPath, signals.folderAll)],
  ]
  return leads.reduce((best, lead) => (lead[1] > best[1] ? lead : best))[0]
}

import { Tier } from '../../graph/links/kinds.js'
import type { Setting } from '../setting.js'
import type { Study } from '../study.js'
import { Board } from './board.js'
import { addHistory } from './history.js'
import { addNames } from './names.js'
import { addImports, addMentions } from './usage.js'

const RECENT_COMMITS = 200

/** All that is known about how much each test has to do with a change. */
export function testSignals(
  setting: Setting,
  { subjects, reach }: Pick<Study, 'subjects' | 'reach'>,
  tests: readonly number[],
): Board {
  const board = new Board(setting, tests)
  const { index, cochange } = setting
  const { nearness, sure, churn, recency, size } = board.columns
  tests.forEach((node, at) => {
    const commits = cochange.commitsOf(board.paths[at]!)
    nearness[at] = reach.has(node) && reach.weakest[node]! <= Tier.written ? 1 / Math.max(reach.depths[node]!, 1) : 0
    sure[at] = Number(reach.has(node) && reach.weakest[node]! <= Tier.implied)
    churn[at] = Math.log1p(commits.length) / 4
    recency[at] = Math.exp(-(commits[0] ?? Infinity) / RECENT_COMMITS)
    size[at] = Math.log1p(index.fileLengths[index.fileOf(board.paths[at]!) ?? -1] ?? 0) / 8
  })
  for (const add of [addHistory, addNames, addImports, addMentions]) for (const subject of subjects) add(board, subject)
  return board
}

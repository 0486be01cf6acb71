import { baseNameOf } from '../../repo/folders.js'
import type { Subject } from '../study.js'
import type { Board } from './board.js'

export function addHistory(board: Board, { path }: Subject): void {
  const { cochange } = board.setting
  for (const [test, { commits, weighted }] of cochange.with(cochange.commitsOf(path))) {
    const at = board.byPath.get(test)
    board.raise('together', at, Math.sqrt(weighted))
    board.raise('togetherCount', at, Math.log1p(commits) / 3)
    board.raise('togetherOnce', at, 1)
  }
  const folder = path.slice(0, -baseNameOf(path).length)
  const siblings = cochange.history.paths.filter(
    (other) => other.startsWith(folder) && !other.includes('/', folder.length) && !board.byPath.has(other),
  )
  for (const [test, { weighted }] of cochange.with(
    new Set(siblings.flatMap((other) => [...cochange.commitsOf(other)])),
  ))
    board.raise('togetherWithFolder', board.byPath.get(test), Math.sqrt(weighted))
}

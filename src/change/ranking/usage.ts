import { Link } from '../../graph/links/kinds.js'
import { Field } from '../../indexing/fields.js'
import { wholeTerm } from '../../indexing/terms.js'
import type { Subject } from '../study.js'
import type { Board } from './board.js'

const MOST_NAMED_USERS = 8
const MOST_MENTIONED = 60

export function addImports(board: Board, { path, users, symbols: changed }: Subject): void {
  const { links, isTest } = board.setting
  const placeOf = (node: number): number | undefined => board.byPath.get(links.paths[node]!)
  const node = links.nodeOf(path)
  for (const dependent of node === undefined ? [] : links.dependentsOf(node, Link.package))
    board.raise('imports', placeOf(dependent.node), 1)
  const callers = new Set(
    changed?.members.slice(0, MOST_MENTIONED).flatMap((name) => board.testsWith(Field.body, wholeTerm(name))),
  )
  for (const [user, symbols] of users) {
    const at = placeOf(user)
    board.raise('uses', at, 1)
    board.raise(
      'usesChanged',
      at,
      Number(callers.has(at!) || [...symbols].some((symbol) => changed?.whole.has(symbol))),
    )
  }
  const others = [...users.keys()].filter((user) => !isTest[user])
  for (const user of others.length > MOST_NAMED_USERS ? [] : others)
    for (const test of board.setting.namesakesOf(links.paths[user]!))
      board.raise('userNamesake', board.byPath.get(test), 1 / Math.sqrt(others.length))
}

/** By the text alone, which also sees methods, and languages whose imports we do not follow. */
export function addMentions(board: Board, { symbols }: Subject): void {
  const values = board.newColumn()
  for (const name of symbols?.names.slice(0, MOST_MENTIONED) ?? []) {
    const counts: [at: number, count: number][] = []
    board.setting.index.countsOf(Field.body, wholeTerm(name)).forEach((count, file) => {
      if (board.byFile.has(file)) counts.push([board.byFile.get(file)!, count])
    })
    for (const [at, count] of counts) values[at]! += Math.log1p(count) ** 2 / Math.sqrt(counts.length)
  }
  board.raiseAll('mentions', values)
}

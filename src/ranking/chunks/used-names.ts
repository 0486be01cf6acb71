import type { SourceFile } from '../../code/files/source-file.js'
import { LineKind } from '../../syntax/outline.js'
import type { LineRange } from '../../util/lines.js'

/** A name as code uses it. */
export interface UsedName {
  name: string
  /** What stands before its dot: empty for the result of a call, and undefined where there is no dot. */
  receiver: string | undefined
}

const NAME = /[A-Z_$][\w$]*/gi
const STRING = /"[^"]*"|'[^']*'/g
const SHORTEST_NAME = 3
const LONGEST_LINE = 400

/** The distinct names in the code of some lines. */
export function namesUsedIn({ lines, outline }: SourceFile, { start, end }: LineRange): UsedName[] {
  const used = new Map<string, UsedName>()
  for (let row = start - 1; row < end; row++) {
    if (outline.lineKinds[row] !== LineKind.code) continue
    const line = lines[row]!.slice(0, LONGEST_LINE).replace(STRING, '""')
    let previous = { word: '', end: -1 }
    for (const { 0: name, index } of line.matchAll(NAME)) {
      const dot = /(?:(?<!\.)\??\.|::|->)$/.exec(line.slice(Math.max(index - 2, 0), index))?.[0].length ?? 0
      const receiver = dot === 0 ? undefined : previous.end === index - dot ? previous.word : ''
      if (name.length >= SHORTEST_NAME) used.set(`${receiver ?? '-'} ${name}`, { name, receiver })
      previous = { word: name, end: index + name.length }
    }
  }
  return [...used.values()]
}

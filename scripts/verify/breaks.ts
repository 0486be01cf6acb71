import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { isManifest } from '../../src/code/files/file-kinds.js'
import { roleOf } from '../../src/code/files/roles.js'
import { isCode, outlineOf } from '../../src/languages/lookup.js'
import { escapeRegExp } from '../../src/util/text.js'
import { outputOf, scattered, sourceFilesOf } from './common.js'
import type { BreakableSuite } from './suites.js'

export const BREAK_KINDS = ['body', 'constant', 'signature', 'data', 'dependency'] as const

export type BreakKind = (typeof BREAK_KINDS)[number]

export interface Break {
  name: string
  /** The new text of files, by path. */
  edits: Record<string, string>
  /** An installed package, by absolute path, that is moved away meanwhile. */
  removes?: string
}

/** Where in a file the definition is taken, in the first pass over the files and in the later ones. */
const PLACES = [0.5, 0.15, 0.85, 0.33, 0.67]
const CONSTANT = /^(?:export )?(?:const |var |let |\t)?([A-Za-z_]\w*)(?::[^=]+)? +=.*?(?:\b(\d+)\b|["'`](\w))/d

/** The breaks of one kind, in an order that is always the same. */
export function breaksOf(kind: BreakKind, repository: string, suite: BreakableSuite): Break[] {
  const textOf = (path: string): string => readFileSync(join(repository, path), 'utf8')
  if (kind === 'dependency') return scattered(suite.dependencyBreaksIn?.(repository) ?? [])
  if (kind === 'data') {
    const isData = (path: string): boolean =>
      ['fixture', 'data', 'markup'].includes(roleOf(path)) && !isCode(path) && !isManifest(path)
    const paths = outputOf(repository, 'git', ['ls-files', '-z']).split('\0').filter(isData)
    return scattered(paths).map((path) => ({ name: path, edits: { [path]: '{{ broken\n' } }))
  }
  const sources = scattered(sourceFilesOf(repository, suite.sources))
  const breaks = PLACES.flatMap((place) =>
    sources.flatMap((path) => {
      const lines = textOf(path).split('\n')
      const candidates = kind === 'constant' ? constantsIn(lines) : functionsIn(path, lines, kind, suite)
      const chosen = candidates[Math.floor(candidates.length * place)]
      return chosen
        ? { name: `${path}#${chosen.name}`, edits: { [path]: lines.with(chosen.row, chosen.line).join('\n') } }
        : []
    }),
  )
  return [...new Map(breaks.map((each) => [each.name, each])).values()]
}

interface BrokenLine {
  name: string
  row: number
  line: string
}

/** The first number or string of a line that sets a name at the top level. */
function constantsIn(lines: readonly string[]): BrokenLine[] {
  return lines.flatMap((line, row) => {
    const match = CONSTANT.exec(line)
    const at = (match?.indices![2] ?? match?.indices![3])?.[0]
    return at === undefined
      ? []
      : { name: match![1]!, row, line: `${line.slice(0, at)}${match![2] ? '7' : 'x'}${line.slice(at)}` }
  })
}

/** A function whose body opens on its first or second line either throws, or takes one more parameter first. */
function functionsIn(path: string, lines: readonly string[], kind: BreakKind, suite: BreakableSuite): BrokenLine[] {
  const { opensBody = /\)[^()]*[{:]$/, failure, parameter } = suite
  return outlineOf(path, lines).definitions.flatMap(({ kind: own, name, qualifiedName, line, end }) => {
    const row = [line - 1, line].find(
      (at) => at + 1 < end && opensBody.test(lines[at]!) && (at < line || lines[at]!.trim() === '{'),
    )
    if (row === undefined || !['function', 'method'].includes(own)) return []
    if (kind === 'body')
      return { name: qualifiedName, row, line: `${lines[row]!}\n${/^\s*/.exec(lines[row + 1]!)![0]}${failure}` }
    const opening = new RegExp(`\\b${escapeRegExp(name)}(?:<[^()]*>)?\\((?:&?(?:mut )?(?:self|cls), )?`)
    return {
      name: qualifiedName,
      row: line - 1,
      line: lines[line - 1]!.replace(opening, `$&${parameter}, `).replace(', )', ')'),
    }
  })
}

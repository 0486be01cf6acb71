import { conventionFor } from '../../languages/lookup.js'
import { LineKind } from '../../syntax/outline.js'
import type { LineRange } from '../../util/lines.js'
import { baseNameOf } from '../../util/paths.js'
import type { FileCandidate, QueryContext } from './query-context.js'

const isEntryPoint = (name: string): boolean =>
  /^(?:main|index|cli|app|server|lib)\.\w+$/.test(name) || conventionFor('entryPoints').test(name)

const MOST_ENTRY_POINTS = 3
const MOST_PRINCIPAL_FILES = 6
const MOST_EXPORT_LINES = 12

/** Enough for the outer definitions in an outline, and too little for their members. */
const PRINCIPAL_WEIGHT = 0.04

/** The shallowest of the files that are named as a program or a library starts. */
export function entryPoints(query: QueryContext, paths: readonly string[], weight: number): FileCandidate[] {
  const depthOf = (path: string): number => path.split('/').filter((part) => !/^(?:src|lib|bin|cmd)$/.test(part)).length
  const named = paths
    .filter(
      (path) => isEntryPoint(baseNameOf(path)) && query.corpus.index.fileLengths[query.corpus.index.fileOf(path)!]! > 0,
    )
    .sort((a, b) => depthOf(a) - depthOf(b))
  return named
    .filter((path) => depthOf(path) === depthOf(named[0]!))
    .slice(0, MOST_ENTRY_POINTS)
    .map((path): FileCandidate => {
      const candidate: FileCandidate = { path, reasons: ['landmark'], weight, standing: 'listed' }
      const { definitions, lineKinds } = query.open(path).outline
      if (definitions.length > 1) return candidate
      // A file that only passes on names has no outline, and its first statements tell what it is.
      const start = lineKinds.findIndex((kind) => kind === LineKind.code || kind === LineKind.import) + 1 || 1
      return { ...candidate, shows: 'source', ranges: [{ start, end: start + MOST_EXPORT_LINES - 1 }] }
    })
}

/** The files that define most and change most often: where the work in a project is done. */
export function principalFiles(query: QueryContext, paths: readonly string[]): FileCandidate[] {
  const { index, history } = query.corpus
  const commits = new Map<string | undefined, number>()
  for (const changed of history.changes)
    commits.set(history.paths[changed], (commits.get(history.paths[changed]) ?? 0) + 1)
  return paths
    .map((path) => ({
      path,
      score: Math.log1p(index.definitionCounts[index.fileOf(path)!]!) * Math.log(2 + (commits.get(path) ?? 0)),
    }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_PRINCIPAL_FILES)
    .map(({ path }) => ({ path, reasons: ['landmark'], weight: PRINCIPAL_WEIGHT, standing: 'listed' }))
}

const MOST_LINES = 24
const LINES_READ = 150

const DECORATIONS = [
  // Badges and logos, in Markdown, HTML and reStructuredText.
  /^\s*(?:\[?!\[|<(?:a|img|source|picture)\b|\.\. |:[\w-]+:|\|\w[\w-]*\|(?: |$))/,
  // Tags without text.
  /^\s*(?:<[^<>]*>\s*)+$/,
  // Link definitions, and the entries of a table of contents.
  /^\s*(?:\[[^\]]+\]: |(?:[-*+] |\d+\. )?\[[^\]]*\]\(#)/,
]

/** Four words in a row, or a run of a script without spaces. */
const SENTENCE = /\p{L}(?:,? \p{L}+){3}|\p{Lo}{8}/u

/** The first passages of a README that say something. Failing any, its first lines. */
export function introductionOf(lines: readonly string[]): LineRange[] {
  const passages: LineRange[] = []
  let room = MOST_LINES
  let start = 1
  const last = Math.min(lines.length, LINES_READ)
  for (let line = 1; line <= last + 1 && room > 0; line++) {
    if (line <= last && !DECORATIONS.some((decoration) => decoration.test(lines[line - 1]!))) continue
    const end = lastTextLine(lines, start, Math.min(line - 1, start + room - 1))
    if (lines.slice(start - 1, end).some((text) => !text.startsWith('#') && SENTENCE.test(text))) {
      passages.push({ start, end })
      room -= end - start + 1
    }
    start = line + 1
  }
  return passages.length > 0 ? passages : [{ start: 1, end: Math.min(MOST_LINES, lines.length) }]
}

/** A heading at the end of a passage belongs to what was left out. */
function lastTextLine(lines: readonly string[], start: number, end: number): number {
  while (end >= start && /^\s*$|^#+ /.test(lines[end - 1]!)) end--
  return end
}

import type { SourceFile } from '../../code/files/source-file.js'
import { Field } from '../../code/index/terms/fields.js'
import { WORD } from '../../code/index/terms/terms.js'
import { languageOf } from '../../languages/lookup.js'
import { isDeclared, LineKind } from '../../syntax/outline.js'
import { folderOf } from '../../util/paths.js'
import type { FileCandidate, QueryContext } from './query-context.js'

const SHORTEST_NAME = 3
const MOST_NAMES = 60
const MOST_HELPER_FILES = 2

/** A helper's chance of mattering, as a share of its user's. */
const HELPER_SHARE = 0.04

/**
 * The types and helpers that a candidate's best lines use: names with one definition that the file can see.
 * This is for a plain query, which has no time to parse a file.
 */
export function helpersOf(query: QueryContext, candidate: FileCandidate): FileCandidate[] {
  const file = query.open(candidate.path)
  const used = query.keyRangesOf(candidate).flatMap(({ start, end }) => wordsIn(file, LineKind.code, start, end))
  const imported = new Set(wordsIn(file, LineKind.import))
  const helpers = new Map<string, FileCandidate>()
  for (const name of [...new Set(used)].filter((word) => word.length >= SHORTEST_NAME).slice(0, MOST_NAMES)) {
    const definers = query.pathsOf(query.corpus.index.filesWith(Field.definition, name), 'source')
    const visible = definers.filter(
      (path) =>
        (imported.has(name) && languageOf(path) === languageOf(candidate.path)) || sharesScope(path, candidate.path),
    )
    const path = definers.includes(candidate.path) ? candidate.path : visible.length === 1 ? visible[0] : undefined
    if (
      path === undefined ||
      (path !== candidate.path &&
        !helpers.has(path) &&
        helpers.size - Number(helpers.has(candidate.path)) >= MOST_HELPER_FILES)
    )
      continue
    const definition = query
      .open(path)
      .named(name)
      .find((known) => isDeclared(known) && known.depth === 0 && known.kind !== 'method')
    if (
      !definition ||
      query
        .keyRangesOf(candidate)
        .some(({ start }) => path === candidate.path && definition.start <= start && start <= definition.end)
    )
      continue
    const ranges = [...(helpers.get(path)?.ranges ?? []), definition]
    helpers.set(path, {
      path,
      reasons: path === candidate.path ? [] : ['definition'],
      weight: candidate.weight * HELPER_SHARE,
      standing: 'optional',
      ranges,
    })
  }
  return [...helpers.values()]
}

/** Whether a file sees the other's names without importing them. */
function sharesScope(path: string, other: string): boolean {
  const language = languageOf(path)
  return folderOf(path) === folderOf(other) && language?.sharesFolderScope === true && language === languageOf(other)
}

function wordsIn(file: SourceFile, kind: number, start = 1, end = file.lines.length): string[] {
  const { lineKinds } = file.outline
  return file.lines
    .slice(start - 1, end)
    .flatMap((line, at) => (lineKinds[start + at - 1] === kind ? (line.match(WORD) ?? []) : []))
}

import { Field, folderOf } from '../indexing/fields.js'
import { WORD } from '../indexing/terms.js'
import { isDeclared, LineKind, type Definition } from '../languages/types.js'
import type { SourceFile } from '../packing/source-file.js'
import { firstAccepted } from '../repo/bisect.js'
import { ecosystemOf } from './ecosystems.js'
import type { Lead, Scene } from './scene.js'

const SHORTEST_NAME = 3
const MOST_NAMES = 60
const MOST_HELPER_FILES = 2

/** A helper's chance of mattering, as a share of its user's. */
const HELPER_SHARE = 0.04

/** The types and helpers that a lead's best lines use, found by name: each has one definition that the file can see. */
export function helpersOf(scene: Scene, lead: Lead): Lead[] {
  const file = scene.open(lead.path)
  const used = scene.heartOf(lead).flatMap(({ start, end }) => wordsIn(file, LineKind.code, start, end))
  const imported = new Set(wordsIn(file, LineKind.import))
  const helpers = new Map<string, Lead>()
  for (const name of [...new Set(used)].filter((word) => word.length >= SHORTEST_NAME).slice(0, MOST_NAMES)) {
    const definers = scene.pathsOf(scene.corpus.index.filesWith(Field.definition, name), 'source')
    const visible = definers.filter(
      (path) => (imported.has(name) && ecosystemOf(path) === ecosystemOf(lead.path)) || sharesScope(path, lead.path),
    )
    const path = definers.includes(lead.path) ? lead.path : visible.length === 1 ? visible[0] : undefined
    if (
      path === undefined ||
      (path !== lead.path && !helpers.has(path) && helpers.size - Number(helpers.has(lead.path)) >= MOST_HELPER_FILES)
    )
      continue
    const definition = scene
      .open(path)
      .named(name)
      .find((known) => isDeclared(known) && known.depth === 0 && known.kind !== 'method')
    if (
      !definition ||
      scene
        .heartOf(lead)
        .some(({ start }) => path === lead.path && definition.start <= start && start <= definition.end)
    )
      continue
    const ranges = [...(helpers.get(path)?.ranges ?? []), definition]
    helpers.set(path, {
      path,
      reasons: path === lead.path ? [] : ['definition'],
      weight: lead.weight * HELPER_SHARE,
      standing: 'optional',
      ranges,
    })
  }
  return [...helpers.values()]
}

/** What a lead's ranges define or lie in; for a whole file, its outer definitions. */
export function definitionsOf(scene: Scene, { path, changedLines, ranges }: Lead): Definition[] {
  const file = scene.open(path)
  const { definitions } = file.outline
  const byLine = definitions.toSorted((a, b) => a.line - b.line)
  const firstFrom = (line: number): number => firstAccepted(byLine.length + 1, (at) => byLine[at]!.line >= line)
  const touched = (changedLines ?? ranges)?.flatMap(({ start, end, line = start }) => [
    ...[file.enclosing(line) ?? []].flat(),
    ...byLine.slice(firstFrom(line), firstFrom(end + 1)),
  ])
  return [...new Set(touched ?? definitions.filter(({ depth }) => depth === 0))].filter(
    (definition) => isDeclared(definition) && definition.name.length >= SHORTEST_NAME,
  )
}

/** Whether a file sees the other's names without importing them. */
export function sharesScope(path: string, other: string): boolean {
  const ecosystem = ecosystemOf(path)
  return folderOf(path) === folderOf(other) && ecosystem?.sharesFolderScope === true && ecosystem === ecosystemOf(other)
}

export function wordsIn(file: SourceFile, kind: number, start = 1, end = file.lines.length): string[] {
  const { lineKinds } = file.outline
  return file.lines
    .slice(start - 1, end)
    .flatMap((line, at) => (lineKinds[start + at - 1] === kind ? (line.match(WORD) ?? []) : []))
}

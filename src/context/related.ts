import { Field, folderOf } from '../indexing/fields.js'
import { wholeTerm, WORD } from '../indexing/terms.js'
import { languageOf } from '../languages/index.js'
import { isDeclared, LineKind } from '../languages/types.js'
import type { SourceFile } from '../packing/source-file.js'
import type { Lead, Scene } from './scene.js'

const SHORTEST_NAME = 3
const MOST_NAMES = 60
const MOST_HELPER_FILES = 2
const MOST_CALLER_FILES_READ = 12
const LINES_AROUND_A_CALL = 3

/** A helper's chance of mattering, as a share of its user's. */
const HELPER_SHARE = 0.02

/** The types and helpers that a lead's best lines use, found by name: each has one definition that the file can see. */
export function helpersOf(scene: Scene, lead: Lead): Lead[] {
  const file = scene.open(lead.path)
  const used = scene.heartOf(lead).flatMap(({ start, end }) => wordsIn(file, LineKind.code, start, end))
  const imported = new Set(wordsIn(file, LineKind.import))
  const helpers = new Map<string, Lead>()
  for (const name of [...new Set(used)].filter((word) => word.length >= SHORTEST_NAME).slice(0, MOST_NAMES)) {
    const definers = scene.pathsOf(scene.corpus.index.filesWith(Field.definition, name), 'source')
    const visible = definers.filter(
      (path) => imported.has(name) || (folderOf(path) === folderOf(lead.path) && sharesScope(path, lead.path)),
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
      .find((known) => isDeclared(known) && known.depth === 0)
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

/** Other source files that use the given files' symbols by name. A name with several definitions proves nothing. */
export function callersOf(scene: Scene, leads: readonly Lead[], weight: number): Lead[] {
  const { index } = scene.corpus
  const own = new Set(leads.map(({ path }) => path))
  const names = leads
    .flatMap((lead) => symbolsOf(scene, lead))
    .filter((name) => scene.pathsOf(index.filesWith(Field.definition, name), 'source').every((path) => own.has(path)))
  const holders = [...new Set(names)]
    .slice(0, MOST_NAMES)
    .map((name) => scene.pathsOf(index.filesWith(Field.body, wholeTerm(name)), 'source'))
  const candidates = new Set(
    holders
      .sort((a, b) => a.length - b.length)
      .flat()
      .filter((path) => !own.has(path)),
  )
  const wanted = new Set(names)
  return [...candidates].slice(0, MOST_CALLER_FILES_READ).flatMap((path): Lead[] => {
    const file = scene.open(path)
    const calls = file.lines.flatMap((_, at) =>
      wordsIn(file, LineKind.code, at + 1, at + 1).some((word) => wanted.has(word)) ? [at + 1] : [],
    )
    const ranges = calls.slice(0, 3).map((line) => ({
      line,
      start: Math.max(line - LINES_AROUND_A_CALL, 1),
      end: Math.min(line + LINES_AROUND_A_CALL, file.lines.length),
    }))
    return ranges.length > 0 ? [{ path, reasons: ['exact_match'], weight, standing: 'optional', ranges }] : []
  })
}

/** The names that a lead's ranges define or lie in; for a whole file, its outer ones. */
export function symbolsOf(scene: Scene, { path, ranges }: Lead): string[] {
  const file = scene.open(path)
  const { definitions } = file.outline
  const touched = ranges?.flatMap(({ start, end, line = start }) => [
    ...[file.enclosing(line) ?? []].flat(),
    ...definitions.filter((known) => known.line >= line && known.line <= end),
  ])
  const symbols = (touched ?? definitions.filter(({ depth }) => depth === 0)).filter(isDeclared)
  return symbols.map(({ name }) => name).filter((name) => name.length >= SHORTEST_NAME)
}

/** In these languages a file sees its neighbours' names without importing them. */
function sharesScope(path: string, other: string): boolean {
  const id = languageOf(path)?.id ?? ''
  return id === languageOf(other)?.id && !['javascript', 'typescript', 'python', 'rust'].includes(id)
}

function wordsIn(file: SourceFile, kind: number, start = 1, end = file.lines.length): string[] {
  const { lineKinds } = file.outline
  return file.lines
    .slice(start - 1, end)
    .flatMap((line, at) => (lineKinds[start + at - 1] === kind ? (line.match(WORD) ?? []) : []))
}

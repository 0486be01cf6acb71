import { Field } from '../../code/index/terms/fields.js'
import { termsOf, wholeTerm } from '../../code/index/terms/terms.js'
import { definitionAt, definitionsIn, definitionsNamed, partsOfName } from '../../code/symbols/definitions.js'
import type { Subject } from '../../code/symbols/reference.js'
import type { SymbolGraph } from '../../code/symbols/symbol-graph.js'
import { isCode, languageOf } from '../../languages/lookup.js'
import { RepoContextError } from '../../output/errors.js'
import { linesOrExplain } from '../../repo/files/user-path.js'
import { maskText } from '../../repo/redaction/mask.js'
import type { Repository } from '../../repo/repository.js'
import { isDeclared } from '../../syntax/outline.js'
import { byText } from '../../util/paths.js'
import { didYouMean } from '../../util/suggest.js'
import { clipLine, LONGEST_LISTED_LINE } from '../../util/text.js'
import { refIn } from '../read/resolve.js'
import type { SymbolPlace } from './data.js'

const FORMS = 'A symbol is name, Class.method, path#symbol or path:line.'
const NAME = /^[\p{L}\d_$#.:>()*!?=@\\-]+$/u

/** How many files are read for names to suggest. */
const MOST_SUGGESTING_FILES = 40

export function placeOf({ path, line, qualifiedName }: Subject): SymbolPlace {
  return { path, line, symbol: clipLine(qualifiedName, LONGEST_LISTED_LINE) }
}

/** The definitions that the user means by `name`, `Class.method`, `path#symbol` or `path:line`. Never empty. */
export async function subjectsNamed(repository: Repository, graph: SymbolGraph, written: string): Promise<Subject[]> {
  const { snapshot } = graph.input
  const [front = ''] = written.replace(/^file:/, '').split(/[#:]/, 1)
  const isPath =
    front.includes('/') ||
    (front !== written && languageOf(front) !== undefined && !written.includes('::')) ||
    existsIn(repository, graph, front)
  if (!isPath) {
    if (!NAME.test(written))
      throw new RepoContextError(
        'usage',
        `${clipLine(maskText(written), 80)} is not the name of a symbol.`,
        `${FORMS} For words, use \`where\` or \`context\`.`,
      )
    const found = await definitionsNamed(graph, written)
    if (found.length > 0) return found
    throw await unknownSymbol(graph, written)
  }
  const ref = refIn(repository, written)
  if (ref.kind !== 'file') throw new RepoContextError('usage', `${written} is not a symbol.`, FORMS)
  const path = repository.pathOf(ref.path)
  const lines = linesOrExplain(snapshot, path)
  if (ref.name !== undefined) {
    const found = await definitionsNamed(graph, ref.name, path)
    if (found.length > 0) return found
    const names = (await graph.store.run(() => definitionsIn(graph, path))).flatMap(({ name, qualifiedName }) => [
      name,
      qualifiedName,
    ])
    throw new RepoContextError(
      'not_found',
      `${path} defines no symbol named ${ref.name}.${didYouMean(ref.name, names)}`,
      `Read the file to see what it holds, or give the name without a path.`,
    )
  }
  if (!ref.range)
    throw new RepoContextError(
      'usage',
      `${path} is a file, and not a symbol.`,
      `Add #symbol or :line. For all that depends on the file, use \`impact\`.`,
    )
  const { start } = ref.range
  const found = start <= lines.length ? await graph.store.run(() => definitionAt(graph, path, start)) : []
  if (found.length > 0) return found
  const cause =
    start > lines.length
      ? `${path} has ${lines.length} lines, so line ${start} does not exist.`
      : `Line ${start} of ${path} is in no definition.`
  throw new RepoContextError('not_found', cause, FORMS)
}

/** A word without a dot is a name, though a script may be called so too. */
function existsIn(repository: Repository, { input }: SymbolGraph, written: string): boolean {
  return (
    written.includes('.') && !written.startsWith('.') && input.snapshot.listing.files.has(repository.pathOf(written))
  )
}

async function unknownSymbol(graph: SymbolGraph, written: string): Promise<RepoContextError> {
  const parts = partsOfName(written)
  const name = parts.at(-1) ?? written
  const shown = maskText(written)
  const others = parts.length > 1 ? await definitionsNamed(graph, name) : []
  const known = [
    ...others.map(({ qualifiedName }) => qualifiedName),
    ...parts.flatMap((part) => namesLike(graph, part)),
  ]
  const elsewhere = [...new Set(others.map(({ qualifiedName }) => qualifiedName))]
  const suggestion =
    didYouMean(parts.join('.'), known) ||
    (elsewhere.length > 0 ? ` Did you mean ${elsewhere.slice(0, 3).join(' or ')}?` : '')
  const isUsed = graph.filesHolding(name).length > 0 && others.length === 0
  const hint = isUsed
    ? 'The name stands in the code, so it may be from a dependency, or have been removed. `search --word` lists those lines.'
    : `${FORMS} \`where\` finds a name however it is spelled.`
  return new RepoContextError('not_found', `No symbol named ${shown} is defined here.${suggestion}`, hint)
}

/**
 * Definitions that may be a name misspelt. The index holds only hashes, so it is asked for each spelling that is one
 * edit away, and for the files that define the most of the name's words.
 */
function namesLike(graph: SymbolGraph, name: string): string[] {
  const { index } = graph.input
  const letters = 'abcdefghijklmnopqrstuvwxyz_'.match(/./g)!
  const edits = [...Array(Math.min(name.length, 60)).keys()].flatMap((at) => {
    const [before, after] = [name.slice(0, at), name.slice(at + 1)]
    const changed = letters.flatMap((letter) => [
      before + letter + after,
      before + letter + name.slice(at),
      before + name[at]! + letter + after,
    ])
    return [before + after, before + after.slice(0, 1) + name[at]! + after.slice(1), ...changed]
  })
  const votes = new Map<number, number>()
  const vote = (files: readonly number[], weight: number): void => {
    for (const file of files) votes.set(file, (votes.get(file) ?? 0) + weight / Math.sqrt(files.length))
  }
  for (const term of new Set([name, ...edits].map(wholeTerm))) vote(index.filesWith(Field.symbol, term), 2)
  for (const term of termsOf(name)) vote(index.filesWith(Field.symbol, term), 1)
  const paths = [...votes]
    .map(([file, count]) => ({ path: index.paths[file]!, count }))
    .filter(({ path }) => isCode(path))
  return paths
    .sort((a, b) => b.count - a.count || byText(a.path, b.path))
    .slice(0, MOST_SUGGESTING_FILES)
    .flatMap(({ path }) => graph.sourceOf(path).outline.definitions.filter(isDeclared))
    .flatMap((definition) => [definition.name, definition.qualifiedName])
}

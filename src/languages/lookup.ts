import type { Outline, Scanner } from '../syntax/outline.js'
import { plainOutlineOf } from '../syntax/scanner/prose.js'
import { baseNameOf } from '../util/paths.js'
import { escapeRegExp } from '../util/text.js'
import { guessComments } from './others/comments.js'
import * as registry from './registry.js'
import type { Ecosystem } from './shared/ecosystem.js'
import type { Dialect, FileConventions, Language, ModuleSystem } from './shared/language.js'

export const LANGUAGES: readonly Language[] = Object.values(registry)

/** The ecosystems of all languages, in order of rank. */
export const ECOSYSTEMS: readonly Ecosystem[] = LANGUAGES.flatMap(({ ecosystems = [] }) => ecosystems).sort(
  (a, b) => a.rank - b.rank,
)

const DIALECTS = LANGUAGES.flatMap(({ dialects }) => dialects)
const OWNERS = new Map(LANGUAGES.flatMap((language) => language.dialects.map((dialect) => [dialect, language])))
const [BY_EXTENSION, BY_FILE_NAME, BY_INTERPRETER] = [
  dialectsBy('extensions'),
  dialectsBy('fileNames'),
  dialectsBy('interpreters'),
]

function dialectsBy(key: 'extensions' | 'fileNames' | 'interpreters'): Map<string, Dialect> {
  const dialects = new Map<string, Dialect>()
  for (const dialect of DIALECTS) for (const name of dialect[key] ?? []) dialects.set(name, dialect)
  return dialects
}

export function dialectOf(path: string): Dialect | undefined {
  const name = baseNameOf(path).toLowerCase()
  const dot = name.lastIndexOf('.')
  return (dot > 0 ? BY_EXTENSION.get(name.slice(dot + 1)) : undefined) ?? BY_FILE_NAME.get(name)
}

/** The dialect whose headings plain text has. */
export const PLAIN_TEXT_DIALECT = DIALECTS.find(({ outlinesPlainText }) => outlinesPlainText)

/** The language of a file. Prose and data have none. */
export function languageOf(path: string): Language | undefined {
  const dialect = dialectOf(path)
  return dialect && !dialect.isProse && !dialect.isData ? OWNERS.get(dialect) : undefined
}

/** For a file whose name does not tell its dialect: the extension that its shebang or its opening tag stands for. */
export function impliedExtensionOf(path: string, firstLine = ''): string | undefined {
  if ((!firstLine.startsWith('#!') && !firstLine.startsWith('<')) || dialectOf(path) || /\.txt$/i.test(path))
    return undefined
  const words = firstLine.startsWith('#!') ? firstLine.slice(2, 200).trim().split(/\s+/).map(baseNameOf) : []
  const programs = words.filter((word) => !/^-|=|^(?:env|exec|run)$/.test(word)).slice(0, 2)
  // The first may only start the second, as in `bundle exec ruby` and `uv run python`.
  const named = programs.map((program) => BY_INTERPRETER.get(program.replace(/[\d.]{1,20}$/, ''))).find(Boolean)
  return (named ?? DIALECTS.find(({ openingTag }) => openingTag && firstLine.startsWith(openingTag)))?.extensions[0]
}

/** A name by which the other functions here know the file's dialect. */
export function typedPathOf(path: string, impliedExtension: string | undefined): string {
  return impliedExtension === undefined ? path : `${path}.${impliedExtension}`
}

/** The language whose runner can take the examples in a document as tests. */
export function exampleLanguageOf(path: string): Language | undefined {
  return LANGUAGES.find(({ tests }) => tests?.documents?.paths.test(path))
}

/** Whether a file is a program that a scanner reads. */
export function isCode(path: string): boolean {
  const dialect = dialectOf(path)
  return dialect?.scanner !== undefined && !dialect.isProse && !dialect.isData && !dialect.isDeclarative
}

/** Undefined for a file whose imports are not followed. */
export function moduleSystemOf(path: string): ModuleSystem | undefined {
  const dialect = dialectOf(path)
  return dialect?.scanner && !dialect.isUnlinked ? OWNERS.get(dialect)!.modules : undefined
}

export const MODULE_SYSTEMS: readonly ModuleSystem[] = LANGUAGES.flatMap(({ modules }) => modules ?? [])

export function ecosystemOf({ ecosystem }: { ecosystem: string }): Ecosystem {
  return ECOSYSTEMS.find(({ id }) => id === ecosystem)!
}

/** The info string for a Markdown fence around lines of this file. */
export function fenceLanguageOf(path: string): string {
  return dialectOf(path)?.id ?? /\.([a-z]{1,10})$/.exec(path)?.[1] ?? ''
}

/** The scanner's outline of a file, whose `lines` have no terminators. */
export function outlineOf(path: string, lines: readonly string[], scanner = scannerOf(path, lines)): Outline {
  return scanner?.outline(lines) ?? plainOutlineOf(lines)
}

/** Where each comment starts and ends, as offsets into the lines joined by `\n`. */
export function commentsOf(path: string, lines: readonly string[]): number[] {
  return scannerOf(path, lines)?.comments?.(lines) ?? guessComments(path, lines)
}

/** The lines with spaces in place of comments and strings, as far as those can be told. */
export function codeOf(path: string, lines: readonly string[]): readonly string[] {
  return scannerOf(path, lines)?.code?.(lines) ?? lines
}

/** The scanner for a file, by its name or by its first line. */
function scannerOf(path: string, [firstLine]: readonly string[]): Scanner | undefined {
  return dialectOf(typedPathOf(path, impliedExtensionOf(path, firstLine)))?.scanner
}

const conventions: FileConventions = {}

/** One pattern for a convention of any language. It ignores case if one of them does. */
export function conventionFor(kind: keyof FileConventions): RegExp {
  if (conventions[kind]) return conventions[kind]
  const patterns = LANGUAGES.flatMap(({ files }) => files?.[kind] ?? [])
  const flags = patterns.some(({ ignoreCase }) => ignoreCase) ? 'i' : ''
  return (conventions[kind] = new RegExp(patterns.map(({ source }) => source).join('|'), flags))
}

/** Matches the paths that have an extension of these languages. Over all paths it is far quicker than `languageOf`. */
export function pathsIn(languages: readonly Language[]): RegExp {
  const extensions = languages.flatMap(({ dialects }) => dialects.flatMap((dialect) => dialect.extensions))
  return new RegExp(`\\.(?:${extensions.map(escapeRegExp).join('|')})$`, 'i')
}

/** Whether a file may use the code of others without an import that says so. */
export function usesWithoutImports(path: string): boolean {
  const system = moduleSystemOf(path)
  return !system || system.listsNoNames === true
}

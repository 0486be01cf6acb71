import type { Outline, Scanner } from '../syntax/outline.js'
import { plainLineKinds } from '../syntax/scanner/prose.js'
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
  return dot > 0 ? BY_EXTENSION.get(name.slice(dot + 1)) : BY_FILE_NAME.get(name)
}

/** The dialect whose headings plain text has. */
export const PLAIN_TEXT_DIALECT = DIALECTS.find(({ outlinesPlainText }) => outlinesPlainText)

/** The programming language of a file. Prose has none. */
export function languageOf(path: string): Language | undefined {
  const dialect = dialectOf(path)
  return dialect && !dialect.isProse ? OWNERS.get(dialect) : undefined
}

/** Whether a file may use a language's symbols. Only for a name without an extension is `firstLine` asked. */
export function mayUse(path: string, language: Language, firstLine: () => string): boolean {
  if (languageOf(path) === language || language.files?.embedding?.test(path)) return true
  const scanner = baseNameOf(path).includes('.', 1) ? undefined : scannerOf(path, [firstLine()])
  return scanner !== undefined && language.dialects.some((dialect) => dialect.scanner === scanner)
}

/** The language whose runner can take the examples in a document as tests. */
export function exampleLanguageOf(path: string): Language | undefined {
  return LANGUAGES.find(({ tests }) => tests?.documents?.paths.test(path))
}

/** Whether a file is a program whose definitions are indexed. */
export function isCode(path: string): boolean {
  const dialect = dialectOf(path)
  return dialect?.scanner !== undefined && !dialect.isProse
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
  return scanner?.outline(lines) ?? { definitions: [], lineKinds: plainLineKinds(lines) }
}

/** Where each comment starts and ends, as offsets into the lines joined by `\n`. */
export function commentsOf(path: string, lines: readonly string[]): number[] {
  return scannerOf(path, lines)?.comments?.(lines) ?? guessComments(path, lines)
}

/** The lines with spaces in place of comments and strings, as far as those can be told. */
export function codeOf(path: string, lines: readonly string[]): readonly string[] {
  return scannerOf(path, lines)?.code?.(lines) ?? lines
}

/** The scanner for a file, by its name or by the first line of a script. */
function scannerOf(path: string, [firstLine = '']: readonly string[]): Scanner | undefined {
  const named = dialectOf(path)
  if (named || !firstLine.startsWith('#!') || baseNameOf(path).includes('.', 1)) return named?.scanner
  const words = firstLine.slice(2, 200).trim().split(/\s+/).map(baseNameOf)
  const program = words.find((word) => word !== 'env' && !word.startsWith('-') && !word.includes('='))
  return BY_INTERPRETER.get(program?.replace(/[\d.]{1,20}$/, '') ?? '')?.scanner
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

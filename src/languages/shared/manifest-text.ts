import picomatch from 'picomatch'
import { parse, TomlError } from 'smol-toml'
import { parseJsonDocument } from '../../repo/config/json-document.js'
import { isTooComplex } from '../../util/glob-limits.js'
import { lineAt } from '../../util/lines.js'
import { tableAt, type Table } from '../../util/loose-values.js'
import { parentOf, resolveFrom, ROOT } from '../../util/paths.js'

/** Each dependency is looked for from the start. */
const CHARACTERS_SEARCHED = 100_000

/** A manifest that its own tools would refuse. */
export class ManifestError extends Error {
  constructor(
    readonly file: string,
    readonly line: number,
    message: string,
  ) {
    super(message)
  }
}

export function parseToml(file: string, text: string): Table {
  try {
    return parse(text, { integersAsBigInt: 'asNeeded' })
  } catch (error) {
    if (!(error instanceof TomlError)) throw error
    throw new ManifestError(file, error.line, error.message.split('\n')[0]!.replace(/^Invalid TOML document: /, ''))
  }
}

export function parseJson(file: string, text: string): Table {
  const { value, syntaxError } = parseJsonDocument(text)
  if (syntaxError) throw new ManifestError(file, syntaxError.line, syntaxError.message)
  return tableAt(value)
}

/** The first line where `name` stands between the two patterns; 1 when there is none. */
export function lineOfName(manifest: string, before: string, name: string, after: string): number {
  const text = manifest.slice(0, CHARACTERS_SEARCHED)
  const [leads, follows] = [new RegExp(`(?<=${before})`, 'my'), new RegExp(after, 'my')]
  for (let at = text.indexOf(name); name !== '' && at >= 0; at = text.indexOf(name, at + name.length)) {
    leads.lastIndex = at
    follows.lastIndex = at + name.length
    if (leads.test(text) && follows.test(text)) return lineAt(text, at)
  }
  return 1
}

/** The candidates that a manifest names by path or glob, less those that it names after a `!`. */
export function foldersMatching(
  candidates: readonly string[],
  manifest: string,
  patterns: readonly string[],
): string[] {
  if (patterns.some(isTooComplex)) throw new ManifestError(manifest, 1, 'a glob of its members is too complex')
  const folder = parentOf(manifest)
  const matcher = (written: readonly string[]): ((path: string) => boolean) => {
    const literal = new Set(written.map((pattern) => resolveFrom(folder, pattern)))
    const prefix = folder === ROOT ? '' : `${folder}/`
    const globs = written.map((pattern) => resolveFrom(ROOT, pattern))
    const matches = picomatch(globs, { nonegate: true, windows: false })
    return (path) =>
      literal.has(path) || (path !== folder && path.startsWith(prefix) && matches(path.slice(prefix.length)))
  }
  const isNamed = matcher(patterns.filter((pattern) => !pattern.startsWith('!')))
  const isLeftOut = matcher(patterns.filter((pattern) => pattern.startsWith('!')).map((pattern) => pattern.slice(1)))
  return candidates.filter((path) => isNamed(path) && !isLeftOut(path))
}

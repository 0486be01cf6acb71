import { parse, TomlError } from 'smol-toml'
import type { Table } from '../config/loose.js'
import { lineAt } from '../repo/never-shown/present.js'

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

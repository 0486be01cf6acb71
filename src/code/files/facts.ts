import { conventionFor, exampleLanguageOf, isCode, MODULE_SYSTEMS, moduleSystemOf } from '../../languages/lookup.js'
import { UNLINKED_SIGNS } from '../../languages/others/test-signs.js'
import { findHints, type Hints, type TraitSigns } from '../../languages/shared/hints.js'
import type { Import, ScannedFile } from '../../languages/shared/imports.js'
import type { TextSpan } from '../../repo/redaction/spans.js'
import type { Outline } from '../../syntax/outline.js'
import { markersOf, type Marker } from './markers.js'
import { mayHoldTests } from './test-files.js'

const NO_SIGNS: TraitSigns = {}

/** What the index keeps of a file besides its words. */
export interface FileFacts {
  imports: Import[]
  /** The package that it declares itself to be in. */
  package: string | undefined
  hints: Hints
  markers: Marker[]
  /** The positions of the file's secrets, and nothing of their text. */
  secrets: readonly TextSpan[]
}

/** Reads a file's imports, hints and markers from its masked text. */
export function findFacts(
  path: string,
  text: string,
  lines: readonly string[],
  { lineKinds }: Outline,
): Omit<FileFacts, 'secrets'> {
  const file: ScannedFile = { path, text, lines, lineKinds, mayHoldTests: mayHoldTests(path) }
  const system = moduleSystemOf(path)
  const imports = system?.importsOf(file) ?? []
  return {
    imports,
    package: system?.packageOf?.(file),
    hints: system?.hintsOf(file, imports) ?? hintsWithoutImports(file),
    markers: markersOf(path, text, lines),
  }
}

function hintsWithoutImports(file: ScannedFile): Hints {
  const { path, text } = file
  const types = MODULE_SYSTEMS.flatMap((system) => system.typesNamedIn?.(path, text) ?? [])
  const isProgram =
    isCode(path) || (file.mayHoldTests && (conventionFor('unscanned').test(path) || text.startsWith('#!/')))
  if (isProgram || conventionFor('linking').test(path))
    return { ...findHints(isProgram ? UNLINKED_SIGNS : NO_SIGNS, file, []), types }
  const examples = exampleLanguageOf(path)?.tests?.documents
  return { traits: examples && text.includes(examples.mark) ? ['inline'] : [], quoted: [], prefixes: [], types }
}

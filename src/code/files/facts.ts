import {
  conventionFor,
  exampleLanguageOf,
  impliedExtensionOf,
  isCode,
  MODULE_SYSTEMS,
  moduleSystemOf,
  typedPathOf,
} from '../../languages/lookup.js'
import { UNLINKED_SIGNS } from '../../languages/others/test-signs.js'
import { findHints, onlyQuoting, type Hints } from '../../languages/shared/hints.js'
import type { Import, ScannedFile } from '../../languages/shared/imports.js'
import type { TextSpan } from '../../repo/redaction/spans.js'
import type { Outline } from '../../syntax/outline.js'
import { markersOf, type Marker } from './markers.js'
import { mayHoldTests } from './test-files.js'

/** What the index keeps of a file besides its words. */
export interface FileFacts {
  /** What its first line says that it is, where its name does not. */
  extension: string | undefined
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
  outline: Outline,
): Omit<FileFacts, 'secrets'> {
  const file: ScannedFile = { ...outline, path, text, lines, mayHoldTests: mayHoldTests(path) }
  const extension = impliedExtensionOf(path, lines[0])
  const system = moduleSystemOf(typedPathOf(path, extension))
  const imports = system?.importsOf(file) ?? []
  const hints = system?.hintsOf(file, imports) ?? hintsWithoutImports(file)
  // No runner takes a script under such a name, so it is a test by the signs of any language.
  if (system && extension) hints.traits = [...new Set([...hints.traits, ...hintsWithoutImports(file).traits])]
  return {
    extension,
    imports,
    package: system?.packageOf?.(file),
    hints,
    markers: markersOf(path, text, lines),
  }
}

function hintsWithoutImports(file: ScannedFile): Hints {
  const { path, text } = file
  const types = MODULE_SYSTEMS.flatMap((system) => system.typesNamedIn?.(path, text) ?? [])
  const isProgram =
    isCode(path) || (file.mayHoldTests && (conventionFor('unscanned').test(path) || text.startsWith('#!/')))
  if (isProgram || conventionFor('linking').test(path))
    return { ...(isProgram ? findHints(UNLINKED_SIGNS, file, []) : onlyQuoting(file, [])), types }
  const examples = exampleLanguageOf(path)?.tests?.documents
  return {
    traits: examples && text.includes(examples.mark) ? ['inline'] : [],
    quoted: [],
    prefixes: [],
    types,
    declares: [],
  }
}

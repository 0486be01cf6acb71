import { LineKind, type Definition } from '../../../syntax/outline.js'
import { UNLINKED_SIGNS } from '../../others/test-signs.js'
import { findHints, type Hints, type TraitSigns } from '../../shared/hints.js'
import type { Import, ScannedFile } from '../../shared/imports.js'

export const COMPILED = /\.(?:c|cc|cpp|cxx|c\+\+|cu)$/i
const INCLUDE = /^\s*#\s*(?:include(?:_next)?|import)\s*(?:"([^"\t]+)"|(<[^>\t]+>))/
/** A function that is declared or called, or a variable that is declared to be elsewhere. */
const NEEDED = /(?<![\w.>])([A-Za-z_]\w*)\)? ?\(|\bextern [^(;=]{0,200}?\b(\w+) ?[;[,]/g

/** A name in angle brackets keeps them, since it is not sought beside the file. */
export function cImports({ lines, lineKinds }: ScannedFile): Import[] {
  const imports: Import[] = []
  for (let row = lineKinds.indexOf(LineKind.import); row >= 0; row = lineKinds.indexOf(LineKind.import, row + 1)) {
    const [, quoted, specifier = quoted] = INCLUDE.exec(lines[row]!) ?? []
    if (specifier !== undefined) imports.push({ specifier, line: row + 1 })
  }
  return imports
}

const FRAMEWORK = /(?:^|\/)(?:g(?:oogle)?(?:test|mock)|catch2?|doctest)[/._-]/i

const SIGNS: TraitSigns = {
  ...UNLINKED_SIGNS,
  startingCalls: [' system(', 'popen(', 'execv', 'execl', 'posix_spawn', 'CreateProcess'],
  loads: /\b(?:dlopen|LoadLibrary\w?)\(/,
  binds: /Python\.h|pybind11\/|nanobind\/|node_api\.h|napi\.h|[</]jni\.h|ruby\.h|erl_nif\.h/,
}

/**
 * The linker joins what a file promises to what a source defines. `declares` has the names that a source gives it, and
 * `types` those that a file leaves to it. The methods of a class go by the class, with `::` after it.
 */
export function cHints(file: ScannedFile, imports: readonly Import[]): Hints {
  const { path, lines, lineKinds, definitions } = file
  const isStatic = ({ line }: Definition): boolean =>
    /\bstatic\b/.test(lines[line - 1]!) || /^static\b[^;{}]*$/.test(lines[line - 2] ?? '')
  const outer = definitions.filter(({ depth, kind }) => depth === 0 && kind !== 'test' && kind !== 'type')
  const declares = outer.flatMap((one) => {
    const owner = one.qualifiedName.split('.').at(-2)
    if (owner !== undefined) return `${owner}::`
    const isLinked = COMPILED.test(path) && one.name !== 'main' && !isStatic(one) && !/^\s*#/.test(lines[one.line - 1]!)
    return isLinked && !one.name.includes(' ') ? one.name : []
  })
  // What a source calls in its functions is declared above them, or in a header.
  const isInBody = new Uint8Array(lines.length)
  for (const { kind, line, end } of COMPILED.test(path) ? definitions : [])
    if (kind !== 'type') isInBody.fill(1, line - 1, end)
  const types = new Set(
    definitions.flatMap(({ kind, name }) => (kind === 'type' && !name.includes(' ') ? `${name}::` : [])),
  )
  lines.forEach((line, row) => {
    if (lineKinds[row] !== LineKind.code || (isInBody[row] && !line.includes('extern '))) return
    for (const [, called, variable] of line.slice(0, 1000).matchAll(NEEDED)) types.add((called ?? variable)!)
  })
  // A framework that is kept with the tests starts only the test itself, to see it die.
  const hints = findHints(FRAMEWORK.test(path) ? UNLINKED_SIGNS : SIGNS, file, imports)
  return { ...hints, declares: [...new Set(declares)], types: [...types] }
}

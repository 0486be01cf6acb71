import { LineKind } from '../../syntax/outline.js'
import { lastPartOf } from '../shared/declared-names.js'
import { findHints, type Hints, type TraitSigns } from '../shared/hints.js'
import { impliedImports, importedName, rowFinder, type Import, type ScannedFile } from '../shared/imports.js'
import { elixirScanner } from './scanner.js'

const DIRECTIVE =
  /\b(alias|import|require|use)[ (]+((?:__MODULE__|[A-Z]\w*)(?:\.[A-Z]\w*)*)(?:\.\{([^{}]{1,4000})\}|,\s*as: *(\w+))?/g
const MODULE = /(?<![\w.:@]|defmodule |defprotocol )(?:__MODULE__(?=\.[A-Z])|[A-Z]\w*)(?:\.[A-Z]\w*)*/g
const IMPLEMENTATION = /\bdefimpl +([\w.]+)(?:,\s*for: *(\[[^\]]{1,500}\]|[\w.]+))?/g
/** Modules of the standard library whose names a project's own often end in. */
const STANDARD =
  /^(?:Supervisor|Registry|Task|Agent|Logger|Config|Stream|String|Map|List|File|Path|Process|Node|Date|Time|Range|Version|Macro|Module|Code|System|Exception|Access|Base|URI)$/
/** Doctests run the examples in a module's documentation, and templates in a sigil call components. */
const CODE_IN_TEXT = /^\s*(?:iex|\.\.\.)(?:\(\d+\))?> |<[A-Z]\w*\.|<%|=\{/

/** Expands the aliases of a file. Each counts for all of it, and where two have one name, both do. */
function expanderOf(
  { definitions }: ScannedFile,
  code: readonly string[],
): { directives: Import[]; expand: (name: string, row: number) => string[] } {
  const modules = definitions.filter(({ kind, name }) => kind === 'type' && /^[A-Z]/.test(name))
  // A module in another is known there by its first part.
  const aliases = new Map(
    modules.flatMap(({ name, qualifiedName, depth }) => (depth > 0 ? [[name, [qualifiedName]]] : [])),
  )
  const expand = (name: string, row: number): string[] => {
    const [first, ...rest] = name.replace(/^Elixir\./, '').split('.') as [string, ...string[]]
    const own =
      first === '__MODULE__'
        ? modules.findLast(({ line, end }) => line <= row + 1 && row < end)?.qualifiedName
        : undefined
    return (own === undefined ? (aliases.get(first) ?? [first]) : [own]).map((start) => [start, ...rest].join('.'))
  }
  const rowAt = rowFinder(code)
  const directives = [...code.join('\n').matchAll(DIRECTIVE)].flatMap(
    ({ 1: keyword, 2: base, 3: group, 4: alias, index }) => {
      const { row } = rowAt(index)
      const written = group?.match(/[\w.]+/g)?.map((name) => `${base!}.${name}`) ?? [base!]
      return written
        .flatMap((name) => expand(name, row))
        .map((specifier): Import => {
          const local = alias ?? (keyword === 'alias' ? lastPartOf(specifier) : undefined)
          if (local) aliases.set(local, [...new Set([...(aliases.get(local) ?? []), specifier])].slice(-4))
          return { specifier, line: row + 1, names: [importedName(lastPartOf(specifier), local)] }
        })
    },
  )
  return { directives, expand }
}

export function elixirImports(file: ScannedFile): Import[] {
  const { lines, lineKinds } = file
  const code = elixirScanner.code!(lines)
  const { directives, expand } = expanderOf(file, code)
  const written = new Set(directives.map(({ specifier }) => specifier))
  // A project's file lists modules for the docs, and calls none.
  const implied = impliedImports(file.path.endsWith('mix.exs') ? [] : lines, (line, row) => {
    const text = CODE_IN_TEXT.test(line)
      ? line
      : lineKinds[row] === LineKind.import && /^\s*alias /.test(line)
        ? ''
        : code[row]!
    return (text.match(MODULE) ?? [])
      .flatMap((name) => expand(name, row))
      .filter((name) => !written.has(name) && !STANDARD.test(name))
  })
  return [...directives, ...implied]
}

/** A `use` may set aliases, as a router's scope does. Those of the standard library set none. */
const USES_MACRO = /^[ \t]*use (?!(?:ExUnit|GenServer|Supervisor|DynamicSupervisor|Agent|Task|Application|Mix)\b)[A-Z]/m

const SIGNS: TraitSigns = {
  startingCalls: ['System.cmd(', 'System.shell(', 'Port.open(', 'Mix.Task.run(', 'Mix.Task.rerun('],
  program: ['use Mix.Task'],
  loads: /\bModule\.(?:safe_)?concat\b|"Elixir\.|:application\.get_key/,
  // A request reaches its controller and its view by the router and by their names.
  starts: /^(?:Phoenix\.(?:Conn|Channel|LiveView)Test|Wallaby\b.*)$/,
}

/** An implementation is reached through its protocol or through the struct that it is for, so it counts as a part of both. */
export function elixirHints(file: ScannedFile, imports: readonly Import[]): Hints {
  const modules = file.definitions.flatMap(({ kind, qualifiedName }) =>
    kind === 'type' && /^(?:[A-Z]\w*\.)*[A-Z]\w*$/.test(qualifiedName) ? qualifiedName : [],
  )
  const types: string[] = []
  if (file.text.includes('defimpl')) {
    const code = elixirScanner.code!(file.lines)
    const [{ expand }, rowAt] = [expanderOf(file, code), rowFinder(code)]
    for (const { 1: protocol, 2: structs = '', index } of code.join('\n').matchAll(IMPLEMENTATION))
      types.push(
        ...[protocol!, ...(structs.match(/[A-Z][\w.]*/g) ?? [])].flatMap((name) => expand(name, rowAt(index).row)),
      )
  }
  const hints = findHints(SIGNS, file, imports)
  if (USES_MACRO.test(file.text)) hints.traits.push('macros')
  return { ...hints, declares: modules, types: [...new Set(types)] }
}

import type { Hints, Trait } from '../languages/hints/types.js'
import { DECLARATION, type Import } from '../languages/imports/statements.js'
import type { Marker } from '../languages/markers.js'
import { maskTokens } from '../repo/never-shown/tokens.js'

/** Stands for a space in a specifier. */
const SPACE = '\t'
const PASSES_ON = '>'
const SHORTEST_TOKEN = 16

/** A file's imports or markers as one string: a line each, with fields that hold no space. */
function encode(records: readonly (string | number)[][]): string {
  return records.map((fields) => fields.join(' ')).join('\n')
}

function decode(stored: string): string[][] {
  return stored === '' ? [] : stored.split('\n').map((record) => record.split(' '))
}

/** Of all specifiers only a URL can hold a credential, and it leads to no file here. */
export function encodeImports(imports: readonly Import[]): string {
  const shown = (specifier: string): string => (specifier.includes('://') ? maskTokens(specifier) : specifier)
  return encode(
    imports.map(({ line, specifier, names = [], passesOn }) => [
      passesOn ? `${line}${PASSES_ON}` : line,
      shown(specifier).replaceAll(' ', SPACE),
      ...names,
    ]),
  )
}

export function decodeImports(stored: string): Import[] {
  return decode(stored)
    .map(([line, specifier, ...names]) => ({
      specifier: specifier!.replaceAll(SPACE, ' '),
      line: parseInt(line!),
      names,
      passesOn: line!.endsWith(PASSES_ON),
    }))
    .filter(({ line }) => line !== DECLARATION)
}

/** Gives one of them by its number, without the cost of decoding the rest. */
export function importsByNumber(stored: string): (number: number) => Import | undefined {
  const records = stored.split('\n').slice(Number(declaredPackageIn(stored) !== undefined))
  return (number) => decodeImports(records[number] ?? '')[0]
}

export function declaredPackageIn(stored: string): string | undefined {
  return stored.startsWith(`${DECLARATION} `) ? stored.split('\n', 1)[0]!.split(' ')[1] : undefined
}

/** A quoted name may be a token with dots in it. */
export function encodeHints({ traits, quoted, types }: Hints): string {
  const isToken = (name: string): boolean => name.length >= SHORTEST_TOKEN && maskTokens(name) !== name
  const names = isToken(quoted.join(' ')) ? quoted.filter((name) => !isToken(name)) : quoted
  return encode([traits, names, types]).trimEnd()
}

export function decodeHints(stored: string): Hints {
  const [traits = [], quoted = [], types = []] = stored.split('\n').map((list) => (list === '' ? [] : list.split(' ')))
  return { traits: traits as Trait[], quoted, types }
}

export function encodeMarkers(markers: readonly Marker[]): string {
  return encode(markers.map(({ line, prefix, kind, name }) => [line, prefix, kind, maskTokens(name)]))
}

export function decodeMarkers(stored: string): Marker[] {
  return decode(stored).map(([line, prefix, kind, name]) => ({
    prefix: prefix!,
    kind: kind as Marker['kind'],
    name: name!,
    line: Number(line),
  }))
}

import { DECLARATION, type Import } from '../languages/imports/statements.js'
import type { Marker } from '../languages/markers.js'
import { maskTokens } from '../repo/never-shown/tokens.js'

/** A file's imports or markers as one string: a line each, with fields that hold no white space. */
function encode(records: readonly (string | number)[][]): string {
  return records.map((fields) => fields.join(' ')).join('\n')
}

function decode(stored: string): string[][] {
  return stored === '' ? [] : stored.split('\n').map((record) => record.split(' '))
}

/** Of all specifiers only a URL can hold a credential, and it leads to no file here. */
export function encodeImports(imports: readonly Import[]): string {
  const shown = (specifier: string): string => (specifier.includes('://') ? maskTokens(specifier) : specifier)
  return encode(imports.map(({ line, specifier, names = [] }) => [line, shown(specifier), ...names]))
}

export function decodeImports(stored: string): Import[] {
  return decode(stored)
    .map(([line, specifier, ...names]) => ({ specifier: specifier!, line: Number(line), names }))
    .filter(({ line }) => line !== DECLARATION)
}

export function declaredPackageIn(stored: string): string | undefined {
  return stored.startsWith(`${DECLARATION} `) ? stored.split('\n', 1)[0]!.split(' ')[1] : undefined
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

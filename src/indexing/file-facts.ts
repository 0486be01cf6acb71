import type { Hints, Trait } from '../languages/hints/types.js'
import { DECLARATION, type Import } from '../languages/imports/statements.js'
import type { Marker } from '../languages/markers.js'
import type { Span } from '../repo/never-shown/spans.js'

/** Stands for a space in a specifier. */
const SPACE = '\t'
const PASSES_ON = '>'

/** A file's imports or markers as one string: a line each, with fields that hold no space. */
function encode(records: readonly (string | number)[][]): string {
  return records.map((fields) => fields.join(' ')).join('\n')
}

function decode(stored: string): string[][] {
  return stored === '' ? [] : stored.split('\n').map((record) => record.split(' '))
}

export function encodeImports(imports: readonly Import[]): string {
  return encode(
    imports.map(({ line, specifier, names = [], passesOn }) => [
      passesOn ? `${line}${PASSES_ON}` : line,
      specifier.replaceAll(' ', SPACE),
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

export function encodeHints({ traits, quoted, types }: Hints): string {
  return encode([traits, quoted, types]).trimEnd()
}

export function decodeHints(stored: string): Hints {
  const [traits = [], quoted = [], types = []] = stored.split('\n').map((list) => (list === '' ? [] : list.split(' ')))
  return { traits: traits as Trait[], quoted, types }
}

export function encodeMarkers(markers: readonly Marker[]): string {
  return encode(markers.map(({ line, prefix, kind, name }) => [line, prefix, kind, name]))
}

export function decodeMarkers(stored: string): Marker[] {
  return decode(stored).map(([line, prefix, kind, name]) => ({
    prefix: prefix!,
    kind: kind as Marker['kind'],
    name: name!,
    line: Number(line),
  }))
}

export function encodeSpans(spans: readonly Span[]): string {
  return encode(spans.map(({ start, end }) => [start, end]))
}

export function decodeSpans(stored: string): Span[] {
  return decode(stored).map(([start, end]) => ({ start: Number(start), end: Number(end) }))
}

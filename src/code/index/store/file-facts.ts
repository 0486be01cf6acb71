import type { Trait } from '../../../languages/shared/hints.js'
import { importedName, type Import, type ImportedName } from '../../../languages/shared/imports.js'
import type { FileFacts } from '../../files/facts.js'
import type { Marker } from '../../files/markers.js'

/** Each kind of fact is one section of a segment, with one string for each file: a line a record, and a space between fields. */
export type EncodedFacts = Record<keyof FileFacts, string>

export const NO_FACTS: EncodedFacts = { extension: '', imports: '', package: '', hints: '', markers: '', secrets: '' }
export const FACT_KINDS = Object.keys(NO_FACTS) as (keyof FileFacts)[]

/** Stands for a space in a specifier. */
const SPACE = '\t'
const PASSES_ON = '>'
const IMPLIED = '~'

export function encodeFacts(facts: FileFacts): EncodedFacts {
  const { extension = '', imports, package: declared = '', hints, markers, secrets } = facts
  return {
    extension,
    imports: encode(
      imports.map(({ line, specifier, names = [], passesOn, isImplied }) => [
        passesOn ? `${line}${PASSES_ON}` : isImplied ? `${line}${IMPLIED}` : line,
        specifier.replaceAll(' ', SPACE),
        ...names.map(({ name, localName }) => (localName === name ? name : `${name}:${localName}`)),
      ]),
    ),
    package: declared,
    hints: encode([hints.traits, hints.quoted, hints.prefixes, hints.types, hints.declares]).trimEnd(),
    markers: encode(markers.map(({ line, prefix, kind, name }) => [line, prefix, kind, name])),
    secrets: encode(secrets.map(({ start, end }) => [start, end])),
  }
}

/** A question reads thousands of imports, and needs the names of few. */
class StoredImport implements Import {
  constructor(private readonly record: string) {}

  get line(): number {
    return parseInt(this.record)
  }

  get passesOn(): boolean {
    return this.record[this.record.indexOf(' ') - 1] === PASSES_ON
  }

  get isImplied(): boolean {
    return this.record[this.record.indexOf(' ') - 1] === IMPLIED
  }

  get specifier(): string {
    return this.record.split(' ', 2)[1]!.replaceAll(SPACE, ' ')
  }

  get names(): ImportedName[] {
    return this.record
      .split(' ')
      .slice(2)
      .map((taken) => importedName(...(taken.split(':') as [string, string?])))
  }
}

export const DECODERS: { [Kind in keyof FileFacts]: (stored: string) => FileFacts[Kind] } = {
  extension: (stored) => stored || undefined,
  imports: (stored) => (stored === '' ? [] : stored.split('\n').map((record) => new StoredImport(record))),
  package: (stored) => stored || undefined,
  hints(stored) {
    const [traits = [], quoted = [], prefixes = [], types = [], declares = []] = decode(stored)
    return { traits: traits as Trait[], quoted, prefixes, types, declares }
  },
  markers: (stored) =>
    decode(stored).map(([line, prefix, kind, name]) => ({
      prefix: prefix!,
      kind: kind as Marker['kind'],
      name: name!,
      line: Number(line),
    })),
  secrets: (stored) => decode(stored).map(([start, end]) => ({ start: Number(start), end: Number(end) })),
}

/** Changes with all that links rest on, and not when an import only moves to another line. */
export function linkFingerprint(column: (kind: keyof FileFacts) => readonly (string | undefined)[]): string {
  return [
    column('extension').join('\0'),
    column('hints').join('\0'),
    column('package').join('\0'),
    column('imports').join('\0\n').replace(/^\d+/gm, ''),
  ].join('\n')
}

function encode(records: readonly (string | number)[][]): string {
  return records.map((fields) => fields.join(' ')).join('\n')
}

function decode(stored: string): string[][] {
  return stored === '' ? [] : stored.split('\n').map((record) => (record === '' ? [] : record.split(' ')))
}

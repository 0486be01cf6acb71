import type { Declared } from '../../languages/shared/symbols.js'
import type { Definition } from '../../syntax/outline.js'
import { lineOf, type Mention } from '../../syntax/symbols/model.js'
import { ownerOf, qualifiedNameOf } from './types/names.js'

export const REFERENCE_KINDS = ['call', 'import', 'extends', 'overrides', 'use'] as const
export const CERTAINTIES = ['resolved', 'possible'] as const

export type ReferenceKind = (typeof REFERENCE_KINDS)[number]
export type Certainty = (typeof CERTAINTIES)[number]

/** A definition whose uses can be sought. */
export interface Subject extends Pick<Definition, 'name' | 'qualifiedName' | 'kind' | 'line' | 'end'> {
  path: string
  /** Absent where only the scanner knows it. Its uses are then found by name alone. */
  declared?: Declared
}

/** A line that refers to a subject. */
export interface Use {
  path: string
  line: number
  kind: ReferenceKind
  certainty: Certainty
  subject: Subject
  /** The method that the line names, where that is another which the subject overrides or is overridden by. */
  via?: Subject
  /** The definitions around the line, the innermost first. */
  within: () => Subject[]
}

export function subjectOf(declared: Declared): Subject {
  const { name, kind, end, file } = declared
  return {
    name,
    qualifiedName: qualifiedNameOf(declared),
    kind:
      kind === 'variable'
        ? 'value'
        : kind !== 'function' && kind !== 'macro'
          ? 'type'
          : ownerOf(declared)
            ? 'method'
            : 'function',
    line: lineOf(declared),
    end,
    path: file.path,
    declared,
  }
}

/** The same for a definition, however it was found. */
export function subjectKeyOf({ path, line, name }: Subject): string {
  return `${path}:${line}:${name}`
}

export function distinctSubjects(subjects: readonly Subject[]): Subject[] {
  return [...new Map(subjects.map((subject) => [subjectKeyOf(subject), subject])).values()]
}

export function kindOfMention({ role }: Mention): ReferenceKind {
  return role === 'call' || role === 'import' || role === 'extends' ? role : 'use'
}

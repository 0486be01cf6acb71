export type DefinitionKind =
  /** Classes, structs, interfaces, traits, enums, modules and type aliases. */
  | 'type'
  | 'function'
  | 'method'
  /** Constants, variables and macros without a body, at the top of a file or directly in a type. */
  | 'value'
  /** A block that adds members to a type defined elsewhere: Rust's `impl`, Swift's `extension`. */
  | 'extension'
  /** A test case or group that is named by a string, as in `it('adds up')`. */
  | 'test'
  | 'heading'
  /** A key in a file of settings or data. */
  | 'key'

/** Lines are 1-based and ranges inclusive. */
export interface Definition {
  name: string
  /** The name behind its owners, joined by dots in every language: `Session.refresh`. */
  qualifiedName: string
  kind: DefinitionKind
  /** The line that holds the name. */
  line: number
  /** The first line of the comments, decorators and annotations that lead up to `line`. */
  start: number
  end: number
  /** How many definitions enclose this one. */
  depth: number
}

export const LineKind = {
  blank: 0,
  code: 1,
  /** Comments, docstrings and the inside of multi-line strings. */
  comment: 2,
  import: 3,
  /** The JSON around a notebook's cells. */
  scaffolding: 4,
} as const

export interface Outline {
  /** In order of `line`. Two ranges are either disjoint or nested. */
  definitions: Definition[]
  /** One `LineKind` per line, from index 0. */
  lineKinds: Uint8Array
}

/** Finds the definitions of a file without parsing it. `lines` have no terminators. */
export interface Scanner {
  outline(lines: readonly string[]): Outline
  /** Where each comment starts and ends, as offsets into the lines joined by `\n`. */
  comments?(lines: readonly string[]): number[]
  /** The lines with spaces in place of comments and strings. */
  code?(lines: readonly string[]): string[]
}

/** Headings, test cases and `impl` blocks carry a name without defining it. */
export function isDeclared({ kind }: Definition): boolean {
  return kind !== 'heading' && kind !== 'test' && kind !== 'extension'
}

/** The class or module that a definition is in: `B` of `A.B.name`. */
export function ownerNameOf({ name, qualifiedName }: Definition): string | undefined {
  if (qualifiedName === name) return undefined
  const qualifier = qualifiedName.slice(0, -name.length - 1)
  return qualifier.slice(qualifier.lastIndexOf('.') + 1)
}

/** Drops each definition that lies within an earlier one. */
export function withoutNested(definitions: readonly Definition[]): Definition[] {
  let lastEnd = 0
  return definitions.filter((inner, at) => {
    const mayBeNested = inner.end <= lastEnd
    lastEnd = Math.max(lastEnd, inner.end)
    return !(
      mayBeNested && definitions.slice(0, at).some((outer) => outer.start <= inner.start && inner.end <= outer.end)
    )
  })
}

import type { LineRange } from '../../util/lines.js'

/**
 * A file as its top-level statements and its named functions, each with a digest of its code. Comments and layout are
 * in no digest, so two versions can be compared. It rests on the file's text alone, and so can be cached by content.
 */
export interface Structure {
  statements: TopStatement[]
  /** An outer function comes before those in it. */
  functions: NamedFunction[]
  /** A digest of the lines that had to be altered for the parser. */
  altered: string
}

export type StatementKind =
  /** It binds names, and runs nothing when the file is loaded. */
  | 'declaration'
  /** It declares only what is erased before the code runs. */
  | 'types'
  /** It binds one name of another module, or that module. */
  | 'import'
  /** It runs code when the file is loaded, and so bears on all that load the file. */
  | 'effect'
  /** It is built only for the file's own tests. */
  | 'test'

/** As a name: all that a module has. */
export const ALL_NAMES = '*'

export interface StatementRole {
  kind: StatementKind
  /** What it declares, or the type that it adds to. */
  names: string[]
  /** Of an import: the module as it is written, and the name that it takes from there. */
  specifier?: string
  taken?: string
  /** Code that uses it may no longer compile when it changes outside its functions. */
  isChecked?: true
  /** The names that it looks up as soon as its file is loaded. */
  reads?: string[]
  /** No other file can take its names. */
  isPrivate?: true
}

export interface TopStatement extends StatementRole, LineRange {
  /** Digests: of all its code, of that which is in no function, and of the text that documents it. */
  code: string
  frame: string
  docs: string
  /** Its names, in its functions too, and those of them that only ever stand before a member. */
  words: string[]
  qualifiers: string[]
  /** The names that are in no function. */
  frameWords: string[]
}

export interface NamedFunction extends LineRange {
  name: string
  /** The name behind those of its owners and of the functions around it. It is stored in recordings. */
  key: string
  /** The position of the function that it stands in, or -1. */
  parent: number
  isMethod: boolean
  /** Without the named functions in it. */
  code: string
  /** A digest of what stands before its body. */
  signature: string
  words: string[]
}

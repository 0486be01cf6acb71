export type Trait =
  /** It declares test cases. */
  | 'cases'
  /** It does so as soon as it is loaded, and not in a function that others call. */
  | 'suite'
  /** It is code of the product with tests inside: doctests, or those that Vitest finds in source. */
  | 'inline'
  /** It declares hooks outside any suite, which Mocha runs around all tests. */
  | 'hooks'
  /** It loads code by a name that is worked out at run time. */
  | 'loads'
  /** It starts a program, a browser or a container of components, and so reaches code without importing it. */
  | 'starts'
  /** It offers its code to another language. */
  | 'binds'

/** What ties a file to others besides its imports. */
export interface Hints {
  traits: Trait[]
  /** Strings that may name a file or a module. One that is completed at run time ends in `*`. */
  quoted: string[]
  /** The types that it uses without an import, where a language allows that. */
  types: string[]
}

export const UNFINISHED = '*'

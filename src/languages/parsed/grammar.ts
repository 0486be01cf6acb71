import type { Node } from 'web-tree-sitter'
import type { DefinitionKind } from '../types.js'

/** Directly in a file or module, directly in a type, or in the body of something that runs. */
export type Place = 'top' | 'member' | 'local'

/** Where a node stands. */
export interface Site {
  place: Place
  /** The type of the node that opened the place. */
  opener: string
}

export interface Found {
  /** A `module` is a type whose functions are not methods. A `function` directly in a type becomes a method. */
  kind: DefinitionKind | 'module'
  /** A name that the parser had to make up, or did not find, defines nothing. */
  name: Node | string | null | undefined
  /** Owners that are written with the name, outermost first. */
  owners?: readonly string[]
  /** The node that starts on the definition's `line`, if that is not the name. */
  at?: Node
  /** The whole definition, if that is more than the node that the rule was given. */
  first?: Node
  last?: Node
  /** Macros belong to nothing, wherever they stand. */
  global?: boolean
}

/** A node that may hold definitions which its tree does not show, such as the arguments of a macro. */
export const OPAQUE = 'opaque'

/** What a node defines, or else the place that it opens for the nodes in it. */
export type Rule = (node: Node, site: Site) => Found | Found[] | Place | typeof OPAQUE | undefined

export interface Grammar {
  /** The language's name in the name of its wasm file. */
  wasm: string
  /** Optimising it takes V8 seconds and up to gigabytes, so it is only used where that can be prevented. */
  swampsOptimiser?: boolean
  /** The types of the comments and annotations that belong to the definition below them. */
  preambles: readonly string[]
  /** By the type of node. */
  rules: Readonly<Record<string, Rule>>
}

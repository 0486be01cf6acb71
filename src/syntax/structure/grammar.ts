import type { ConcreteNode } from './concrete-tree.js'
import type { StatementRole } from './model.js'

/** A comment that a tool obeys is `code`. `docs` are read by doctests, and by code that asks for them. */
export type CommentRole = 'code' | 'docs' | 'remark'

export interface FoundFunction {
  name: string
  /** The type of a method that is declared outside of it. */
  owner?: string
  /** Its parts that count for the code around it, because they run, or are checked, although it is never called. */
  outside?: readonly ConcreteNode[]
}

/** How a language's syntax tree gives a `Structure`. */
export interface StructureGrammar {
  /** Gives the role of each comment in a file, and undefined for a node that is no comment. */
  commentsIn(text: string): (node: ConcreteNode) => CommentRole | undefined
  /** What a top-level node does. An import gives one role for each name. By default it is an effect. */
  rolesOf?(node: ConcreteNode, previous: readonly ConcreteNode[]): StatementRole[] | undefined
  functionAt?(node: ConcreteNode): FoundFunction | undefined
  /** The name of a class or an object, for the functions in it. */
  ownerAt?(node: ConcreteNode): string | undefined
  /** The nodes in which a last comma has a meaning. */
  needsComma?: RegExp
  /** A semicolon at the end of a node is layout. */
  hasOptionalSemicolons?: true
  /** Single and double quotes mean the same. */
  hasEqualQuotes?: true
  /** The field that holds what stands before a member. */
  qualifierField?: string
}

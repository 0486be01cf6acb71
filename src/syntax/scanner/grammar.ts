import type { DefinitionKind } from '../outline.js'
import type { LexedFile } from './source.js'
import type { Syntax } from './syntax.js'

/** Where a line stands. The values are bits, so that a rule can name several. */
export const Within = {
  /** Directly in the file, a namespace or a module. */
  top: 1,
  /** Directly in a type or an extension. */
  member: 2,
  /** Anywhere deeper: in a function, a value or brackets. */
  local: 4,
} as const

export const TOP_OR_MEMBER = Within.top | Within.member

export type RuleKind =
  | DefinitionKind
  /** A type whose functions are not methods. */
  | 'module'
  /** No definition itself, and what it holds stays at the top. */
  | 'namespace'
  /** No definition itself, and what it holds are members of the type around it. */
  | 'section'
  | 'import'
  /** Belongs to the definition below it. */
  | 'preamble'

export interface RuleMatch {
  name?: string
  /** Owners named on the line itself, joined by `.`, `::` or `:`. */
  owner?: string
  /** Overrides the first word, as `enum` does in `typedef enum`. */
  keyword?: string
  /** Overrides the rule's kind. */
  kind?: RuleKind
}

/** The line that a rule is asked about. */
export interface LineSite {
  grammar: ScannerGrammar
  source: LexedFile
  row: number
  place: number
  /** The first word of the line that opened the enclosing scope, such as `enum`. */
  scopeKeyword: string
}

export interface ScannerRule {
  kind: RuleKind
  /** The first words, or signs, that the rule applies to. Rules without any are tried last, on every line. */
  keywords?: readonly string[]
  /** The places where the rule applies, as `Within` bits. The default is anywhere. */
  places?: number
  /** Sees the code after the line's prefixes. A pattern gives its result in the groups `name` and `owner`. */
  match: RegExp | ((text: string, site: LineSite) => RuleMatch | undefined)
}

export interface ScannerGrammar extends Syntax {
  rules: readonly ScannerRule[]
  /**
   * Sticky. One modifier or annotation; if it ends in an opening bracket, it runs to the closing one. A line of
   * nothing else leads up to the next definition.
   */
  prefix?: RegExp
  /** Members stand in braces and a semicolon ends a statement. */
  braces?: boolean
  /** Lines that carry a definition on although they are indented no further than it. */
  continuers?: RegExp
  /** The line that ends a block where no bracket does. */
  closer?: RegExp
  /** The further names that a statement gives a value to, as `b` in `int a, b`. */
  listedNames?: (text: string, site: LineSite) => string[]
  /** The first words of the statements that list several functions or cases, as `attr_reader :a, :b` does. */
  listKeywords?: readonly string[]
  /** Functions of one name that follow each other are the clauses of a single function. */
  mergesClauses?: boolean
}

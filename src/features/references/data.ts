import type { Certainty, ReferenceKind } from '../../code/symbols/reference.js'
import type { Unsearched } from '../search/unsearched.js'

/** Where a symbol is defined. */
export interface SymbolPlace {
  path: string
  line: number
  /** The name behind its owners: `Session.refresh`. */
  symbol: string
}

export interface Reference {
  path: string
  line: number
  kind: ReferenceKind
  certainty: Certainty
  /** The definition around the line. */
  symbol?: string
  text: string
  /** What the line refers to, unless that is the one symbol that was asked for. */
  target?: SymbolPlace
  /** The method that the line names, where that is one which the target overrides or is overridden by. */
  via?: string
  /** How many steps it is from the symbol; absent for 1. */
  depth?: number
}

/** Why references may be only possible, or missing. Each is absent when it is nothing. */
export interface Blindness {
  /** How many files that hold the name do not parse. */
  unparsed?: number
  /** The languages that were met, and whose names are not resolved. */
  unresolvedLanguages?: string[]
  /** How many files came after the most that one call parses. */
  beyondLimit?: number
}

export interface RefsData extends Blindness, Unsearched {
  definitions: SymbolPlace[]
  /** How many unrelated symbols the definitions are; absent for one. */
  unrelated?: number
  /** The methods that the symbol overrides or implements; absent when none. */
  overridden?: SymbolPlace[]
  /** Source before tests, and resolved before possible. */
  references: Reference[]
  /** How many there are, and how many of those are resolved. */
  total: number
  resolved: number
  /** How many references and definitions are not listed. */
  omitted: number
  omittedDefinitions: number
  /** How many callers or callees `--depth` did not follow, for the limit; absent when none. */
  unfollowed?: number
  /** With `--callees`: how many calls may be of too many definitions to list; absent when none. */
  untold?: number
}

export interface TraceStep extends SymbolPlace {
  /** The line that calls the next step. Of the last step, its definition. */
  text: string
  /** Present where the call of the next step is only possible. */
  certainty?: 'possible'
  /** The method that the line names, where the next step overrides that. */
  via?: string
}

export interface TraceData {
  /** Empty when there is no chain. */
  steps: TraceStep[]
  /** How many steps in the middle are not listed, for the budget. */
  omitted: number
  /** How many functions were searched. */
  searched: number
  /** With no chain: the one that ends nearest to the last symbol. */
  nearest?: TraceStep[]
  /** With no chain: how many calls could not be followed; absent when none. */
  untold?: number
  /** With no chain: the search ended at its limit, so there may be one. */
  incomplete?: true
}

/** A stretch of text that is not code: a comment, a string or another literal. */
export interface LiteralSpan {
  /** The characters that the span starts with. */
  open: string
  /** Sticky. Matches the whole opener where `open` alone does not settle it. */
  pattern?: RegExp
  /** What ends the span. Without it the opener is the whole span, as with a character literal. */
  close?: string | ((opener: RegExpExecArray) => string)
  /** A docstring is a comment only where it has its lines to itself. The default is a string. */
  role?: 'comment' | 'docstring' | 'heredoc'
  /** How many more lines the span may take. An opener with no closer within them is read as code. */
  reach?: number
  /** A backslash escapes nothing. */
  raw?: boolean
  /** The closer is escaped by writing it twice. */
  doubles?: boolean
  /** The opener of an inner span that takes a closer of its own. */
  nests?: (opener: string) => string
  /** Starts embedded code, up to the bracket that matches its last character. */
  interpolation?: string
}

export interface Syntax {
  /** The first that matches wins, so longer openers go first. */
  spans: readonly LiteralSpan[]
  /** Lines that start with `#` belong to a preprocessor. */
  directives?: boolean
  /** Its one group matches code that a string may embed. */
  embeddedCode?: RegExp
}

export const END_OF_LINE = '\n'

/** The reach of a quote that is easily misread, so that one mistake cannot hide the rest of a file. */
export const SHORT_REACH = 80

export function lineComment(open: string, pattern?: RegExp): LiteralSpan {
  return { open, pattern, close: END_OF_LINE, role: 'comment' }
}

export function blockComment(open: string, close: string): LiteralSpan {
  return { open, close, role: 'comment', reach: Infinity, raw: true }
}

export function nestingComment(open: string, close: string): LiteralSpan {
  return { ...blockComment(open, close), nests: () => open }
}

export function quoted(quote: string, options?: Partial<LiteralSpan>): LiteralSpan {
  return { open: quote, close: quote, ...options }
}

/** The terminator is the group `name` of the pattern. */
export function heredoc(pattern: RegExp): LiteralSpan {
  return { open: '<<', pattern, close: (opener) => opener.groups!.name!, role: 'heredoc', reach: Infinity }
}

export const slashComments: readonly LiteralSpan[] = [lineComment('//'), blockComment('/*', '*/')]

export const nestingSlashComments: readonly LiteralSpan[] = [lineComment('//'), nestingComment('/*', '*/')]

/** Matched whole, so that lifetimes, primes and digit separators open nothing. */
export const characterLiteral: LiteralSpan = { open: "'", pattern: /'(?:[^'\\]|\\.[^']{0,9})'/uy }

/** A slash starts a regular expression only where an operand is due. */
export const regexLiteral: LiteralSpan = {
  open: '/',
  pattern:
    /(?<=(?:^|[(,=:[!&|?{;~]|=>|\b(?:return|when|if|unless|split|match))\s{0,80})\/(?:[^/\\[]|\\.|\[(?:[^\]\\]|\\.){0,200}\]){1,400}\//y,
}

const MIRRORS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}', '<': '>' }

/** The delimiter that closes `opener`: the opposite bracket, or else the same character. */
export function mirrorOf(opener: string): string {
  return MIRRORS[opener] ?? opener
}

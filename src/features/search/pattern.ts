import { spellingsOf } from '../../util/paths.js'
import { escapeRegExp } from '../../util/text.js'

export const LONGEST_TEXT = 4000

export interface Pattern {
  text: string
  regex: boolean
  word: boolean
  ignoreCase: boolean
}

/** Where a pattern matches: the first match of each line. */
export interface LineMatch {
  line: number
  /** The offset of the match from the start of its line, in UTF-8. */
  byteOffset: number
}

/** A program that searches files. Paths are relative to the root. */
export interface Grep {
  /** How many lines match in each file that has any. */
  count(pattern: Pattern, paths: readonly string[]): Promise<Map<string, number>>
  /** At most `most` matches of each file. */
  find(pattern: Pattern, paths: readonly string[], most: number): Promise<Map<string, LineMatch[]>>
  findInText(pattern: Pattern, text: string): Promise<LineMatch[]>
}

/** Smart case: a capital letter makes the search case-sensitive, unless it is an escape such as `\W`. */
export function patternOf(text: string, { regex = false, word = false } = {}): Pattern {
  const letters = regex ? text.replace(/\\[pP]\{[^}]{0,40}\}|\\./g, '') : text
  return { text: text.replaceAll('\r\n', '\n'), regex, word, ignoreCase: letters === letters.toLowerCase() }
}

/** Searches without a program. An expression is then JavaScript's, which may not understand it and throw. */
export function matchesIn(text: string, { text: written, regex, word, ignoreCase }: Pattern): LineMatch[] {
  const source = regex ? written.replace(/^\(\?i\)/, '') : spellingsOf(written).map(escapeRegExp).join('|')
  const flags = ignoreCase || (regex && written.startsWith('(?i)')) ? 'gmi' : 'gm'
  const matches: LineMatch[] = []
  let line = 1
  let lineStart = 0
  let lineEnd = text.indexOf('\n')
  for (const { index } of text.matchAll(new RegExp(word ? `(?<!\\w)(?:${source})(?!\\w)` : source, flags))) {
    for (; lineEnd >= 0 && lineEnd < index; line++) lineEnd = text.indexOf('\n', (lineStart = lineEnd + 1))
    if (matches.at(-1)?.line !== line && index < text.length)
      matches.push({ line, byteOffset: Buffer.byteLength(text.slice(lineStart, index)) })
  }
  return matches
}

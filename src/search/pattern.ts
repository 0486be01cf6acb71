export interface Pattern {
  text: string
  regex: boolean
  word: boolean
  ignoreCase: boolean
}

/** Where a pattern matches: the first match of each line, with its rough column. */
export interface Match {
  line: number
  column: number
}

/** A program that searches files. Paths are relative to the root. */
export interface Grep {
  /** How many lines match in each file that has any. */
  count(pattern: Pattern, paths: readonly string[]): Promise<Map<string, number>>
  /** At most `most` matches of each file. */
  find(pattern: Pattern, paths: readonly string[], most: number): Promise<Map<string, Match[]>>
}

/** Smart case: a capital letter makes the search case-sensitive, unless it is an escape such as `\W`. */
export function patternOf(text: string, { regex = false, word = false } = {}): Pattern {
  const letters = regex ? text.replace(/\\[pP]\{[^}]{0,40}\}|\\./g, '') : text
  return { text: text.replaceAll('\r\n', '\n'), regex, word, ignoreCase: letters === letters.toLowerCase() }
}

/** Searches text that no program can be given as a file: it was decoded, or the pattern spans lines. */
export function matchesIn(text: string, { text: written, regex, word, ignoreCase }: Pattern): Match[] {
  const source = regex ? written.replace(/^\(\?i\)/, '') : written.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
  const flags = ignoreCase || (regex && written.startsWith('(?i)')) ? 'gmi' : 'gm'
  const matches: Match[] = []
  let line = 1
  let lineStart = 0
  let lineEnd = text.indexOf('\n')
  for (const { index } of text.matchAll(new RegExp(word ? `(?<!\\w)(?:${source})(?!\\w)` : source, flags))) {
    for (; lineEnd >= 0 && lineEnd < index; line++) lineEnd = text.indexOf('\n', (lineStart = lineEnd + 1))
    if (matches.at(-1)?.line !== line && index < text.length) matches.push({ line, column: index - lineStart })
  }
  return matches
}

import { stem } from 'porter2'

const PART = /[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g
const UNSPACED = String.raw`\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af`
const PLAIN_WORD = /^[A-Za-z][a-z]{1,40}$/
const NON_ASCII = /[\u0080-\uffff]/
const LONGEST_WORD = 80

/** Built on first use: Unicode classes are slow to compile, and most tasks are ASCII. */
let unicode: { part: RegExp; unspacedRun: RegExp } | undefined

/** Runs of letters, digits and underscores. `WORD_UNITS` is the same rule, by UTF-16 unit. */
export const WORD = /[\w\u00c0-\u1fff\u3040-\ud7ff]+/g

export const WORD_UNITS = new Uint8Array(0x10000)
for (const range of ['09', 'AZ', '__', 'az', '\u00c0\u1fff', '\u3040\ud7ff'])
  WORD_UNITS.fill(1, range.charCodeAt(0), range.charCodeAt(1) + 1)

/** `refreshSessions` gives `refresh`, `session` and `refreshsess`: its parts, then the whole, each stemmed. */
export function termsOfWord(word: string): string[] {
  const terms: string[] = []
  splitWord(word, { term: (term) => terms.push(term), part: (part) => terms.push(termOfPart(part)) })
  return terms
}

/** Takes the terms of a word in order. A part recurs in many words, so it comes unstemmed, and may be looked up. */
export interface TermSink {
  term(term: string): void
  part(part: string): void
}

export function splitWord(word: string, sink: TermSink): void {
  if (PLAIN_WORD.test(word)) sink.part(word)
  else if (NON_ASCII.test(word)) for (const term of termsOfUnicodeWord(word)) sink.term(term)
  else if (word.length <= LONGEST_WORD) {
    const parts = word.match(PART) ?? []
    for (const part of parts) if (isSearchable(part)) sink.part(part)
    if (parts.length > 1) sink.term(termOfPart(parts.join('')))
  }
}

export function termOfPart(part: string): string {
  return stem(part.toLowerCase())
}

export function termsOf(text: string): string[] {
  return (text.match(WORD) ?? []).flatMap(termsOfWord)
}

/** The one term that a name has however it is spelled: `no-unused-vars`, `NoUnusedVars`, `no_unused_vars`. */
export function wholeTerm(name: string): string {
  const joined = (name.match(WORD) ?? []).join('').replaceAll('_', '').toLowerCase()
  return NON_ASCII.test(joined) ? joined.normalize() : stem(joined)
}

/** Numbers of three to six digits are status and error codes; others are noise. */
function isSearchable(part: string): boolean {
  return part.charCodeAt(0) > 57 ? part.length > 1 : part.length >= 3 && part.length <= 6
}

function termsOfUnicodeWord(word: string): string[] {
  unicode ??= {
    part: /\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}\p{M}]+|\d+/gu,
    unspacedRun: new RegExp(`([${UNSPACED}]+)`),
  }
  const terms: string[] = []
  // Splitting on a group puts the runs of scripts that are written without spaces at the odd positions.
  for (const [position, run] of word.normalize().split(unicode.unspacedRun).entries()) {
    if (position % 2 === 1) {
      for (let at = 0; at < Math.max(run.length - 1, 1); at++) terms.push(run.slice(at, at + 2))
    } else if (!NON_ASCII.test(run)) {
      terms.push(...termsOfWord(run))
    } else if (run.length <= LONGEST_WORD) {
      const parts = run.match(unicode.part) ?? []
      for (const part of parts)
        if (isSearchable(part)) terms.push(NON_ASCII.test(part) ? part.toLowerCase() : stem(part.toLowerCase()))
      if (parts.length > 1) terms.push(parts.join('').toLowerCase())
    }
  }
  return terms
}

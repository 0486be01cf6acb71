import { termsOfWord, wholeTerm, WORD } from '../../code/index/terms/terms.js'
import type { Role } from '../../languages/shared/file-roles.js'
import { escapeRegExp } from '../../util/text.js'
import { askedRoles } from './asked-roles.js'
import { partsOf } from './parts.js'
import { Phrases } from './phrases.js'
import { referencesOf, type References } from './references.js'
import { isAskingWord, isStopword } from './stopwords.js'

/** How much a term counts in each view of the task; 0 where it does not occur. */
export interface TermWeights {
  all: number
  title: number
  prose: number
  code: number
  /** Neighbouring words joined, as an identifier would spell them. */
  joined: number
}

export interface TaskName {
  count: number
  inTitle: boolean
  /** Written as code: in backticks or a code block, called, or shaped like an identifier. */
  asCode: boolean
}

export interface Task extends References {
  text: string
  title: string
  /** An issue rather than a question. The two are ranked with different weights. */
  long: boolean
  /** Set when the task is nothing but a name, such as `parse` or `Session.refresh`; split at its dots. */
  identifier: string[] | undefined
  /** The identifier, or else a name as a style sheet or a config has it, such as `.nav-bar`, without its sign. */
  symbol: string[] | undefined
  /** Set when a file could hold all of the task, and not by chance: an error message, or a name of several parts. */
  quotation: RegExp | undefined
  terms: Map<string, TermWeights>
  /** Words, and pairs such as `Session.refresh`, that the repository may define. */
  names: Map<string, TaskName>
  phrases: Phrases
  asks: Set<Role>
}

const SIGNED_NAME = /^(?:[.#$@%]|--)?([A-Za-z_][\w.-]{1,200})$/

const LONG_WORDS = 18
const FEWEST_QUOTED_WORDS = 4
const LONGEST_QUOTATION = 500

/** "Log in" is `login`, and "time out" `timeout`. */
const PARTICLE = /^(?:in|out|up|off)$/

export function parseTask(written: string): Task {
  const text = written.replaceAll('\r', '').trim()
  const { title, prose, code } = partsOf(text)
  const wordCount = text.match(WORD)?.length ?? 0
  const long = wordCount > (text.includes('\n') ? LONG_WORDS / 2 : LONG_WORDS)
  const isName = text.length < 200 && /^[$@]?[\w\u00c0-\ud7ff]+(?:(?:\.|::|#|->|\\)\w+)*(?:\(\)|[?!])?$/.test(text)
  const identifier = isName ? text.replace(/\(\)$/, '').split(/\.|::|#|->|\\/) : undefined
  const isQuotable = isName
    ? /_|.[A-Z]/.test(text)
    : !long && wordCount >= FEWEST_QUOTED_WORDS && text.length <= LONGEST_QUOTATION
  return {
    ...referencesOf(text),
    text,
    title,
    long,
    identifier,
    symbol: identifier ?? SIGNED_NAME.exec(text)?.[1]!.split('.'),
    quotation: isQuotable ? wholeWords(text.replace(/^(["'`])(.+)\1$/, '$2')) : undefined,
    terms: weighTerms(title, prose, code),
    names: namesOf(title, prose, code),
    phrases: new Phrases(title, text),
    asks: askedRoles(title),
  }
}

function wholeWords(text: string): RegExp {
  const literal = escapeRegExp(text)
  return new RegExp(`${/^\w/.test(text) ? '\\b' : ''}${literal}${/\w$/.test(text) ? '\\b' : ''}`)
}

/** The words that carry meaning; all of them when none does, as in a search for `then`. */
export function contentWords(text: string): string[] {
  const words = text.match(WORD) ?? []
  const content = words.filter((word) => !isStopword(word))
  return content.length > 0 ? content : words
}

/** The content words without those that any question might use; all of them when no other is left. */
export function subjectWords(text: string): string[] {
  const words = contentWords(text)
  const subject = words.filter((word) => !isAskingWord(word))
  return subject.length > 0 ? subject : words
}

function weighTerms(title: string, prose: string, code: string): Map<string, TermWeights> {
  const terms = new Map<string, TermWeights>()
  const count = (view: keyof TermWeights, found: string[]): void => {
    for (const term of found) {
      if (!terms.has(term)) terms.set(term, { all: 0, title: 0, prose: 0, code: 0, joined: 0 })
      terms.get(term)![view]++
    }
  }
  count('title', contentWords(title).flatMap(termsOfWord))
  count('joined', joinedTerms(title, `${prose}\n${code}`))
  count('prose', contentWords(prose).flatMap(termsOfWord))
  count('code', contentWords(code).flatMap(termsOfWord))
  const damped = (times: number): number => (times > 0 ? 1 + Math.log(times) : 0)
  for (const [term, { title, prose, code, joined }] of terms) {
    terms.set(term, {
      all: damped(prose + code),
      title: damped(title),
      prose: damped(prose),
      code: damped(code),
      joined: damped(joined),
    })
  }
  return terms
}

function joinedTerms(title: string, body: string): string[] {
  const words = title.match(WORD) ?? []
  const runs = words.flatMap((word, at) => {
    const isEnding = (last = 'the'): boolean => !isStopword(last) || PARTICLE.test(last)
    const ends = isStopword(word) ? [] : [at + 2, at + 3].filter((end) => isEnding(words[end - 1]))
    return ends.map((end) => words.slice(at, end).join(''))
  })
  const hyphenated = body.match(/\b[a-z]{2,30}(?:-[a-z]{2,30}){1,6}\b/gi) ?? []
  return [...runs, ...hyphenated.slice(0, 100)].map(wholeTerm)
}

function namesOf(title: string, prose: string, code: string): Map<string, TaskName> {
  const names = new Map<string, TaskName>()
  const note = (name: string, inTitle: boolean, asCode: boolean): void => {
    const known = names.get(name)
    if (known) Object.assign(known, { count: known.count + 1, asCode: known.asCode || asCode })
    else names.set(name, { count: 1, inTitle, asCode })
  }
  for (const text of [title, prose, code]) {
    let previous = { word: '', end: -1 }
    for (const { 0: word, index } of text.matchAll(WORD)) {
      const end = index + word.length
      const member = previous.end > 0 && /^(?:\.|::|#|->)$/.test(text.slice(previous.end, index))
      const asCode = text === code || member || /_|.[A-Z]/.test(word) || text[index - 1] === '`' || text[end] === '('
      if (word.length > 1 && (asCode || !isStopword(word))) note(word, text === title, asCode)
      if (member) note(`${previous.word}.${word}`, text === title, true)
      previous = { word, end }
    }
  }
  return names
}

import { isIncidental } from '../code/files/roles.js'
import { Field } from '../code/index/terms/fields.js'
import { termsOfWord, wholeTerm } from '../code/index/terms/terms.js'
import type { Role } from '../languages/shared/file-roles.js'
import type { RankingCandidate } from './candidates.js'
import type { Gathered } from './evidence.js'
import type { MapGuide } from './guide.js'
import { isKnown, type Corpus } from './scoring/corpus.js'
import { largest, rarity, weigh } from './scoring/formulas.js'
import { isRealWord } from './spelling/slips.js'
import { isAskingWord, isStopword } from './task/stopwords.js'
import { contentWords, subjectWords, type Task } from './task/task.js'
import { TOPIC_WEIGHTS } from './topic-weights.js'

/** Each is a share of the title's terms, but for `kind`: how plainly it speaks of a kind of file that is here. */
export const TOPIC_EVIDENCE = ['known', 'named', 'inOneFile', 'inOneChunk', 'rareNamed', 'kind'] as const
export const TOPIC_TRAITS = ['always', 'terms', 'size'] as const

export type TopicSignal = (typeof TOPIC_EVIDENCE | typeof TOPIC_TRAITS)[number]

const CODE: readonly Role[] = ['source', 'declarations', 'test', 'example', 'tooling']

const MOST_NAMESAKES = 8
const FEW_WORDS = 3
const MOST_TERMS = 16
const MOST_UNKNOWN_WORDS = 3

/** An issue of whose words the repository holds this share is about it, whatever its title says. */
const FAMILIAR = 0.8

/** A ranking always has a first file. From 0 up, this says that the repository has something on the subject at all. */
export function topicScore(corpus: Corpus, task: Task, evidence: Gathered): number {
  const score = isPlainlyOnTopic(corpus, task, evidence)
    ? Infinity
    : weigh(topicSignals(corpus, task, evidence.candidates), TOPIC_WEIGHTS)
  return score < 0 && namesASymbol(corpus, task, evidence) ? Infinity : score
}

export function isPlainlyOnTopic(corpus: Corpus, task: Task, { candidates, fileSignals }: Gathered): boolean {
  return candidates.some(isPointedAt) || (task.long && knownShare(corpus, task, fileSignals.rarities) >= FAMILIAR)
}

/**
 * Nearly any word names some field or variable. So one that is not written as code has to be a function or a type, and
 * an everyday word in a longer sentence, as in "the door's timeout", names nothing.
 */
export function namesASymbol({ index, inScope }: Corpus, task: Task, { readings }: Gathered): boolean {
  const isOutermost = (name: string, file: number): boolean =>
    readings
      .open(index.paths[file]!)
      .named(name)
      .some(({ depth, kind }) => depth === 0 && (kind === 'function' || kind === 'type'))
  return [...task.names].some(([name, { asCode, inTitle }]) => {
    if (!asCode && (!inTitle || isAskingWord(name))) return false
    const files = index
      .filesWith(Field.definition, name)
      .filter((file) => inScope[file] && CODE.includes(index.roles[file]!))
    if (asCode || files.length === 0) return files.length > 0
    const isCapitalised = /^[A-Z]/.test(name) && !task.title.startsWith(name)
    if (!isCapitalised && subjectWords(task.title).length > FEW_WORDS && isRealWord(name)) return false
    const inSource = files.filter((file) => index.roles[file] === 'source')
    return inSource.length <= MOST_NAMESAKES && inSource.some((file) => isOutermost(name, file))
  })
}

/** A name from the map is known here even if no file holds it, so only the rest of the task is in question. */
export function topicScoreByMap(corpus: Corpus, task: Task, { share, rest }: MapGuide): number {
  return share >= 0.5 ? Infinity : weigh(topicSignals(corpus, { ...task, title: rest.join(' ') }, []), TOPIC_WEIGHTS)
}

/** The words of a short task that no file in scope holds, in its text or its path. */
export function unknownWordsOf(corpus: Corpus, task: Task): string[] {
  const isUnknown = (word: string): boolean =>
    /^[a-z]{4,24}$/i.test(word) && !isStopword(word) && !isAskingWord(word) && !isKnown(corpus, wholeTerm(word))
  return task.long ? [] : [...new Set(contentWords(task.title))].filter(isUnknown).slice(0, MOST_UNKNOWN_WORDS)
}

function isPointedAt({ signals, verbatim }: RankingCandidate): boolean {
  return verbatim || signals.mentioned + signals.frame + signals.definesIdentifier + signals.definesMember > 0
}

export function topicSignals(
  corpus: Corpus,
  task: Task,
  candidates: readonly RankingCandidate[],
): Record<TopicSignal, number> {
  const { index, inScope } = corpus
  const terms = subjectTerms(task.title)
  const counts = (file: number): boolean => inScope[file] === 1 && !isIncidental(index.roles[file]!)
  const inChunk = new Uint8Array(index.chunkFiles.length)
  const inFile = new Uint8Array(inScope.length)
  const sums = { known: 0, named: 0, inOneFile: 0, inOneChunk: 0, rareNamed: 0, rarity: 0 }
  for (const term of terms) {
    const isNamed = [Field.symbol, Field.name, Field.folder].some((field) => index.filesWith(field, term).some(counts))
    const files = index.filesWith(Field.body, term).filter(counts)
    const termRarity = rarity(files.length, corpus.size)
    for (const file of files) sums.inOneFile = Math.max(sums.inOneFile, ++inFile[file]!)
    const postings = index.postings(Field.body, term)
    for (let at = 0; at < postings.length; at += 2) {
      const chunk = postings[at]!
      if (!inFile[index.chunkFiles[chunk]!]) continue
      sums.inOneChunk = Math.max(sums.inOneChunk, ++inChunk[chunk]!)
    }
    sums.known += Number(isNamed || files.length > 0)
    sums.named += Number(isNamed)
    sums.rareNamed += isNamed ? termRarity : 0
    sums.rarity += termRarity
  }
  const count = Math.max(terms.length, 1)
  return {
    known: sums.known / count,
    named: sums.named / count,
    inOneFile: sums.inOneFile / count,
    inOneChunk: sums.inOneChunk / count,
    rareNamed: sums.rareNamed / (sums.rarity || 1),
    kind: largest(candidates.map(({ signals }) => signals.kindWords ?? 0)),
    always: 1,
    terms: Math.log(count),
    size: Math.log1p(corpus.size) / 8,
  }
}

function knownShare({ size }: Corpus, task: Task, rarities: ReadonlyMap<string, number>): number {
  const written = [...task.terms].filter(([, { all }]) => all > 0)
  return written.filter(([term]) => rarities.get(term)! < rarity(0, size)).length / written.length
}

function subjectTerms(title: string): string[] {
  const parts = subjectWords(title).flatMap((word) => {
    const terms = termsOfWord(word)
    return terms.length > 2 ? terms.slice(0, -1) : terms
  })
  return [...new Set(parts)].slice(0, MOST_TERMS)
}

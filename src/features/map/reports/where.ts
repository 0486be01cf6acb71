import { SourceFile } from '../../../code/files/source-file.js'
import { Field } from '../../../code/index/terms/fields.js'
import { wholeTerm } from '../../../code/index/terms/terms.js'
import type { IndexedTree } from '../../../code/indexed-tree.js'
import { dialectOf, isCode } from '../../../languages/lookup.js'
import type { Confidence, Evidence } from '../../../output/receipt.js'
import { rankFiles, type Ranking } from '../../../ranking/rank.js'
import { preferringSource } from '../../../ranking/rules.js'
import { corpusOf, type Corpus } from '../../../ranking/scoring/corpus.js'
import { repaired, type Repair } from '../../../ranking/spelling/repair.js'
import { contentWords, parseTask, type Task } from '../../../ranking/task/task.js'
import { pathMatcher } from '../../../repo/files/path-matcher.js'
import type { Reader } from '../../../repo/files/reader.js'
import { maskText } from '../../../repo/redaction/mask.js'
import type { Repository } from '../../../repo/repository.js'
import { isDeclared } from '../../../syntax/outline.js'
import { sumOf } from '../../../util/collections.js'
import { clipLine, LONGEST_LISTED_LINE } from '../../../util/text.js'
import { confidenceIn, type LoadedMap } from '../check/load.js'
import type { MapState } from '../format/types.js'
import { conceptsOf } from '../model/concepts.js'
import { guideFor } from '../model/guide.js'
import { Fit, mapMatches, type WhereMatch } from './map-matches.js'

export interface WhereData {
  /** The matches in the map, then those in the code. */
  matches: WhereMatch[]
  omitted: number
  /** How many of the omitted are definitions of the name; absent when none. */
  omittedDefinitions?: number
  /** The qualified name that was asked for, where it is not defined here. The matches then only resemble it. */
  notDefined?: string
  /** Words of the concept that no file holds, and what they were read as; absent when none. */
  repaired?: Repair[]
  map: MapState
}

/** However much the map has, the code keeps this share of the places. */
const SHARE_OF_CODE = 0.3

/** Each has to be read. Where the map knows the name, the definitions that share it matter less. */
const MOST_DEFINING_FILES = { alone: 30, besideMap: 2 }

export async function locate(
  repository: Repository,
  { resolvedMap, markers, state, snapshot }: LoadedMap,
  indexed: IndexedTree,
  text: string,
  limit: number,
): Promise<{ data: WhereData; confidence: Confidence; evidence: Evidence[] }> {
  const concepts = conceptsOf({ ...resolvedMap.document, workspaces: [...resolvedMap.workspaces] }, markers)
  const isInMap = mapMatches(resolvedMap, concepts, text).matches.length > 0
  const fallbackRoots = isInMap ? [] : (repository.config.commands?.fallbackSearchRoots ?? [])
  const inScope =
    fallbackRoots.length > 0
      ? await pathMatcher(repository.root, fallbackRoots)
      : await repository.scope(snapshot, undefined, [])
  const corpus = corpusOf(indexed, (path) => path !== resolvedMap.authored?.file && inScope(path))
  const written = parseTask(text)
  const { task, repairs } = isInMap ? { task: written, repairs: [] } : await repaired(corpus, written)
  const { matches: fitting, fit } = mapMatches(resolvedMap, concepts, repairs.length > 0 ? task.text : text)
  const ranking = rankFiles(corpus, task, guideFor(task, concepts, resolvedMap.domainIndex, indexed)?.guide)
  const qualified = fit >= Fit.inName ? undefined : await qualifiedMatches(indexed, task, inScope)
  const { matches: alike, unread } = codeMatches(
    corpus,
    task,
    ranking,
    snapshot.reader,
    Math.min(MOST_DEFINING_FILES[fit >= Fit.inName ? 'besideMap' : 'alone'], limit),
  )
  const inCode = qualified?.length ? [...qualified, ...alike.filter(({ kind }) => kind === 'file')] : alike
  const isDefined = inCode.some(({ kind }) => kind === 'definition')
  // A word in a description is less than a definition of that name.
  const loadedMap = isDefined && fit === Fit.described ? [] : fitting
  const named = new Set(
    [...loadedMap, ...inCode].flatMap(({ kind, path }) => (kind === 'file' || kind === 'flow' ? [] : [path])),
  )
  const fresh = inCode.filter(({ kind, path }) => kind !== 'file' || !named.has(path))

  const fromMap = loadedMap.slice(0, limit - Math.min(Math.floor(limit * SHARE_OF_CODE), fresh.length))
  const matches = [...fromMap, ...fresh].slice(0, limit).map((match): WhereMatch => {
    const domain =
      match.path === undefined || match.kind === 'domain' ? undefined : resolvedMap.domainIndex.domainOf(match.path)?.id
    return domain === undefined ? match : { ...match, domain }
  })
  const isNamed = fit > Fit.none || isDefined
  const guess = fresh.length > 0 ? ranking.confidence : 'none'
  const isDefinition = ({ kind }: WhereMatch): boolean => kind === 'definition'
  const notRead = qualified?.length ? 0 : unread
  const omittedDefinitions = notRead + fresh.filter(isDefinition).length - matches.filter(isDefinition).length
  const isMissing = qualified?.length === 0
  return {
    data: {
      matches,
      omitted: loadedMap.length + fresh.length - matches.length + notRead,
      ...(omittedDefinitions > 0 && { omittedDefinitions }),
      ...(isMissing && { notDefined: maskText(task.identifier!.join('.')) }),
      ...(repairs.length > 0 && matches.length > 0 && { repaired: repairs }),
      map: state,
    },
    confidence:
      isMissing && matches.length > 0
        ? 'low'
        : fit >= Fit.inName
          ? confidenceIn(state)
          : isNamed && guess !== 'high'
            ? 'medium'
            : guess,
    evidence: [
      ...(loadedMap.length > 0 ? (['map'] as const) : []),
      ...(loadedMap.some(({ line }) => line !== undefined) ? (['markers'] as const) : []),
      'index',
    ],
  }
}

/** What `Class.method` or `module.name` stands for. Undefined where the task is no such name, as that of a file is not. */
async function qualifiedMatches(
  indexed: IndexedTree,
  { identifier = [], text }: Task,
  inScope: (path: string) => boolean,
): Promise<WhereMatch[] | undefined> {
  if (identifier.length < 2) return undefined
  const isFileName =
    isCode(text) ||
    dialectOf(text)?.isProse === true ||
    indexed.index.paths.some((path) => `/${path}`.endsWith(`/${text}`) || path.includes(text.replaceAll('.', '/')))
  if (isFileName) return undefined
  const { definitionsNamed } = await import('../../../code/symbols/definitions.js')
  const found = await definitionsNamed(await indexed.symbols(), identifier.join('.'))
  const own = found.filter(({ path }) => inScope(path))
  return found.length > 0 && own.length === 0
    ? undefined
    : own.map(({ qualifiedName, path, line }) => ({
        kind: 'definition',
        id: clipLine(qualifiedName, LONGEST_LISTED_LINE),
        path,
        line,
      }))
}

/** A file is named only if its chance is at least this share of the best one's. */
const LEAST_SHARE = 0.02

/** The definitions that have the concept as their name, however it is spelled, then the likeliest other files. `unread` counts the definitions in further files. */
function codeMatches(
  { index, inScope }: Corpus,
  task: Task,
  { files, onTopic }: Ranking,
  reader: Reader,
  mostRead: number,
): { matches: WhereMatch[]; unread: number } {
  if (!onTopic) return { matches: [], unread: 0 }
  const name = task.symbol?.at(-1) ?? contentWords(task.title).join('')
  const term = wholeTerm(name)
  const definersOf = (spelling: string): Set<number> => new Set(index.filesWith(Field.definition, spelling))
  // A name of one word is a part of many others, so the index can vouch only for its exact spellings.
  const isOneWord = /^[A-Za-z][a-z]*$/.test(name) && contentWords(task.title).length === 1
  // `mutex` asks for the type `Mutex` sooner than for the fields that hold one.
  const spellings = isOneWord
    ? [definersOf(name[0]!.toUpperCase() + name.slice(1)), definersOf(name)]
    : [definersOf(name), new Set(index.filesWith(Field.symbol, term))]
  const defining = [...new Set(spellings.flatMap((holders) => files.filter(({ file }) => holders.has(file))))]
  const read = preferringSource(defining).slice(0, mostRead)
  const found = read.flatMap(({ path }) => {
    const file = new SourceFile(path, reader.lines(path) ?? [])
    const exact = task.identifier && !isOneWord ? file.named(task.identifier.join('.')).filter(isDeclared) : []
    const own =
      exact.length > 0
        ? exact
        : file.outline.definitions.filter((known) => isDeclared(known) && wholeTerm(known.name) === term)
    return own
      .sort((a, b) => a.depth - b.depth)

      .map((definition) => ({ ...definition, path }))
  })
  const notFields = found.filter(({ kind, qualifiedName }) => kind !== 'value' || !qualifiedName.includes('.'))
  const definitions = (notFields.length > 0 ? notFields : found).map(({ qualifiedName, path, line }): WhereMatch => ({
    kind: 'definition',
    id: clipLine(qualifiedName, LONGEST_LISTED_LINE),
    path,
    line,
  }))
  const likely = files.filter(({ chance }) => chance >= files[0]!.chance * LEAST_SHARE)
  const isRead = new Set(read.map(({ file }) => file))
  const counts = [...new Set([name, ...found.map((one) => one.name)])].flatMap((spelling) => [
    ...index.countsOf(Field.definition, spelling),
  ])
  return {
    matches: [...definitions, ...likely.map(({ path }): WhereMatch => ({ kind: 'file', path }))],
    unread: sumOf(counts, ([file, count]) => (inScope[file] && !isRead.has(file) ? count : 0)),
  }
}

import type { SourceFile } from '../../code/files/source-file.js'
import { chunkNorm, largest, rarity, relative, saturate } from '../scoring/formulas.js'
import type { LineTerms, TaskMatcher } from '../task/line-terms.js'
import type { NamedLocation } from '../task/references.js'
import { LineKind, ownerNameOf, type Definition } from '../../syntax/outline.js'
import type { LineRange } from '../../util/lines.js'
import { bestInGroup, isFunction, ownersOf } from './chunk-owners.js'

/** Signs that a chunk is the one within its file. Each is zero or more, and more never hurts. */
export const CHUNK_EVIDENCE = [
  ...(['all', 'title', 'prose', 'joined', 'pairs', 'quoted', 'outerMatch', 'neighbours'] as const),
  ...(['nameInTask', 'typeInTitle', 'namedInTitle', 'typeNamed'] as const),
  ...(['memberNamed', 'linkedLine', 'frameLine', 'frameFunction'] as const),
  ...(['namedAsCode', 'usedHere', 'usedElsewhere'] as const),
]

/** What a chunk is like, whatever the task. */
export const CHUNK_TRAITS = ['codeLines', 'commentShare', 'branches', 'inFunction'] as const

/** Signals without a weight, which only the rules for questions use. */
type Unweighted = 'ownerMatch' | 'nameInTitle' | 'imports'

export type ChunkSignal = (typeof CHUNK_EVIDENCE | typeof CHUNK_TRAITS)[number] | Unweighted

export interface Chunk {
  range: LineRange
  /** The definition that the chunk belongs to. */
  owner: Definition | undefined
  /** The top-level definition that it lies in. */
  outer: Definition | undefined
  signals: Record<ChunkSignal, number>
}

const BRANCH = /\b(?:if|elif|else|for|while|switch|match|case|try|unless|when)\b/

export function chunkSignals(
  file: SourceFile,
  ranges: readonly LineRange[],
  matcher: TaskMatcher,
  found: LineTerms,
): Chunk[] {
  const { task } = matcher
  const { owners, outers } = ownersOf(file, ranges, task)
  const types = owners.map(typeNameOf)
  const texts = ranges.map(({ start, end }) => file.lines.slice(start - 1, end).join('\n'))
  const text = matchChunkText(ranges, texts, matcher, found)
  const match = text.all.map((all, chunk) => (all + text.title[chunk]!) / 2)
  const ownerMatch = bestInGroup(
    match,
    owners.map((owner) => (isFunction(owner) ? owner : undefined)),
  )
  const outerMatch = bestInGroup(match, outers)
  const names = owners.map((owner) => owner?.name)
  const [nameInTitle, nameInTask] = matchNames(names, matcher)
  const [typeInTitle] = matchNames(types, matcher)
  const isHere = ({ path }: NamedLocation): boolean => path.split('/').at(-1) === file.path.split('/').at(-1)
  const [places, frames] = [task.places.filter(isHere), task.frames.filter(isHere)]

  return ranges.map((range, chunk) => {
    const owner = owners[chunk]
    const named = owner && owner.kind !== 'type' ? task.names.get(owner.name) : undefined
    const depth = owner ? frames.findIndex((frame) => frame.function === owner.name) : -1
    const signals: Chunk['signals'] = {
      all: text.all[chunk]!,
      title: text.title[chunk]!,
      prose: text.prose[chunk]!,
      joined: text.joined[chunk]!,
      pairs: text.pairs[chunk]!,
      quoted: text.quoted[chunk]!,
      ownerMatch: ownerMatch[chunk]!,
      outerMatch: outerMatch[chunk]!,
      neighbours: Math.max(match[chunk - 1] ?? 0, match[chunk + 1] ?? 0),
      nameInTitle: nameInTitle[chunk]!,
      nameInTask: nameInTask[chunk]!,
      typeInTitle: typeInTitle[chunk]!,
      namedInTitle: Number(named?.inTitle ?? false),
      typeNamed: Number(task.names.has(types[chunk] ?? '')),
      memberNamed: Number(task.names.has(`${types[chunk] ?? ''}.${owner?.name ?? ''}`)),
      linkedLine: nearness(places, range, 10),
      // A trace often comes from another version, so its line numbers count from further off.
      frameLine: nearness(frames, range, 20),
      frameFunction: depth < 0 ? 0 : 1 / (1 + depth),
      namedAsCode: Number(named?.asCode ?? false),
      // These wait for the best chunks to be known.
      usedHere: 0,
      usedElsewhere: 0,
      ...traitsOf(file, range, owner),
    }
    return { range, owner, outer: outers[chunk], signals }
  })
}

function traitsOf(
  { lines, outline }: SourceFile,
  { start, end }: LineRange,
  owner: Definition | undefined,
): Record<(typeof CHUNK_TRAITS)[number] | 'imports', number> {
  let [code, comments, imports, branches] = [0, 0, 0, 0]
  for (let line = start - 1; line < end; line++) {
    const kind = outline.lineKinds[line]
    if (kind === LineKind.comment) comments++
    else if (kind === LineKind.import) imports++
    else if (kind === LineKind.code) {
      code++
      if (BRANCH.test(lines[line]!)) branches++
    }
  }
  return {
    codeLines: Math.log1p(code) / 2,
    commentShare: comments / (end - start + 1),
    branches: Math.log1p(branches) / 2,
    imports: Number(imports > 0),
    inFunction: Number(isFunction(owner)),
  }
}

/** The class or module that a definition is in, or that it is. */
function typeNameOf(owner: Definition | undefined): string | undefined {
  return owner && (ownerNameOf(owner) ?? (owner.kind === 'type' ? owner.name : undefined))
}

/** How much of the title, and of the whole task, each name holds. */
function matchNames(names: readonly (string | undefined)[], matcher: TaskMatcher): [number[], number[]] {
  const { terms, starts } = matcher.scan(names.map((name) => name ?? ''))
  const scores = (view: 'title' | 'all'): number[] =>
    names.map((_, name) => {
      let sum = 0
      for (let at = starts[name]!; at < starts[name + 1]!; at++) {
        const term = terms[at]!
        const weights = matcher.weights[term]!
        if (terms.indexOf(term, starts[name]) === at)
          sum += Math.min(Math.max(weights[view], weights.joined), 2) * matcher.rarities[term]!
      }
      return sum
    })
  return [relative(scores('title')), relative(scores('all'))]
}

/** 1 where a place's line is in the range, fading over `reach` lines. */
function nearness(places: readonly NamedLocation[], { start, end }: LineRange, reach: number): number {
  return largest(places.map(({ line }) => (line ? Math.exp(-Math.max(start - line, line - end, 0) / reach) : 0)))
}

type View = 'all' | 'title' | 'prose' | 'joined'

/** One value for each chunk of a file. */
export type ChunkText = Record<View | 'pairs' | 'quoted', number[]>

/** How well each chunk's text matches the task, beside the other chunks of its file. */
function matchChunkText(
  chunks: readonly LineRange[],
  texts: readonly string[],
  matcher: TaskMatcher,
  found: LineTerms,
): ChunkText {
  const having = new Int32Array(matcher.weights.length)
  const counts = chunks.map(({ start, end }) => {
    const inChunk = new Map<number, number>()
    for (let at = found.starts[start - 1]!; at < found.starts[end]!; at++) {
      const term = found.terms[at]!
      const count = inChunk.get(term) ?? 0
      if (count === 0) having[term]!++
      inChunk.set(term, count + 1)
    }
    return inChunk
  })
  // A term tells chunks apart only if it is rare both in the repository and in this file.
  const rarities = matcher.rarities.map((inAll, term) => Math.sqrt(inAll * rarity(having[term]!, chunks.length)))
  const scores = chunks.map(({ start, end }, chunk) => {
    const norm = chunkNorm(found.lengths[end]! - found.lengths[start - 1]!)
    const sums = { all: 0, title: 0, prose: 0, joined: 0 }
    counts[chunk]!.forEach((count, term) => {
      const score = rarities[term]! * saturate(count, norm)
      const weights = matcher.weights[term]!
      sums.all += score * weights.all
      sums.title += score * weights.title
      sums.prose += score * weights.prose
      sums.joined += score * weights.joined
    })
    return sums
  })
  const view = (name: View): number[] => relative(scores.map((sums) => sums[name]))
  const { pairs, runs } = matcher.task.phrases.share(texts)
  return {
    all: view('all'),
    title: view('title'),
    prose: view('prose'),
    joined: view('joined'),
    pairs: pairs.map(Math.log1p),
    quoted: runs.map((share) => Math.log1p(share) / 2),
  }
}

import type { SourceFile } from '../../code/files/source-file.js'
import { isCode } from '../../languages/lookup.js'
import type { LineRange } from '../../util/lines.js'
import { namesUsedIn, type UsedName } from './used-names.js'
import { softmax, weigh, type Signals } from '../scoring/formulas.js'
import type { LineTerms, TaskMatcher } from '../task/line-terms.js'
import { chunkSignals, type Chunk, type ChunkSignal } from './chunk-signals.js'
import { passagesOf } from './passages.js'

/**
 * The weights for short tasks are fitted on issue titles, whose fixes also touch imports and nearby code.
 * Someone who asks a question wants the definition that is named for it.
 */
const FOR_QUESTIONS = { nameInTitle: 2, imports: -1, neighbours: -0.5 }
const UNRELATED = -3
const INLINE_TEST = -3

/** An issue's fix can be in many places, and smaller chunks let a budget reach more of them. */
const LINES_FOR_AN_ISSUE = 16

const MOST_LEADING = 4
const LEAST_LEADING = 0.05

export interface LeadingChunk {
  chunk: Chunk
  chance: number
  /** The names that its code uses, besides its own. */
  uses: UsedName[]
}

/** The chunks of one file, weighed against a task. */
export class RankedChunks {
  readonly found: LineTerms
  readonly chunks: Chunk[]
  /** The likeliest by the task's words alone. References are followed from these. */
  readonly leading: LeadingChunk[]

  constructor(
    readonly file: SourceFile,
    readonly asides: readonly LineRange[],
    readonly matcher: TaskMatcher,
    private readonly weights: Signals<ChunkSignal>,
    follows: boolean,
  ) {
    this.found = matcher.scan(file.lines)
    this.chunks = chunkSignals(
      file,
      passagesOf(file, this.asides, matcher.task.long ? LINES_FOR_AN_ISSUE : undefined),
      matcher,
      this.found,
    )
    this.leading = (follows && isCode(file.path) ? this.chances() : [])
      .map((chance, at) => ({ chunk: this.chunks[at]!, chance }))
      .sort((a, b) => b.chance - a.chance)
      .filter(({ chance }, at) => at === 0 || (at < MOST_LEADING && chance >= LEAST_LEADING))
      .map(({ chunk, chance }) => ({
        chunk,
        chance,
        uses: namesUsedIn(file, chunk.range).filter(({ name }) => name !== chunk.owner?.name),
      }))
    const used = new Map<string, number>()
    for (const { chance, uses } of this.leading)
      for (const name of new Set(uses.map((use) => use.name))) used.set(name, (used.get(name) ?? 0) + chance)
    this.credit('usedHere', used)
  }

  /** Credits the definitions of these names, each by the chance that the task is about code that uses it. */
  credit(signal: 'usedHere' | 'usedElsewhere', used: ReadonlyMap<string, number>): void {
    for (const { owner, signals } of this.chunks) signals[signal] = Math.sqrt(used.get(owner?.name ?? '') ?? 0)
  }

  /** For each chunk, that the task is about it if it is about the file. */
  chances(): number[] {
    const { task } = this.matcher
    return softmax(
      this.chunks.map(({ signals, owner }) => {
        const isAside = !task.asks.has('test') && this.file.isInlineTest(owner)
        const fitted = weigh(signals, this.weights) + (isAside ? INLINE_TEST : 0)
        if (task.long) return fitted
        const isUnrelated = signals.ownerMatch + signals.joined + signals.linkedLine + signals.usedElsewhere === 0
        return fitted + weigh(signals, FOR_QUESTIONS) + (isUnrelated ? UNRELATED : 0)
      }),
    )
  }
}

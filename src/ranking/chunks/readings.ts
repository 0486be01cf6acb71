import { SourceFile } from '../../code/files/source-file.js'
import { isDeclared, type Definition } from '../../syntax/outline.js'
import { memoised } from '../../util/collections.js'
import type { LineRange } from '../../util/lines.js'
import type { Corpus } from '../scoring/corpus.js'
import type { Signals } from '../scoring/formulas.js'
import type { TaskMatcher } from '../task/line-terms.js'
import { asidesOf } from './asides.js'
import type { ChunkSignal } from './chunk-signals.js'
import { RankedChunks } from './ranked-chunks.js'

/** The files that were read for one task. The ranking and the pack share them, so that each is scanned once. */
export class Readings {
  /** By path and name: how likely it is that the task is about code in another file that uses the name. */
  private readonly uses = new Map<string, Map<string, number>>()
  private readonly asides = new Map<string, LineRange[]>()
  private readonly ranked = new Map<string, RankedChunks>()

  constructor(
    private readonly corpus: Corpus,
    readonly matcher: TaskMatcher,
    private readonly weights: Signals<ChunkSignal>,
  ) {}

  /** A file that cannot be read has no lines. */
  readonly open = memoised((path: string): SourceFile => new SourceFile(path, this.corpus.linesOf(path)))

  asidesOf(path: string): LineRange[] {
    if (!this.asides.has(path)) this.asides.set(path, asidesOf(this.open(path), this.matcher.task))
    return this.asides.get(path)!
  }

  noteUse(path: string, name: string, chance: number): void {
    const uses = this.uses.get(path) ?? new Map<string, number>()
    this.uses.set(path, uses.set(name, (uses.get(name) ?? 0) + chance))
  }

  /** What the best chunks of other files use of this one, the likeliest first. */
  usedDefinitionsOf(path: string): Definition[] {
    return [...(this.uses.get(path) ?? [])]
      .sort((a, b) => b[1] - a[1])
      .flatMap(([name]) => this.open(path).named(name).filter(isDeclared).slice(-1))
  }

  /** From now on, the file's outline is the parser's. */
  async parse(path: string): Promise<void> {
    await this.open(path).parse()
    this.asides.delete(path)
    this.ranked.delete(path)
  }

  /** A glance saves time: it goes by the title alone, and follows no names. It is not taken where the file was ranked before. */
  chunksOf(path: string, isGlance = false): RankedChunks {
    const matcher = isGlance ? this.matcher.ofTitle() : this.matcher
    const ranked =
      this.ranked.get(path) ?? new RankedChunks(this.open(path), this.asidesOf(path), matcher, this.weights, !isGlance)
    this.ranked.set(path, ranked)
    const uses = this.uses.get(path)
    if (uses) ranked.credit('usedElsewhere', uses)
    return ranked
  }
}

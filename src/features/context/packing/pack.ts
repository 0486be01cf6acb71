import { largest } from '../../../ranking/scoring/formulas.js'
import { mostAccepted } from '../../../util/bisect.js'
import { clipLine, LONGEST_LISTED_LINE } from '../../../util/text.js'
import {
  insertMerging,
  itemOf,
  touching,
  type Excerpt,
  type Item,
  type PackCandidate,
  type PackSelection,
} from './items.js'
import { within } from './windows.js'

export interface Pack {
  items: Item[]
  /** Something worth showing found no room. */
  cut: boolean
}

export interface Limits {
  tokens: number
  /** The most windows of source. With 0, each file gets one line. */
  windows: number
  /** A question is best answered briefly; an issue's fix can be anywhere, so its budget is worth filling. */
  brief: boolean
  /** No file stands out, so each is listed before any gets room. */
  inDoubt: boolean
  /** Whether an answer with these contents keeps the budget, in the format that will be printed. */
  fits(pack: Pack): boolean
}

/** Below this many tokens, listing the runners-up would cost more right lines than it finds. */
const ROOMY_TOKENS = 1500

/** An excerpt is not worth its tokens when its chance, as a share of the best one's, times the budget, is below this. */
const LEAST_WORTH = 4
const LEAST_WORTH_IN_BRIEF = 60

const SHORTEST_LINE = 40
const MOST_MISSES = 8

/** A smaller piece of a function tells a reader less than a whole short one would. */
const FEWEST_PART_LINES = 8

/** Fills the budget greedily, by the chance of the file times the chance of the excerpt. The files keep their order. */
export function pack(packCandidates: readonly PackCandidate[], limits: Limits): Pack {
  const draft = new Draft(packCandidates, limits)
  const listWhere = (accepts: (packCandidate: PackCandidate, position: number) => boolean): void => {
    for (const packCandidate of packCandidates.filter(accepts)) if (!draft.list(packCandidate)) break
  }
  listWhere((packCandidate, position) => position === 0 || packCandidate.standing === 'pinned')
  if (limits.windows > 0 && !draft.isEmpty) {
    if (limits.tokens >= ROOMY_TOKENS || limits.inDoubt)
      listWhere((packCandidate) => packCandidate.standing === 'listed')
    fill(draft, packCandidates, limits)
  }
  listWhere(() => true)
  return draft.result()
}

function fill(draft: Draft, packCandidates: readonly PackCandidate[], { tokens, brief }: Limits): void {
  const all = packCandidates
    .filter((packCandidate) => packCandidate.shows !== 'line')
    .flatMap((packCandidate, position) =>
      packCandidate.excerpts.map((excerpt, turn) => {
        const candidates = turn === 0 && (packCandidate.standing === 'pinned' || position === 0)
        return { packCandidate, excerpt, candidates, worth: packCandidate.weight * excerpt.value }
      }),
    )
    .sort((a, b) => Number(b.candidates) - Number(a.candidates) || b.worth - a.worth)
  const best = largest(all.map(({ worth, excerpt }) => (excerpt.isSeen ? 0 : worth)))
  const least = (best * (brief ? LEAST_WORTH_IN_BRIEF : LEAST_WORTH)) / tokens
  const wanted = all.filter(({ candidates, worth }) => candidates || worth >= least)
  let misses = 0
  for (const { packCandidate, excerpt, candidates } of wanted.slice(draft.addLeading(wanted))) {
    const outcome = draft.add(packCandidate, excerpt)
    if (outcome === 'added') continue
    draft.cut = true
    if (outcome === 'refused') continue
    // The first excerpt that misses is better than any that follow, so part of it is worth trying.
    if ((candidates || misses === 0) && packCandidate.shows === 'source' && !excerpt.isSeen)
      addPart(draft, packCandidate, excerpt, candidates ? 3 : FEWEST_PART_LINES)
    if (!candidates && ++misses > MOST_MISSES) return
  }
}

function addPart(draft: Draft, packCandidate: PackCandidate, excerpt: Excerpt, fewest: number): void {
  for (let lines = Math.floor((excerpt.end - excerpt.start) * 0.8); lines >= fewest; lines = Math.floor(lines * 0.8)) {
    const start = Math.max(excerpt.start, Math.min(excerpt.anchor - (lines >> 2), excerpt.end - lines + 1))
    if (draft.add(packCandidate, { ...excerpt, start, end: start + lines - 1 }) === 'added') return
  }
}

interface Wanted {
  packCandidate: PackCandidate
  excerpt: Excerpt
}

/** What of an offer is in the answer. Its item is made when the answer is measured. */
type Choice = PackSelection & { item?: Item }

/** The answer so far. A change that would break the budget is undone. */
class Draft {
  cut = false
  private chosen = new Map<PackCandidate, Choice>()
  private windows = 0

  constructor(
    private readonly packCandidates: readonly PackCandidate[],
    private readonly limits: Limits,
  ) {}

  get isEmpty(): boolean {
    return this.chosen.size === 0
  }

  result(cut = this.cut): Pack {
    const items = this.packCandidates.flatMap((packCandidate) => {
      const choice = this.chosen.get(packCandidate)
      return choice ? (choice.item ??= itemOf(packCandidate, choice)) : []
    })
    return { items, cut }
  }

  list(packCandidate: PackCandidate): boolean {
    const listed = (lineLength: number): boolean =>
      this.keepIfFitting(() => this.chosen.set(packCandidate, { excerpts: [], pointers: [], outline: [], lineLength }))
    return this.chosen.has(packCandidate) || listed(LONGEST_LISTED_LINE) || listed(SHORTEST_LINE)
  }

  add(packCandidate: PackCandidate, excerpt: Excerpt): 'added' | 'refused' | 'too_large' {
    if (!this.admits(packCandidate, excerpt)) return 'refused'
    return this.keepIfFitting(() => this.insert([{ packCandidate, excerpt }])) ? 'added' : 'too_large'
  }

  /**
   * Adds excerpts up to the first that does not fit, and says how many that was. The place is found by halving:
   * to measure the answer after each would take time by the square of the budget.
   */
  addLeading(wanted: readonly Wanted[]): number {
    const fits = (count: number): boolean => {
      const undo = this.checkpoint()
      this.insert(wanted.slice(0, count))
      const answer = this.fits()
      undo()
      return answer
    }
    const count = mostAccepted(wanted.length, fits)
    this.insert(wanted.slice(0, count))
    return count
  }

  /** Without regard to the budget. An excerpt that is not admitted is left out. */
  private insert(wanted: readonly Wanted[]): void {
    const copied = new Set<PackCandidate>()
    for (const { packCandidate, excerpt } of wanted) {
      if (!this.admits(packCandidate, excerpt)) {
        this.cut = true
        continue
      }
      const added = this.windowsFor(packCandidate, excerpt)
      const {
        excerpts = [],
        pointers = [],
        outline = [],
        lineLength = LONGEST_LISTED_LINE,
      } = this.chosen.get(packCandidate) ?? {}
      // A checkpoint may hold the old choice.
      if (!copied.has(packCandidate))
        this.chosen.set(packCandidate, {
          excerpts: [...excerpts],
          pointers: [...pointers],
          outline: [...outline],
          lineLength,
        })
      copied.add(packCandidate)
      const choice = this.chosen.get(packCandidate)!
      const { start, end, symbol = '' } = excerpt
      if (packCandidate.shows === 'outline')
        choice.outline.push({ start, end, symbol: clipLine(symbol, LONGEST_LISTED_LINE) })
      else insertMerging(excerpt.isSeen ? choice.pointers : choice.excerpts, excerpt)
      this.windows += added
    }
  }

  /** Not one that would be a window too many, nor a signature without its body. */
  private admits(packCandidate: PackCandidate, excerpt: Excerpt): boolean {
    if (this.windows + this.windowsFor(packCandidate, excerpt) > this.limits.windows) return false
    const line = excerpt.leadsTo
    if (line === undefined) return true
    const { excerpts = [], pointers = [] } = this.chosen.get(packCandidate) ?? {}
    return [excerpts, pointers].some((ranges) => within({ start: line, end: line }, ranges).length > 0)
  }

  /** How many more windows the answer has with the excerpt: it may also join two. */
  private windowsFor(packCandidate: PackCandidate, excerpt: Excerpt): number {
    return packCandidate.shows === 'outline' || excerpt.isSeen
      ? 0
      : 1 - touching(this.chosen.get(packCandidate)?.excerpts ?? [], excerpt).count
  }

  private keepIfFitting(change: () => unknown): boolean {
    const undo = this.checkpoint()
    change()
    if (this.fits()) return true
    undo()
    return false
  }

  /** Whether something will be cut is not known yet, so the answer has to fit either way. */
  private fits(): boolean {
    return this.limits.fits(this.result(true)) && (this.cut || this.limits.fits(this.result(false)))
  }

  private checkpoint(): () => void {
    const { windows, cut } = this
    const chosen = new Map(this.chosen)
    return () => Object.assign(this, { chosen, windows, cut })
  }
}

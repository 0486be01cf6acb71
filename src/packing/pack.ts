import { clipLine, LONGEST_LISTED_LINE } from '../receipt/clip.js'
import { mostAccepted } from '../repo/bisect.js'
import { largest } from '../retrieval/linear.js'
import { insertMerging, itemOf, touching, type Excerpt, type Item, type Offer, type Selection } from './items.js'

export interface Pack {
  items: Item[]
  /** Something worth showing found no room. */
  cut: boolean
}

export interface Limits {
  tokens: number
  /** 0 lists one line a file. */
  windows: number
  /** A question is best answered briefly; an issue's fix can be anywhere, so its budget is worth filling. */
  brief: boolean
  /** Whether an answer with these contents keeps the budget, in the format that will be printed. */
  fits(pack: Pack): boolean
}

/** Below this many tokens, listing the runners-up would cost more right lines than it finds. */
const ROOMY_TOKENS = 1500

/** An excerpt is not worth its tokens when its chance, as a share of the best one's, times the budget, is below this. */
const LEAST_WORTH = 10
const LEAST_WORTH_IN_BRIEF = 60

const SHORTEST_LINE = 40
const MOST_MISSES = 8

/** A smaller piece of a function tells a reader less than a whole short one would. */
const FEWEST_PART_LINES = 12

/** Fills the budget greedily, by the chance of the file times the chance of the excerpt. The offers keep their order. */
export function pack(offers: readonly Offer[], limits: Limits): Pack {
  const draft = new Draft(offers, limits)
  const listWhere = (accepts: (offer: Offer, position: number) => boolean): void => {
    for (const offer of offers.filter(accepts)) if (!draft.list(offer)) break
  }
  listWhere((offer, position) => position === 0 || offer.standing === 'pinned')
  if (limits.windows > 0 && !draft.isEmpty) {
    if (limits.tokens >= ROOMY_TOKENS) listWhere((offer) => offer.standing === 'listed')
    fill(draft, offers, limits)
  }
  listWhere(() => true)
  return draft.result()
}

function fill(draft: Draft, offers: readonly Offer[], { tokens, brief }: Limits): void {
  const all = offers
    .filter((offer) => offer.shows !== 'line')
    .flatMap((offer, position) =>
      offer.excerpts.map((excerpt, turn) => {
        const leads = turn === 0 && (offer.standing === 'pinned' || position === 0)
        return { offer, excerpt, leads, worth: offer.weight * excerpt.value }
      }),
    )
    .sort((a, b) => Number(b.leads) - Number(a.leads) || b.worth - a.worth)
  const least = (largest(all.map(({ worth }) => worth)) * (brief ? LEAST_WORTH_IN_BRIEF : LEAST_WORTH)) / tokens
  const wanted = all.filter(({ leads, worth }) => leads || worth >= least)
  let misses = 0
  for (const { offer, excerpt, leads } of wanted.slice(draft.addLeading(wanted))) {
    const outcome = draft.add(offer, excerpt)
    if (outcome === 'added') continue
    draft.cut = true
    if (outcome === 'too_many') continue
    // The first excerpt that misses is better than any that follow, so part of it is worth trying.
    if ((leads || misses === 0) && offer.shows === 'source')
      addPart(draft, offer, excerpt, leads ? 3 : FEWEST_PART_LINES)
    if (!leads && ++misses > MOST_MISSES) return
  }
}

function addPart(draft: Draft, offer: Offer, excerpt: Excerpt, fewest: number): void {
  for (let lines = Math.floor((excerpt.end - excerpt.start) * 0.8); lines >= fewest; lines = Math.floor(lines * 0.8)) {
    const start = Math.max(excerpt.start, Math.min(excerpt.anchor - (lines >> 2), excerpt.end - lines + 1))
    if (draft.add(offer, { ...excerpt, start, end: start + lines - 1 }) === 'added') return
  }
}

interface Wanted {
  offer: Offer
  excerpt: Excerpt
}

/** What of an offer is in the answer. Its item is made when the answer is measured. */
type Choice = Selection & { item?: Item }

/** The answer so far. A change that would break the budget is undone. */
class Draft {
  cut = false
  private chosen = new Map<Offer, Choice>()
  private windows = 0

  constructor(
    private readonly offers: readonly Offer[],
    private readonly limits: Limits,
  ) {}

  get isEmpty(): boolean {
    return this.chosen.size === 0
  }

  result(cut = this.cut): Pack {
    const items = this.offers.flatMap((offer) => {
      const choice = this.chosen.get(offer)
      return choice ? (choice.item ??= itemOf(offer, choice)) : []
    })
    return { items, cut }
  }

  list(offer: Offer): boolean {
    const listed = (lineLength: number): boolean =>
      this.keepIfFitting(() => this.chosen.set(offer, { excerpts: [], outline: [], lineLength }))
    return this.chosen.has(offer) || listed(LONGEST_LISTED_LINE) || listed(SHORTEST_LINE)
  }

  add(offer: Offer, excerpt: Excerpt): 'added' | 'too_many' | 'too_large' {
    if (this.windows + this.windowsFor(offer, excerpt) > this.limits.windows) return 'too_many'
    return this.keepIfFitting(() => this.insert([{ offer, excerpt }])) ? 'added' : 'too_large'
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

  /** Without regard to the budget. An excerpt that would be one window too many is left out. */
  private insert(wanted: readonly Wanted[]): void {
    const copied = new Set<Offer>()
    for (const { offer, excerpt } of wanted) {
      const added = this.windowsFor(offer, excerpt)
      if (this.windows + added > this.limits.windows) {
        this.cut = true
        continue
      }
      const { excerpts = [], outline = [], lineLength = LONGEST_LISTED_LINE } = this.chosen.get(offer) ?? {}
      // A checkpoint may hold the old choice.
      if (!copied.has(offer)) this.chosen.set(offer, { excerpts: [...excerpts], outline: [...outline], lineLength })
      copied.add(offer)
      const choice = this.chosen.get(offer)!
      const { start, end, symbol = '' } = excerpt
      if (offer.shows === 'outline') choice.outline.push({ start, end, symbol: clipLine(symbol, LONGEST_LISTED_LINE) })
      else insertMerging(choice.excerpts, excerpt)
      this.windows += added
    }
  }

  /** How many more windows the answer has with the excerpt: it may also join two. */
  private windowsFor(offer: Offer, excerpt: Excerpt): number {
    return offer.shows === 'outline' ? 0 : 1 - touching(this.chosen.get(offer)?.excerpts ?? [], excerpt).count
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

import { clipLine, LONGEST_LISTED_LINE } from '../receipt/clip.js'
import { sumOf } from '../repo/sum.js'
import { largest } from '../retrieval/linear.js'
import { itemOf, merged, type Excerpt, type Item, type Offer, type Selection } from './items.js'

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
  const wanted = offers
    .filter((offer) => offer.shows !== 'line')
    .flatMap((offer, position) =>
      offer.excerpts.map((excerpt, turn) => {
        const leads = turn === 0 && (offer.standing === 'pinned' || position === 0)
        return { offer, excerpt, leads, worth: offer.weight * excerpt.value }
      }),
    )
    .sort((a, b) => Number(b.leads) - Number(a.leads) || b.worth - a.worth)
  const least = (largest(wanted.map(({ worth }) => worth)) * (brief ? LEAST_WORTH_IN_BRIEF : LEAST_WORTH)) / tokens
  let misses = 0
  for (const { offer, excerpt, leads, worth } of wanted) {
    if (!leads && worth < least) return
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

/** The answer so far. A change that would break the budget is undone. */
class Draft {
  cut = false
  private readonly chosen = new Map<Offer, Selection & { item: Item; windows: number }>()

  constructor(
    private readonly offers: readonly Offer[],
    private readonly limits: Limits,
  ) {}

  get isEmpty(): boolean {
    return this.chosen.size === 0
  }

  result(cut = this.cut): Pack {
    return { items: this.offers.flatMap((offer) => this.chosen.get(offer)?.item ?? []), cut }
  }

  list(offer: Offer): boolean {
    const listed = (lineLength: number): boolean => this.select(offer, { excerpts: [], outline: [], lineLength })
    return this.chosen.has(offer) || listed(LONGEST_LISTED_LINE) || listed(SHORTEST_LINE)
  }

  add(offer: Offer, excerpt: Excerpt): 'added' | 'too_many' | 'too_large' {
    const { excerpts = [], outline = [], lineLength = LONGEST_LISTED_LINE, windows = 0 } = this.chosen.get(offer) ?? {}
    const selection = { excerpts, outline, lineLength }
    if (offer.shows === 'outline') {
      const { start, end, symbol = '' } = excerpt
      selection.outline = [...outline, { start, end, symbol: clipLine(symbol, LONGEST_LISTED_LINE) }]
    } else {
      selection.excerpts = [...excerpts, excerpt]
      const inAll = sumOf([...this.chosen.values()], (other) => other.windows)
      if (inAll - windows + merged(selection.excerpts).length > this.limits.windows) return 'too_many'
    }
    return this.select(offer, selection) ? 'added' : 'too_large'
  }

  private select(offer: Offer, selection: Selection): boolean {
    const before = this.chosen.get(offer)
    this.chosen.set(offer, { ...selection, item: itemOf(offer, selection), windows: merged(selection.excerpts).length })
    // Whether something will be cut is not known yet, so the answer has to fit either way.
    if (this.limits.fits(this.result(true)) && (this.cut || this.limits.fits(this.result(false)))) return true
    if (before) this.chosen.set(offer, before)
    else this.chosen.delete(offer)
    return false
  }
}

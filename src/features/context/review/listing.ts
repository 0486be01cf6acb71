import { estimateTokens } from '../../../output/receipt.js'
import { mostAccepted } from '../../../util/bisect.js'
import { sumOf } from '../../../util/collections.js'
import type { Reference } from '../../references/data.js'
import type { ContextData } from '../data.js'
import type { Item } from '../packing/items.js'
import { countMarked } from '../packing/marks.js'
import type { Listed, Review } from './review.js'

/** What a diff cannot show gets up to this share of the budget. */
const SHARE = 0.4

type ReviewData = Pick<ContextData, 'stale' | 'callers' | 'omittedReferences' | 'omittedLines'>

/** Gives the fields of a review for a draft of its items. Without `hasRoom`, references are only counted. */
export function referencesWithin(
  review: Review,
  tokens: number,
): (items: readonly Item[], hasRoom: boolean) => ReviewData {
  const costOf = (references: Reference[]): number => estimateTokens(JSON.stringify(references))
  const within = ({ total, first }: Listed, room: number): Reference[] =>
    first(mostAccepted(total, (count) => costOf(first(count)) <= room))
  const room = tokens * SHARE
  const stale = within(review.stale, room - costOf(within(review.callers, room / 3)))
  const callers = within(review.callers, room - costOf(stale))
  return (items, hasRoom) => {
    const omittedReferences = review.stale.total + review.callers.total - (hasRoom ? stale.length + callers.length : 0)
    const omittedLines = review.changedLines - sumOf(items, ({ windows }) => sumOf(windows, countMarked))
    return {
      ...(hasRoom && stale.length > 0 && { stale }),
      ...(hasRoom && callers.length > 0 && { callers }),
      ...(omittedReferences > 0 && { omittedReferences }),
      ...(omittedLines > 0 && { omittedLines }),
    }
  }
}

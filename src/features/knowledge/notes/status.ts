import { maskText } from '../../../repo/redaction/mask.js'
import { head } from '../../../util/text.js'
import { isKnownStatus, isRetired, isUndecided } from './note.js'

/** What no reader takes for the status: comments, struck words, unticked boxes, link targets and emoji codes. */
const UNSAID = /<!--[^]*?(?:-->|$)|~~.*?~~|^\W*\[ \].*|\]\([^)]{0,400}\)|\[!\w+\]|:[a-z_]+:(?= )|[*_`]/g
const CLAUSE_END = /→|(?<!-)-+>|[,;(]|\. | [-–—] /
const LEAD_IN = /^\P{L}*(?:status\P{L}+)?(?:(?:this |it )(?:adr |decision |record )?(?:is|was|has been) )?(?:now )?/u

/** After these a status word stands for this record, as it does not in `rejected alternatives`. */
const FOLLOWS_A_STATUS = /^(?:\P{L}*$|\W*(?:by|on|as of|since|because|in favou?r|in \d)\b|\W*\d)/u
const NOT_WHOLLY = /^\W*(?:in part|partly|partially)\b|^ by[^\p{L}\d]*(?:(?:n\/?a|none|nothing|tbd)[^\p{L}\d]*)?$/u

/** The status that some lines state, in lower case: `Superceded by [5](0005.md)` is `superseded`. */
export function statusIn(written: readonly string[]): string | undefined {
  const clauses = written.flatMap((line) => {
    const text = head(maskText(line), 400).replace(UNSAID, '').toLowerCase()
    return (
      text
        .split(CLAUSE_END)
        .map((clause) => ({
          words: clause
            .replace(/^\W*\[x\]/, '')
            .replace(LEAD_IN, '')
            .trim(),
          date: dateIn(clause) ?? dateIn(text),
        }))
        // These are about another record.
        .filter(({ words }) => words !== '' && !/^(?:super[sc]edes|amend(?:s|ed by)|replaces|extends)\b/.test(words))
    )
  })
  const stated = clauses.flatMap(({ words, date }, at) => {
    const status = statusAtStartOf(words, at === 0)
    return status ? [{ status, date }] : []
  })
  // Of several, the latest holds; without dates, the one that comes last in a decision's life.
  const isDated = stated.every(({ date }) => date)
  const [last] = stated.sort(
    (a, b) => (isDated ? b.date!.localeCompare(a.date!) : 0) || stageOf(b.status) - stageOf(a.status),
  )
  const first = clauses[0]?.words ?? ''
  return last?.status ?? (/^super[sc]eded/.test(first) ? undefined : /^[\p{L} -]{1,30}/u.exec(first)?.[0].trim())
}

function statusAtStartOf(clause: string, isFirst: boolean): string | undefined {
  const words = clause
    .replace(/^(?:superceded|replaced(?= by|\W*$))/, 'superseded')
    .replace(/^not accepted/, 'rejected')
  const status = [/^[a-z]+ [a-z]+/, /^[a-z]+/].map((start) => start.exec(words)?.[0] ?? '').find(isKnownStatus)
  const rest = words.slice(status?.length)
  if (!status || (status === 'superseded' && NOT_WHOLLY.test(rest))) return undefined
  return isFirst || FOLLOWS_A_STATUS.test(rest) ? status : undefined
}

function stageOf(status: string): number {
  return isUndecided(status) ? 0 : isRetired(status) ? 2 : 1
}

/** The first date in the text, as YYYY-MM-DD, if the year comes first. */
export function dateIn(text: string | undefined): string | undefined {
  const [, year, month, day] =
    /(?<!\d)((?:19|20)\d\d)[-/.]?(0[1-9]|1[0-2])[-/.]?([0-2]\d|3[01])(?!\d)/.exec(text ?? '') ?? []
  return year && `${year}-${month!}-${day!}`
}

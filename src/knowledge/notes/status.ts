import { head } from '../../receipt/clip.js'

const SUPERSEDED = /(?<!(?:partially|partly|part|not|be) )(?:super[sc]eded|replaced by)/
const FIRST_WORDS =
  /^(?:active|accepted|approved|adopted|proposed|draft|deprecated|rejected|obsolete|withdrawn|declined|abandoned|retired|reverted|archived)\b/

/** The status that some lines state, in lower case: `Superceded by [5](0005.md)` is `superseded`. */
export function statusIn(written: readonly string[]): string | undefined {
  const phrases = written
    .map((line) =>
      head(line, 400)
        .replace(/~~.*?~~|\]\([^)]*\)|[*_`]/g, '')
        .toLowerCase()
        .replace(/^\P{L}+/u, '')
        .trim(),
    )
    // These lines are about another record.
    .filter((phrase) => phrase !== '' && !/^(?:super[sc]edes|amend(?:s|ed by)|replaces|extends)\b/.test(phrase))
  if (phrases.some((phrase) => SUPERSEDED.test(phrase.split('[')[0]!))) return 'superseded'
  // Where each change of status got a line, the last one holds.
  const known = phrases.flatMap((phrase) => FIRST_WORDS.exec(phrase) ?? [])
  return known.at(-1) ?? /^[\p{L} -]{1,30}/u.exec(phrases[0] ?? '')?.[0].trim()
}

/** The first date in the text, as YYYY-MM-DD, if the year comes first. */
export function dateIn(text: string | undefined): string | undefined {
  const [, year, month, day] =
    /(?<!\d)((?:19|20)\d\d)[-/.]?(0[1-9]|1[0-2])[-/.]?([0-2]\d|3[01])(?!\d)/.exec(text ?? '') ?? []
  return year && `${year}-${month!}-${day!}`
}

import { termsOfWord, WORD } from '../../../code/index/terms/terms.js'

/** `@shop/billing` is spoken of as `billing`. */
export function unscoped(name: string): string {
  return name.replace(/^@[^/]+\//, '')
}

/** The stemmed parts of a text in their order, so that `invoice-total`, `invoiceTotal` and "invoice totals" agree. */
export function partsOfName(text: string): string[] {
  return (text.match(WORD) ?? []).flatMap((word) => {
    const terms = termsOfWord(word)
    if (terms.length === 0) return [word.toLowerCase()]
    // The last of several terms is the whole word again.
    return terms.length === 1 ? terms : terms.slice(0, -1)
  })
}

export function holdsRun(parts: readonly string[], run: readonly string[]): boolean {
  return run.length > 0 && parts.some((_, start) => run.every((part, at) => parts[start + at] === part))
}

/** The sentence that lists what a folder holds, at the end of a description. */
const LISTING = /(?:^|\. )Holds (?:[a-z ]+: )?(?:no file of its own|[^\s,]+(?:, [^\s,]+)*(?: and \d+ more)?)\.$/

/** A description without the list of contents that a derived one may end in. */
export function withoutListing(description: string): string {
  return description.replace(LISTING, '')
}

/** Whether a description has all of the parts. A mere list of contents does not count: the paths tell that better. */
export function describes(description: string, parts: readonly string[]): boolean {
  const known = new Set(partsOfName(withoutListing(description)))
  return parts.length > 0 && parts.every((part) => known.has(part))
}

import { distance } from 'fastest-levenshtein'

/** A sentence that offers the nearest known word, with its leading space; empty when none is near. */
export function didYouMean(word: string, known: Iterable<string>): string {
  let nearest: string | undefined
  let limit = Math.min(Math.max(2, word.length >> 2), 6) + 1
  const hasAccents = word.normalize('NFC') !== word.normalize('NFD')
  for (const candidate of known) {
    if (hasAccents && candidate !== word && candidate.normalize() === word.normalize())
      return ` Did you mean ${candidate}, whose accents are in another Unicode form?`
    if (Math.abs(candidate.length - word.length) >= limit) continue
    const edits = distance(word.toLowerCase(), candidate.toLowerCase())
    if (edits < limit) [nearest, limit] = [candidate, edits]
  }
  return nearest === undefined ? '' : ` Did you mean ${nearest}?`
}

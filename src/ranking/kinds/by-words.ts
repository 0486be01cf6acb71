import { termsOf, WORD } from '../../code/index/terms/terms.js'
import { KINDS } from '../scoring/kind.js'

/** By cue, how much likelier it makes each of `KINDS` than source, as a logarithm. */
export type KindWeights = Partial<Record<string, readonly number[]>>

/** A title's terms, and a few signs of its form. Those start with `#`, which no term does. */
export function cuesOf(title: string): string[] {
  const [opening] = termsOf(title.match(WORD)?.[0] ?? '')
  const extensions = title.toLowerCase().match(/\.[a-z]{1,5}\b(?![.(])/g) ?? []
  return [
    ...new Set([
      '#always',
      ...termsOf(title),
      ...(opening ? [`#opens ${opening}`] : []),
      ...extensions.map((extension) => `#ends ${extension}`),
      ...(/[a-z][A-Z_]|\w\(\)/.test(title) ? ['#code'] : []),
    ]),
  ]
}

/** How much likelier each of `KINDS` is than source, going by what people in other repositories meant by such words. */
export function kindsByWords(title: string, weights: KindWeights): number[] {
  const known = cuesOf(title).filter((cue) => Object.hasOwn(weights, cue))
  return KINDS.map((_, kind) => known.reduce((sum, cue) => sum + weights[cue]![kind]!, 0))
}

import { Tiktoken } from 'js-tiktoken/lite'
import ranks from 'js-tiktoken/ranks/o200k_base'

let encoder: Tiktoken | undefined

/** The packer measures nearly the same text many times, so each of the tokenizer's own pieces is encoded once. */
export function o200kCounter(): (text: string) => number {
  const tiktoken = (encoder ??= new Tiktoken(ranks))
  const pieces = new RegExp(ranks.pat_str, 'gu')
  const counts = new Map<string, number>()
  return (text) => {
    let total = 0
    for (const piece of text.match(pieces) ?? []) {
      if (!counts.has(piece)) counts.set(piece, tiktoken.encode(piece, [], []).length)
      total += counts.get(piece)!
    }
    return total
  }
}

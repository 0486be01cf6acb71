import { Field } from '../../indexing/fields.js'
import { lengthNorm, rarity, saturate } from '../bm25.js'
import { newColumn, type Column, type Corpus } from '../corpus.js'
import type { Task } from '../task/task.js'

export interface FieldMatch {
  all: Column
  title: Column
}

const AVERAGE_DEFINITIONS = 20

/** Scores the task's terms in a small field: the names of a file's symbols, its folders, or its own name. */
export function matchField(corpus: Corpus, task: Task, field: Field, bodyRarities: Map<string, number>): FieldMatch {
  const { index, inScope } = corpus
  const match = { all: newColumn(corpus), title: newColumn(corpus) }
  for (const [term, weights] of task.terms) {
    const postings = index.postings(field, term)
    const counts = new Map<number, number>()
    for (let at = 0; at < postings.length; at += 2) {
      const file = index.chunkFiles[postings[at]!]!
      if (inScope[file]) counts.set(file, (counts.get(file) ?? 0) + postings[at + 1]!)
    }
    // A word that is rare in names but everywhere in the text, such as `use`, tells little.
    const termRarity = (rarity(counts.size, corpus.size) + bodyRarities.get(term)!) / 2
    counts.forEach((count, file) => {
      const often =
        field === Field.symbol
          ? saturate(count, lengthNorm(index.definitionCounts[file]!, AVERAGE_DEFINITIONS, 0.4))
          : 1
      match.all[file]! += termRarity * often * Math.max(weights.all, weights.joined)
      match.title[file]! += termRarity * often * Math.max(weights.title, task.long ? 0 : weights.joined)
    })
  }
  return match
}

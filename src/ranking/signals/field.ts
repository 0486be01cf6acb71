import { Field } from '../../code/index/terms/fields.js'
import { newColumn, TermFiles, type Column, type Corpus } from '../scoring/corpus.js'
import { lengthNorm, rarity, saturate } from '../scoring/formulas.js'
import type { Task } from '../task/task.js'

export interface FieldMatch {
  all: Column
  title: Column
}

const AVERAGE_DEFINITIONS = 20

/** Scores the task's terms in a small field: the names of a file's symbols, its folders, or its own name. */
export function matchField(corpus: Corpus, task: Task, field: Field, bodyRarities: Map<string, number>): FieldMatch {
  const match = { all: newColumn(corpus), title: newColumn(corpus) }
  const holders = new TermFiles(corpus)
  const sizes = field === Field.symbol ? corpus.index.definitionCounts : undefined
  for (const [term, { all, title, joined }] of task.terms) {
    holders.gather(corpus.index.postings(field, term))
    if (holders.length === 0) continue
    // A word that is rare in names but everywhere in the text, such as `use`, tells little.
    const worth = (rarity(holders.length, corpus.size) + bodyRarities.get(term)!) / 2
    credit(match, holders, sizes, worth * Math.max(all, joined), worth * Math.max(title, task.long ? 0 : joined))
  }
  return match
}

/** With the field's `sizes`, a term counts more for being repeated, and less in a large field. */
function credit(match: FieldMatch, holders: TermFiles, sizes: number[] | undefined, all: number, title: number): void {
  for (let at = 0; at < holders.length; at++) {
    const file = holders.files[at]!
    const often = sizes ? saturate(holders.counts[at]!, lengthNorm(sizes[file]!, AVERAGE_DEFINITIONS, 0.4)) : 1
    match.all[file]! += often * all
    match.title[file]! += often * title
  }
}

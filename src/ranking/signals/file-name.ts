import { fileNameOf } from '../../code/files/file-kinds.js'
import { termsOf, wholeTerm } from '../../code/index/terms/terms.js'
import { sumOf } from '../../util/collections.js'
import { folderOf } from '../../util/paths.js'
import type { Task } from '../task/task.js'

export interface NameMatch {
  /** The share of the name's parts that the title uses. */
  nameInTitle: number
  /** The task uses the whole name; the rarer it is, the more. */
  wholeName: number
  /** The share of the title's terms that the path holds, also abbreviated. */
  titleInPath: number
}

/** Returns a function that compares a file's name, part by part, with the task. */
export function nameMatcher(task: Task, rarities: ReadonlyMap<string, number>): (path: string) => NameMatch {
  const title = [...task.terms].filter(([, weights]) => weights.title > 0).map(([term]) => term)
  const titleRarity = sumOf(title, (term) => rarities.get(term)!) + Number.EPSILON
  const likeness = (part: string, terms: string[]): number =>
    terms.includes(part) ? 1 : terms.some((term) => abbreviates(part, term) || abbreviates(term, part)) ? 0.7 : 0
  const mean = (values: number[]): number => sumOf(values) / Math.max(values.length, 1)

  return (path) => {
    const name = fileNameOf(path)
    const whole = wholeTerm(name)
    const terms = termsOf(name)
    const parts = terms.length > 1 ? terms.filter((term) => term !== whole) : terms
    const weights = task.terms.get(whole)
    const inTitle = weights !== undefined && (weights.title > 0 || (!task.long && weights.joined > 0))
    const inPath = [...terms, ...termsOf(folderOf(path))]
    return {
      nameInTitle: inTitle ? 1 : mean(parts.map((part) => likeness(part, title))),
      wholeName: weights ? Math.log1p(Math.max(weights.all, weights.joined) * rarities.get(whole)!) : 0,
      titleInPath: sumOf(title, (term) => rarities.get(term)! * likeness(term, inPath)) / titleRarity,
    }
  }
}

/** Whether one term abbreviates another: `auth` for `authent`, `config` for `configur`. */
function abbreviates(short: string, long: string): boolean {
  return short.length >= 3 && long.startsWith(short)
}

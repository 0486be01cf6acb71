import { sumOf } from '../../util/collections.js'
import { largest } from '../scoring/formulas.js'
import { KINDS } from '../scoring/kind.js'

/**
 * How much likelier than usual each of `KINDS` is, beside source, in the commits whose subjects are most like the title;
 * as a logarithm. `subjects` says of each commit how well it matches.
 */
export function kindsByHistory(commitKinds: Int8Array, subjects: Float64Array): number[] {
  const [all, alike] = [KINDS.map(() => 1), KINDS.map(() => 0)]
  const top = largest(subjects, Number.EPSILON)
  for (let commit = 0; commit < commitKinds.length; commit++) {
    const kind = commitKinds[commit]!
    if (kind < 0) continue
    all[kind]!++
    if (subjects[commit]! > 0) alike[kind]! += (subjects[commit]! / top) ** 4
  }
  // One usual commit is added, so that a few cannot decide.
  const lifts = alike.map((count, kind) => 1 + (count * sumOf(all)) / all[kind]!)
  return lifts.map((lift) => Math.log(lift / lifts[0]!))
}

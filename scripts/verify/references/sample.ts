import { digestOf } from '../../../src/util/digest.js'
import { byText } from '../../../src/util/paths.js'
import { OUTSIDE, type Oracle, type OracleCall } from './oracle.js'

/** A function, and the lines that hold a call of its name, by what the tooling says of each. */
export interface Sample {
  name: string
  place: string
  /** Calls of it, or of a method that it overrides on a receiver that may be of its type. */
  required: string[]
  /** Calls that may reach it, though the tooling cannot show that: through a variable, or a base on another receiver. */
  allowed: string[]
  /** Calls of something else. */
  wrong: string[]
}

/** The first functions that are called at all, in an order that the seed fixes. */
export async function sampleOf({ functions, callsOf }: Oracle, count: number, seed: string): Promise<Sample[]> {
  const shuffled = functions
    .map((one) => ({ ...one, key: digestOf(seed + one.place) }))
    .sort((a, b) => byText(a.key, b.key))
  const known = new Map<string, OracleCall[]>()
  const samples: Sample[] = []
  for (const { name, place, bases, supertypes } of shuffled) {
    if (samples.length === count) break
    if (!known.has(name)) known.set(name, await callsOf(name))
    const calls = known.get(name)!
    const isOfBase = ({ targets }: OracleCall): boolean => targets.some((target) => bases.includes(target))
    const isRequired = (call: OracleCall): boolean =>
      call.targets.includes(place) ||
      (isOfBase(call) &&
        !call.targets.includes(OUTSIDE) &&
        call.receivers.some((type) => type !== OUTSIDE && supertypes.includes(type)))
    const placesOf = (accepts: (call: OracleCall) => boolean): string[] => [
      ...new Set(calls.filter(accepts).map((call) => call.place)),
    ]
    const required = placesOf(isRequired)
    const allowed = placesOf((call) => isOfBase(call) || call.aliased?.includes(place) === true).filter(
      (line) => !required.includes(line),
    )
    const right = new Set([...required, ...allowed])
    if (required.length > 0)
      samples.push({ name, place, required, allowed, wrong: placesOf((call) => !right.has(call.place)) })
  }
  return samples
}

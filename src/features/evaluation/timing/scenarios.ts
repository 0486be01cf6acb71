import { InvalidError } from '../../../output/problems.js'
import { errorAt } from '../../../repo/config/problems.js'
import { nameOf } from '../../../repo/config/validate.js'
import type { Repository } from '../../../repo/repository.js'

export interface Scenario {
  id: string
  args: string[]
}

const USUAL: Scenario[] = [
  { id: 'orient', args: ['orient', '--summary'] },
  { id: 'context', args: ['context', 'where are errors reported', '--strategy', 'ranked'] },
  { id: 'search', args: ['search', 'error'] },
  { id: 'where', args: ['where', 'config'] },
]

const USUAL_WITH_GIT: Scenario[] = [
  ...USUAL,
  { id: 'impact', args: ['impact'] },
  { id: 'test-affected', args: ['test', 'affected'] },
]

const READ_ONLY = `orient, context, where, search, read, inspect file, impact, test affected, brief, recall, why,
  note list, note check, map inspect, map diagram, map check, agent instructions, skill print, index`.split(/,\s+/)

/** Options that no scenario may have: they run programs, write, or leave the root. */
const FORBIDDEN = /^--(?:run|record-usage|root)(?:=|$)/

/** Committed config is untrusted, so a scenario is nothing but the arguments of a command that only reads. */
export function scenariosOf({ config, configFile, workTree }: Repository): Scenario[] {
  const scenarios = config.benchmark?.scenarios ?? []
  const problems = scenarios.flatMap(({ id, args }, position) => {
    const problem = (field: string, wrong: string, fix: string): ReturnType<typeof errorAt>[] => {
      const at = ['benchmark', 'scenarios', position, field]
      return [errorAt('schema', configFile.placeOf(at), `scenario ${id}: ${nameOf(at)} ${wrong}`, fix)]
    }
    const words = args.filter((argument) => argument !== '--json')
    const forbidden = args.find((argument) => FORBIDDEN.test(argument) || argument.includes('\0'))
    if (scenarios.findIndex((other) => other.id === id) < position)
      return problem('id', 'is used twice', 'Give each its own id.')
    if (!READ_ONLY.some((name) => name.split(' ').every((word, at) => words[at] === word)))
      return problem('args', 'must start with a command that only reads', `Use one of: ${READ_ONLY.join(', ')}.`)
    return forbidden === undefined ? [] : problem('args', `may not hold ${JSON.stringify(forbidden)}`, 'Remove it.')
  })
  if (problems.length > 0) throw new InvalidError('invalid_config', problems, 'Correct the scenarios; none was run.')
  return scenarios.length > 0 ? scenarios : workTree ? USUAL_WITH_GIT : USUAL
}

import type { Progress } from '../../../code/index/refresh.js'
import type { Session } from '../../../code/session.js'
import { InvalidError } from '../../../output/problems.js'
import type { BaselineId, Saving, Savings } from '../../../output/receipt.js'
import { parseTask } from '../../../ranking/task/task.js'
import { taskTextOf } from '../../../ranking/task/text.js'
import { errorAt } from '../../../repo/config/problems.js'
import type { Repository } from '../../../repo/repository.js'
import { Revisions } from '../shared/revisions.js'
import { readingEverything, savedShareOf, searchingThenReading, type SavingsBaseline } from './baselines.js'

export type Meter = (isAnswer: boolean, answerTokens: number) => Savings

export interface RivalSearch {
  task: string
  /** The folders of `--in`: whoever knows them would search only there too. */
  within: string[]
}

/** The baselines are measured before the command runs, so that their figures can be fitted into its budget. */
export async function meterFor(
  repository: Repository,
  rival?: RivalSearch,
  call?: { session: Session; onProgress: Progress | undefined },
): Promise<Meter> {
  const task = parseTask(taskTextOf(rival?.task ?? ''))
  const profile = baselineProfileOf(repository)
  const [everything, targeted] = await new Revisions(repository, { profile, ...call }).at(undefined, async (space) => {
    const inScope = await repository.scope(space.indexed.snapshot, profile, rival?.within ?? [])
    const searched = task.text === '' ? undefined : await searchingThenReading({ ...space, inScope }, task)
    return [readingEverything(space), searched] as const
  })
  return (isAnswer, answerTokens) => {
    const against = (id: BaselineId, { tokens, paths }: SavingsBaseline): Saving => ({
      id,
      files: paths.length,
      tokens,
      savedTokens: tokens - answerTokens,
      savedShare: isAnswer ? savedShareOf(answerTokens, tokens) : null,
    })
    const baselines = [
      against('configured-search-roots-v1', everything),
      ...(targeted && isAnswer ? [against('targeted-rg-v1', targeted)] : []),
    ]
    return { basis: 'modelled', answerTokens, baselines }
  }
}

export function baselineProfileOf({ config, configFile }: Repository): string | undefined {
  const name = config.usage?.baselineProfile
  if (name === undefined || name === 'default' || Object.hasOwn(config.search?.profiles ?? {}, name)) return name
  const fix = 'Define it under search.profiles, or remove the key.'
  const place = configFile.placeOf(['usage', 'baselineProfile'])
  throw new InvalidError(
    'invalid_config',
    [errorAt('unknown_id', place, `usage.baselineProfile ${name} is no profile`, fix)],
    fix,
  )
}

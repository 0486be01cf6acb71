import type { SuiteData } from '../../features/evaluation/suite/data.js'
import { observeSuite } from '../../features/evaluation/suite/observe.js'
import { readSuite } from '../../features/evaluation/suite/read.js'
import { summarise } from '../../features/evaluation/suite/summary.js'
import type { Outcome } from '../../output/receipt.js'
import type { Call } from '../shared/command.js'
import type { BenchSuiteInput } from './command.js'
import { listedUpTo } from './listed.js'

export { view } from './view.js'

type Result = Outcome<SuiteData>

export async function run({ repository, onProgress, render }: Call<Result>, input: BenchSuiteInput): Promise<Result> {
  const suite = await readSuite(repository, input.suite)
  const { observations, warnings } = await observeSuite(suite, onProgress)
  const data = summarise(observations)
  return listedUpTo(input.limit, { status: 'ok', data, warnings: [...suite.warnings, ...warnings] }, render)
}

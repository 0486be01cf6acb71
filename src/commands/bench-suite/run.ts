import type { SuiteData } from '../../evidence/suite/data.js'
import { observeSuite } from '../../evidence/suite/observe.js'
import { readSuite } from '../../evidence/suite/read.js'
import { summarise } from '../../evidence/suite/summary.js'
import type { Outcome } from '../../receipt/receipt.js'
import type { Call } from '../command.js'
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

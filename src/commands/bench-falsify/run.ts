import type { FalsifyData } from '../../evidence/falsify/data.js'
import { falsify } from '../../evidence/falsify/falsify.js'
import { inArtifactFolder, recordFile } from '../../evidence/record-files.js'
import { readSuite } from '../../evidence/suite/read.js'
import { messageOf } from '../../receipt/errors.js'
import type { Outcome } from '../../receipt/receipt.js'
import { shownPath } from '../../repo/root.js'
import { writeFiles } from '../../repo/write-files.js'
import type { Call } from '../command.js'
import type { BenchFalsifyInput } from './command.js'

export { view } from './view.js'

type Result = Outcome<FalsifyData>

export async function run({ repository, onProgress }: Call<Result>, input: BenchFalsifyInput): Promise<Result> {
  const suite = await readSuite(repository, input.suite)
  const { data, warnings: own } = await falsify(suite, input.maxCases, onProgress)
  const warnings = [...suite.warnings, ...own]
  if (!input.recordEvidence) return { status: 'ok', data, warnings }
  const recordedAt = new Date().toISOString()
  // An id is the user's own text, and may well be a path.
  const targets = data.targets.map((target, position) => ({ ...target, id: position }))
  try {
    const file = recordFile(repository, inArtifactFolder(repository, `falsify-${recordedAt.replaceAll(':', '')}.json`))
    writeFiles(new Map([[file, `${JSON.stringify({ version: 1, recordedAt, ...data, targets }, null, 2)}\n`]]))
    return { status: 'ok', data: { ...data, evidence: shownPath(repository.root, file) }, warnings }
  } catch (error) {
    // The run may have taken minutes, so its result is not thrown away.
    return { status: 'ok', data, warnings: [`The evidence is not recorded: ${messageOf(error)}`, ...warnings] }
  }
}

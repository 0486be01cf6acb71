import { homedir } from 'node:os'
import { applyMoves } from '../../agents/setup/apply.js'
import { partsFor } from '../../agents/setup/clients.js'
import { isChange, PART_KINDS, type SetupData } from '../../agents/setup/data.js'
import { launcherFor } from '../../agents/setup/launcher.js'
import { planRemoval, planSetup } from '../../agents/setup/plan.js'
import { readRecord, recordFileOf, storeRecord } from '../../agents/setup/record.js'
import type { Setting } from '../../agents/setup/survey.js'
import { RepoContextError } from '../../receipt/errors.js'
import type { Outcome } from '../../receipt/receipt.js'
import { realTarget } from '../../repo/root.js'
import type { Call } from '../command.js'
import type { SetupInput } from './command.js'

export { view } from './view.js'

type Result = Outcome<SetupData>

export function run({ repository: { root, workTree, config } }: Call<Result>, input: SetupInput): Result {
  const { client, remove, dryRun, force = false } = input
  // There the clients keep the settings of all projects, under the very names that we write.
  if (!workTree && root === realTarget(homedir()))
    throw new RepoContextError(
      'usage',
      'setup is for one project, and this is your home folder.',
      'Run it in a repository, or pass --root.',
    )
  const launcher = launcherFor(root)
  const recordFile = recordFileOf(root, workTree)
  const setting: Setting = {
    root,
    client,
    force,
    record: readRecord(recordFile),
    parts: partsFor(root, launcher, config.commands?.invocation ?? launcher.invocation),
  }
  const { server, skill, hook, rules } = setting.parts[client]
  const asked = [server, skill, ...(input.hook && hook ? [hook] : []), ...rules.slice(0, input.rules ? 1 : 0)]
  const named = (['hook', 'rules'] as const).filter((kind) => input[kind])
  const moves = remove ? planRemoval(setting, named.length > 0 ? named : PART_KINDS) : planSetup(setting, asked)
  const files = moves.map(({ step }) => step)
  const isRecorded = dryRun === true || storeRecord(recordFile, applyMoves(root, moves, setting.record))
  return {
    status: files.length > 0 ? 'ok' : 'empty',
    data: { client, files, written: !dryRun && files.some(isChange) },
    warnings: [
      ...moves.flatMap(({ warning }) => warning ?? []),
      ...(remove ? [] : launcher.warnings),
      ...(input.hook && !hook && !remove ? [`--hook is left out: ${client} does not take it.`] : []),
      ...(isRecorded ? [] : [`${recordFile} cannot be written, so --remove may leave other spacing than there was.`]),
    ],
  }
}

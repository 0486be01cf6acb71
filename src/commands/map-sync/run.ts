import type { MapEdit } from '../../features/map/sync/steps.js'
import { syncMap, type MapSyncData } from '../../features/map/sync/sync.js'
import { isError } from '../../output/problems.js'
import type { Outcome } from '../../output/receipt.js'
import type { Call, Viewing } from '../shared/command.js'
import { problemLines, tallyOf } from '../shared/problems-view.js'
import { counted, oneLine, type Style } from '../shared/style.js'
import type { MapSyncInput } from './command.js'

type Result = Outcome<MapSyncData>

export async function run(
  { repository, tree, spell }: Call<Result>,
  { dryRun = false }: MapSyncInput,
): Promise<Result> {
  const data = await syncMap(tree, { dryRun, initCommand: spell('init') })
  // The config's warnings are among the problems.
  repository.warnings.length = 0
  const mayHaveMoved =
    repository.workTree?.shallow &&
    data.changes.some(({ action, kind }) => action === 'remove' && kind !== 'dependency')
  const warning =
    'This clone is shallow, so a move may look like a removal. If one was, undo this and run `git fetch --unshallow`.'
  return { status: 'ok', data, warnings: mayHaveMoved ? [warning] : [] }
}

export function view(
  { data: { path, changes, problems } }: Result,
  style: Style,
  { input }: Viewing<MapSyncInput>,
): string {
  const done =
    changes.length === 0
      ? 'Nothing to change in'
      : `${input.dryRun ? 'Would make' : 'Made'} ${counted(changes.length, 'change')} to`
  const urgent = problems.filter((problem) => isError(problem) || problem.code === 'empty_domain')
  const left =
    problems.length > 0 ? [...problemLines(urgent, style), `\`map check\` still finds ${tallyOf(problems)}.`] : []
  return [...changes.map((change) => oneLine(lineOf(change))), `${done} ${oneLine(path)}.`, ...left].join('\n')
}

function lineOf({ action, kind, id, from, to }: MapEdit): string {
  if (kind === 'dependency') return `${action} dependency ${id} -> ${from ?? to!}`
  const paths = [from, to].filter((path) => path !== undefined).join(' -> ')
  return `${action} ${kind} ${kind === 'workspace' || kind === 'domain' ? '' : 'of '}${id}${paths && `: ${paths}`}`
}

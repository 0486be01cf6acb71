import { packAgainstSearch, type AbData } from '../../features/evaluation/ab.js'
import { caseFor } from '../../features/evaluation/shared/cases.js'
import { Revisions } from '../../features/evaluation/shared/revisions.js'
import { LONGEST_TEXT } from '../../features/search/pattern.js'
import { RepoContextError } from '../../output/errors.js'
import type { Outcome } from '../../output/receipt.js'
import { requiredTask } from '../../ranking/task/text.js'
import { linesOrExplain } from '../../repo/files/user-path.js'
import type { Call } from '../shared/command.js'
import { table } from '../shared/evidence-view.js'
import { savedText } from '../shared/savings-view.js'
import { counted, oneLine, type Style } from '../shared/style.js'
import type { BenchAbInput } from './command.js'

type Result = Outcome<AbData>

export async function run({ repository, onProgress }: Call<Result>, input: BenchAbInput): Promise<Result> {
  const query = requiredTask(input.query, '<query>')
  if (query.length > LONGEST_TEXT) {
    const hint = 'For a whole issue, use `context --measure-savings`.'
    throw new RepoContextError('too_large', `<query> is longer than ${LONGEST_TEXT} characters.`, hint)
  }
  const expected = [...new Set(repository.entriesOf(input.expect).map((path) => repository.pathOf(path)))]
  const revisions = new Revisions(repository, { onProgress })
  const data = await revisions.at(undefined, (space) => {
    const { snapshot } = space.indexed
    if (snapshot.listing.changed.size > 0 && !input.allowDirty) {
      const message = 'The tree is dirty: it has uncommitted changes, so nobody could repeat this measurement.'
      throw new RepoContextError('refused', message, 'Commit or stash them, or pass --allow-dirty.')
    }
    for (const path of expected) linesOrExplain(snapshot, path)
    return packAgainstSearch(space, { ...caseFor('ab', query, expected), budget: input.budget }, input.baselineFiles)
  })
  const isEmpty = data.pack.paths.length + data.baseline.paths.length === 0
  return { status: isEmpty ? 'empty' : 'ok', data, warnings: [...revisions.warnings] }
}

export function view({ data: { pack, baseline, savedShare } }: Result, style: Style): string {
  const sides = [
    ['pack', pack],
    [baseline.kind, baseline],
  ] as const
  const rows = sides.map(([name, { tokens, paths, pathRecall }]) => [
    name,
    String(tokens),
    String(paths.length),
    pathRecall === undefined ? '' : `${Math.round(100 * pathRecall)}%`,
  ])
  const lacking = pack.paths.length === 0 ? 'The pack is empty' : 'No file holds the query as it stands'
  return [
    ...table([['', 'tokens', 'files', pack.pathRecall === undefined ? '' : 'path recall'], ...rows], style),
    '',
    ...sides.flatMap(([name, { paths }]) => (paths.length > 0 ? `${name}: ${paths.map(oneLine).join(', ')}` : [])),
    savedShare === null
      ? `${lacking}, so there is nothing to compare.${baseline.paths.length === 0 ? ' --expect names the files to read.' : ''}`
      : `The pack takes ${savedText(savedShare)} tokens (modelled). ${counted(baseline.matches, 'file')} matched the exact search.`,
  ].join('\n')
}

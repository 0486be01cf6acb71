import { withIndex } from '../../indexing/with-index.js'
import { requireMap } from '../../map/authored.js'
import { checkMap } from '../../map/check/check.js'
import { InvalidError, isError, type Problem } from '../../receipt/problems.js'
import type { Outcome } from '../../receipt/receipt.js'
import type { Call, Viewing } from '../command.js'
import { annotationLines, problemLines, tallyOf } from '../problems-view.js'
import { counted, oneLine, type Style } from '../style.js'
import type { MapCheckData, MapCheckInput } from './command.js'

type Result = Outcome<MapCheckData>

export async function run({ repository, spell, onProgress }: Call<Result>, { strict }: MapCheckInput): Promise<Result> {
  const [tree, authored] = await repository.lookWhile(() => requireMap(repository, spell('init')))
  const found = await withIndex(tree, (indexed) => checkMap(repository, indexed, authored), onProgress)
  // The config's warnings are among the problems.
  repository.warnings.length = 0
  const problems = strict ? found.map((problem): Problem => ({ ...problem, severity: 'error' })) : found
  if (problems.some(isError))
    throw new InvalidError('invalid_map', problems, 'Each problem in data.problems has its fix.')
  return { status: 'ok', data: { path: authored.file, problems } }
}

export function view({ data: { path, problems } }: Result, style: Style, viewing: Viewing<MapCheckInput>): string {
  const verdict = `The map ${oneLine(path)} passes${problems.length > 0 ? `, with ${counted(problems.length, 'warning')}` : ''}.`
  return [...linesOf(problems, style, viewing), verdict].join('\n')
}

export function viewProblems(problems: readonly Problem[], style: Style, viewing: Viewing<MapCheckInput>): string {
  return [...linesOf(problems, style, viewing), `The check fails: ${tallyOf(problems)}.`].join('\n')
}

function linesOf(problems: readonly Problem[], style: Style, { input, root }: Viewing<MapCheckInput>): string[] {
  return input.format === 'github' ? annotationLines(problems, root) : problemLines(problems, style)
}

import { checkMap } from '../../features/map/check/check.js'
import { requireMap } from '../../features/map/format/authored.js'
import type { Outcome } from '../../output/receipt.js'
import type { CheckInput } from '../shared/check-options.js'
import { passedView, warningsUnlessFailing } from '../shared/checking.js'
import type { Call, Viewing } from '../shared/command.js'
import { oneLine, type Style } from '../shared/style.js'
import type { MapCheckData } from './command.js'

export { viewProblems } from '../shared/checking.js'

type Result = Outcome<MapCheckData>

export async function run({ repository, tree, spell }: Call<Result>, { strict }: CheckInput): Promise<Result> {
  const authored = requireMap(repository, spell('init'))
  const found = await checkMap(repository, await tree.indexed(), authored)
  // The config's warnings are among the problems.
  repository.warnings.length = 0
  const problems = warningsUnlessFailing('invalid_map', found, strict)
  return { status: 'ok', data: { path: authored.file, problems } }
}

export function view({ data: { path, problems } }: Result, style: Style, viewing: Viewing<CheckInput>): string {
  return passedView(`The map ${oneLine(path)} passes`, problems, style, viewing)
}

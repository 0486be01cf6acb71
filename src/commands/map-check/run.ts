import { withIndex } from '../../indexing/with-index.js'
import { requireMap } from '../../map/authored.js'
import { checkMap } from '../../map/check/check.js'
import type { Outcome } from '../../receipt/receipt.js'
import type { CheckInput } from '../check-options.js'
import { passedView, warningsUnlessFailing } from '../checking.js'
import type { Call, Viewing } from '../command.js'
import { oneLine, type Style } from '../style.js'
import type { MapCheckData } from './command.js'

export { viewProblems } from '../checking.js'

type Result = Outcome<MapCheckData>

export async function run({ repository, spell, onProgress }: Call<Result>, { strict }: CheckInput): Promise<Result> {
  const [tree, authored] = await repository.lookWhile(() => requireMap(repository, spell('init')))
  const found = await withIndex(tree, (indexed) => checkMap(repository, indexed, authored), onProgress)
  // The config's warnings are among the problems.
  repository.warnings.length = 0
  const problems = warningsUnlessFailing('invalid_map', found, strict)
  return { status: 'ok', data: { path: authored.file, problems } }
}

export function view({ data: { path, problems } }: Result, style: Style, viewing: Viewing<CheckInput>): string {
  return passedView(`The map ${oneLine(path)} passes`, problems, style, viewing)
}

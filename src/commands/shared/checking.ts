import { InvalidError, isError, type InvalidCode, type Problem } from '../../output/problems.js'
import type { CheckInput } from './check-options.js'
import type { Viewing } from './command.js'
import { annotationLines, problemLines, tallyOf } from './problems-view.js'
import { counted, type Style } from './style.js'

export function warningsUnlessFailing(code: InvalidCode, found: Problem[], isStrict = false): Problem[] {
  const problems = isStrict ? found.map((problem): Problem => ({ ...problem, severity: 'error' })) : found
  if (problems.some(isError)) throw new InvalidError(code, problems, 'Each problem in data.problems has its fix.')
  return problems
}

export function passedView(
  verdict: string,
  warnings: readonly Problem[],
  style: Style,
  viewing: Viewing<CheckInput>,
): string {
  const caveat = warnings.length > 0 ? `, with ${counted(warnings.length, 'warning')}` : ''
  return [...linesOf(warnings, style, viewing), `${verdict}${caveat}.`].join('\n')
}

export function viewProblems(problems: readonly Problem[], style: Style, viewing: Viewing<CheckInput>): string {
  return [...linesOf(problems, style, viewing), `The check fails: ${tallyOf(problems)}.`].join('\n')
}

function linesOf(problems: readonly Problem[], style: Style, { input, root }: Viewing<CheckInput>): string[] {
  return input.format === 'github' ? annotationLines(problems, root) : problemLines(problems, style)
}

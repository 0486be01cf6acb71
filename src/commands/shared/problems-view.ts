import { isError, type Problem } from '../../output/problems.js'
import { findWorkTreeTop, pathWithin } from '../../repo/location/root.js'
import { counted, oneLine, plain, type Style } from './style.js'

export function problemLines(problems: readonly Problem[], style: Style): string[] {
  const { red, yellow, dim } = style.colors
  return problems.flatMap((problem) => [
    `${(isError(problem) ? red : yellow)(`${problem.severity}:`)} ${style.place(problem.file, problem.line)}: ${oneLine(problem.message)} ${dim(`[${problem.code}]`)}`,
    `  ${dim('fix:')} ${oneLine(problem.fix)}`,
  ])
}

/** GitHub's workflow commands. It takes their paths from the top of the work tree. */
export function annotationLines(problems: readonly Problem[], root: string): string[] {
  const folder = pathWithin(findWorkTreeTop(root) ?? root, root)
  const encoded = (text: string, special: RegExp): string => plain(text.replace(special, encodeURIComponent))
  return problems.map(({ severity, code, message, file, line, fix }) => {
    const path = encoded(folder ? `${folder}/${file}` : file, /[%\r\n:,]/g)
    return `::${severity} file=${path},line=${line},title=${code}::${encoded(`${message}\n${fix}`, /[%\r\n]/g)}`
  })
}

export function tallyOf(problems: readonly Problem[]): string {
  const errors = problems.filter(isError).length
  return `${counted(errors, 'error')}, ${counted(problems.length - errors, 'warning')}`
}

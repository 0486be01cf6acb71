import { LineKind, type Outline } from '../../syntax/outline.js'
import { hashLineKinds, outlineOfEntries, type ScannedEntry } from '../../syntax/scanner/entries.js'

const VARIABLE = /^ *(?:(?:export|override) +){0,2}(?:define +([\w.-]+)|([\w.-]+)[ \t]*(?::{1,3}|[?!])?=)/
/** Not `target: NAME = value`, which only sets a variable for it. */
const RULE = /^([^\s:=#][^:=#]{0,400})::?(?![:=])(?! *(?:export )?[\w.-]+ *[:?+]?=)/
const CONDITION = /^\s*(?:ifn?(?:eq|def)|else|endif)\b/

export function outlineMakefile(lines: readonly string[]): Outline {
  const lineKinds = hashLineKinds(lines)
  const entries: ScannedEntry[] = []
  let isInDefine = false
  lines.forEach((line, row) => {
    const goesOn = isInDefine || line.startsWith('\t') || lines[row - 1]?.endsWith('\\') === true
    isInDefine &&= !/^\s*endef\b/.test(line)
    // A condition may stand in the middle of a recipe.
    if (goesOn || lineKinds[row] !== LineKind.code || (CONDITION.test(line) && lines[row + 1]?.startsWith('\t'))) return
    const [, macro, variable = macro] = VARIABLE.exec(line) ?? []
    isInDefine = macro !== undefined
    if (/^ *[-s]?include\s/.test(line)) lineKinds[row] = LineKind.import
    const listed =
      variable === undefined && !/^\$\((?:\w+ )/.test(line) ? RULE.exec(line)?.[1]!.match(/\S+/g) : undefined
    const targets = listed?.filter((name) => !/^\.[A-Z_]+$/.test(name)) ?? []
    entries.push({ name: variable, kind: 'value', row, level: 0 })
    // Each target of a rule has all of its lines, so the next lies in it.
    targets.forEach((name, level) => entries.push({ name, qualifiedName: name, kind: 'function', row, level }))
  })
  return outlineOfEntries(entries, lineKinds)
}

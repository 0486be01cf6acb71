import { LineKind } from '../types.js'
import { rowFinder, SLASH_COMMENT, type Import, type Scanned } from './statements.js'

const SPECIFIER =
  /\b(?:(?:from|import)\s*|(require|import)\s?\(\s*(?:\/\*[^*]*\*\/\s*)?)(["'`])([^\s"'`\0][^\t\n"'`\0]{0,300})\2/g
const STRING = /(?<!\\)(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|`[^`]*`/g
const CLAUSE = /\b(import|export)\b ?(?:type )?(?:([\w$]{1,200}) ?,? ?)?(?:\{([^{}]*)\}|(\*) ?(?:as [\w$]+)?)? ?$/
const DESTRUCTURED = /\{([^{}]*)\} ?= ?(?:await )?$/
const EXPORTED = /(?:\bexports(?:\.[\w$]+)? ?=|\.\.\.) ?$/
const NAME = /^ ?(?:type )?([\w$]+)(?:(?: as |: ?)([\w$]+))?/
const FARTHEST_COLUMN = 1000
const LONGEST_CLAUSE = 8000
const LONGEST_PATTERN = 500

export function javascriptImports({ text, lines, lineKinds }: Scanned): Import[] {
  const imports: Import[] = []
  const rowAt = rowFinder(lines)
  let lastEnd = 0
  for (const { 0: found, 1: call, 3: specifier, index } of text.matchAll(SPECIFIER)) {
    const { row, start } = rowAt(index)
    const leadStart = Math.max(lastEnd, index - (call ? LONGEST_PATTERN : LONGEST_CLAUSE))
    lastEnd = index + found.length
    if (lineKinds[row] === LineKind.comment || index - start > FARTHEST_COLUMN || specifier!.includes('${')) continue
    const before = text.slice(start, index).replace(STRING, '')
    const isCode = !/["'`]|\/\//.test(before) && before.lastIndexOf('/*') <= before.lastIndexOf('*/')
    const isStatement = lineKinds[row] === LineKind.import || /(?:^|[;>])\s*(?:$|import\b|export\b|\})/.test(before)
    if (!isCode || (call === undefined && !isStatement)) continue
    const lead = text.slice(leadStart, index).replace(SLASH_COMMENT, '').replace(/\s+/g, ' ')
    const taken = call ? takenByCall(lead) : found.startsWith('from') ? takenByClause(lead) : {}
    imports.push({ specifier: specifier!, line: row + 1, ...taken })
  }
  return imports
}

type Taken = Pick<Import, 'names' | 'passesOn'>

function takenByClause(lead: string): Taken {
  const [, keyword, first, list = '', all] = CLAUSE.exec(lead) ?? []
  return {
    names: all ? [] : [...(first ? [`default:${first}`] : []), ...namesIn(list)],
    passesOn: keyword === 'export',
  }
}

function takenByCall(lead: string): Taken {
  return { names: namesIn(DESTRUCTURED.exec(lead)?.[1] ?? ''), passesOn: EXPORTED.test(lead) }
}

function namesIn(list: string): string[] {
  return list.split(',').flatMap((part) => {
    const [, name, alias] = NAME.exec(part) ?? []
    return name === undefined ? [] : [alias ? `${name}:${alias}` : name]
  })
}

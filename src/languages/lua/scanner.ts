import { Within, type RuleMatch, type LineSite } from '../../syntax/scanner/grammar.js'
import { titledTest } from '../../syntax/scanner/rules.js'
import { createScanner } from '../../syntax/scanner/scan.js'
import { lineComment, quoted, type LiteralSpan } from '../../syntax/scanner/syntax.js'

const longBracket: LiteralSpan = {
  open: '[',
  pattern: /(?:--)?\[(={0,16})\[/y,
  close: (opener) => `]${opener[1]!}]`,
  reach: Infinity,
  raw: true,
}

const ASSIGNMENT = /^(?<owner>(?:\w+\.)*)(?<name>\w+)\s*(?:<const>\s*)?=(?!=)\s*(?<value>\w*)/

function matchAssignment(text: string, { source, row, place }: LineSite): RuleMatch | undefined {
  const groups = ASSIGNMENT.exec(text)?.groups
  if (!groups) return undefined
  const { name, owner, value } = groups
  if (value === 'function') return { name, owner, kind: 'function' }
  // Blocks have no brackets, so only the margin tells a file's own variables from those of an `if` or a loop.
  if (place !== Within.top || source.indents[row] !== 0) return undefined
  return { name, owner, kind: value === 'require' ? 'import' : 'value' }
}

export const luaScanner = createScanner({
  spans: [{ ...longBracket, open: '--[', role: 'comment' }, lineComment('--'), longBracket, quoted('"'), quoted("'")],
  prefix: /local\s+/y,
  closer: /^end\b/,
  rules: [
    { kind: 'import', match: /^(?:\w+\s*=\s*)?require[\s(]*["'][^"']+["']\)?[\w.]*;?$/ },
    { kind: 'method', keywords: ['function'], match: /^function\s+(?<owner>[\w.]+):(?<name>\w+)/ },
    { kind: 'function', keywords: ['function'], match: /^function\s+(?<owner>(?:\w+\.)*)(?<name>\w+)/ },
    titledTest(['describe', 'context', 'it', 'test', 'pending'], /^\w+(?=\s*\()/),
    { kind: 'value', match: matchAssignment },
  ],
})

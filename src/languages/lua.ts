import { Place, type Match, type Site } from './scanner/grammar.js'
import { titledTest } from './scanner/rules.js'
import { defineLanguage } from './scanner/scan.js'
import { lineComment, quoted, type Span } from './scanner/syntax.js'

const longBracket: Span = {
  open: '[',
  pattern: /(?:--)?\[(={0,16})\[/y,
  close: (opener) => `]${opener[1]!}]`,
  reach: Infinity,
  raw: true,
}

const ASSIGNMENT = /^(?<owner>(?:\w+\.)*)(?<name>\w+)\s*(?:<const>\s*)?=(?!=)\s*(?<value>\w*)/

function matchAssignment(text: string, { source, row, place }: Site): Match | undefined {
  const groups = ASSIGNMENT.exec(text)?.groups
  if (!groups) return undefined
  const { name, owner, value } = groups
  if (value === 'function') return { name, owner, kind: 'function' }
  // Blocks have no brackets, so only the margin tells a file's own variables from those of an `if` or a loop.
  if (place !== Place.top || source.indents[row] !== 0) return undefined
  return { name, owner, kind: value === 'require' ? 'import' : 'value' }
}

export const lua = defineLanguage({
  id: 'lua',
  extensions: ['lua', 'luau'],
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

import { Within, type RuleMatch, type LineSite } from '../../syntax/scanner/grammar.js'
import { imports, titledTest } from '../../syntax/scanner/rules.js'
import { createScanner } from '../../syntax/scanner/scan.js'
import { heredoc, lineComment, quoted, SHORT_REACH } from '../../syntax/scanner/syntax.js'

/** Blocks have no brackets, so only the margin tells a script's own variables from those of an `if` or a loop. */
function matchVariable(text: string, { source, row }: LineSite): RuleMatch | undefined {
  if (source.indents[row] !== 0) return undefined
  return /^(?:(?:export|readonly|declare|typeset)\s+(?:-\w+\s+)*)?(?<name>[A-Za-z_]\w*)=/.exec(text)?.groups
}

export const shellScanner = createScanner({
  embeddedCode: /(\$(?:\([^)]{0,500}\)|\{?\w+))/,
  spans: [
    lineComment('#', /(?<=^|[\s;])#/y),
    { open: '\\', pattern: /\\./y },
    { open: '<<<' },
    heredoc(/<<-?\s{0,8}["'\\]?(?<name>[A-Za-z_][\w-]*)["']?/y),
    { open: "$'", close: "'", reach: SHORT_REACH },
    quoted('"', { reach: SHORT_REACH, interpolation: '$(' }),
    quoted("'", { reach: SHORT_REACH, raw: true }),
  ],
  continuers: /^[{(]$/,
  rules: [
    imports(['source', 'load', '.'], /^(?:source|load|\.)\s+[^\s=]/),
    { kind: 'function', keywords: ['function'], match: /^function\s+(?<name>[^\s(){}]+)/ },
    titledTest(['@'], /^@test\b/),
    { kind: 'function', match: /^(?<name>[\w:.@+-]+)\s*\(\s*\)/ },
    { kind: 'value', places: Within.top, match: matchVariable },
  ],
})

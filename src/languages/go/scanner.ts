import { Within, type RuleMatch, type LineSite } from '../../syntax/scanner/grammar.js'
import { imports, named } from '../../syntax/scanner/rules.js'
import { createScanner } from '../../syntax/scanner/scan.js'
import { namesBeforeValue } from '../../syntax/scanner/several.js'
import { characterLiteral, quoted, slashComments } from '../../syntax/scanner/syntax.js'

/** An entry of a `const (…)`, `var (…)` or `type (…)` group. */
function matchGroupEntry(text: string, { scopeKeyword }: LineSite): RuleMatch | undefined {
  const name = /^[A-Za-z\x80-\uffff][\w\x80-\uffff]*|^_\w+/.exec(text)?.[0]
  return name && scopeKeyword ? { name, kind: scopeKeyword === 'type' ? 'type' : 'value' } : undefined
}

export const goScanner = createScanner({
  braces: true,
  spans: [...slashComments, quoted('"'), quoted('`', { reach: Infinity, raw: true }), characterLiteral],
  listedNames: namesBeforeValue,
  rules: [
    imports(['import'], /^import\b/),
    {
      kind: 'method',
      keywords: ['func'],
      places: Within.top,
      match: /^func\s*\((?:\w+\s+)?\*?(?<owner>\w+)(?:\[[^\]]*\])?\)\s*(?<name>[\w\x80-\uffff]+)/,
    },
    named('function', ['func']),
    named('type', ['type']),
    { kind: 'namespace', keywords: ['const', 'var', 'type'], places: Within.top, match: /^\w+\s*\($/ },
    { kind: 'value', keywords: ['const', 'var'], places: Within.top, match: /^\w+\s+(?!_\s)(?<name>[\w\x80-\uffff]+)/ },
    { kind: 'value', places: Within.top, match: matchGroupEntry },
    { kind: 'method', places: Within.member, match: /^(?<name>\w+)\(/ },
    { kind: 'value', places: Within.member, match: /^(?!_\s)(?<name>\w+)[\s,]+[^\s,`|]/ },
  ],
})

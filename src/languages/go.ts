import { Place, type Match, type Site } from './scanner/grammar.js'
import { imports, named } from './scanner/rules.js'
import { defineLanguage } from './scanner/scan.js'
import { characterLiteral, quoted, slashComments } from './scanner/syntax.js'

/** An entry of a `const (…)`, `var (…)` or `type (…)` group. */
function matchGroupEntry(text: string, { scopeKeyword }: Site): Match | undefined {
  const name = /^[A-Za-z\x80-\uffff][\w\x80-\uffff]*|^_\w+/.exec(text)?.[0]
  return name && scopeKeyword ? { name, kind: scopeKeyword === 'type' ? 'type' : 'value' } : undefined
}

export const go = defineLanguage({
  id: 'go',
  extensions: ['go'],
  braces: true,
  spans: [...slashComments, quoted('"'), quoted('`', { reach: Infinity, raw: true }), characterLiteral],
  rules: [
    imports(['import'], /^import\b/),
    {
      kind: 'method',
      keywords: ['func'],
      places: Place.top,
      match: /^func\s*\((?:\w+\s+)?\*?(?<owner>\w+)(?:\[[^\]]*\])?\)\s*(?<name>[\w\x80-\uffff]+)/,
    },
    named('function', ['func']),
    named('type', ['type']),
    { kind: 'namespace', keywords: ['const', 'var', 'type'], places: Place.top, match: /^\w+\s*\($/ },
    { kind: 'value', keywords: ['const', 'var'], places: Place.top, match: /^\w+\s+(?!_\s)(?<name>[\w\x80-\uffff]+)/ },
    { kind: 'value', places: Place.top, match: matchGroupEntry },
    { kind: 'method', places: Place.member, match: /^(?<name>\w+)\(/ },
    { kind: 'value', places: Place.member, match: /^(?!_\s)(?<name>\w+)[\s,]+[^\s,`|]/ },
  ],
})

import { headerOf } from '../../syntax/scanner/extent.js'
import { Within, TOP_OR_MEMBER, type RuleMatch, type LineSite } from '../../syntax/scanner/grammar.js'
import { withoutGenerics } from '../../syntax/scanner/groups.js'
import { enumMember, imports, named } from '../../syntax/scanner/rules.js'
import { createScanner } from '../../syntax/scanner/scan.js'
import { characterLiteral, nestingSlashComments, quoted } from '../../syntax/scanner/syntax.js'

function matchImplementation(text: string, site: LineSite): RuleMatch | undefined {
  const header = withoutGenerics(headerOf(text, site)).split(/\{|\bwhere\b/, 1)[0]!
  const target = header
    .slice('impl'.length)
    .split(/\sfor\s/)
    .at(-1)!
  const name = /^[\s&*([]*(?:'\w+\s+)?(?:(?:mut|dyn|const)\s+)?(?:\$?\w+::)*(\$?\w+)/.exec(target)?.[1]
  return name ? { name } : undefined
}

export const rustScanner = createScanner({
  braces: true,
  spans: [
    ...nestingSlashComments,
    { open: '#', pattern: /(?<=\b[bc]?r)(#{1,16})"/y, close: (opener) => `"${opener[1]!}`, reach: Infinity, raw: true },
    quoted('"', { pattern: /(?<=\b[bc]?r)"/y, reach: Infinity, raw: true }),
    quoted('"', { reach: Infinity }),
    characterLiteral,
  ],
  prefix:
    /#\[|pub\s*\(|(?:pub|async|unsafe|default|auto)\s+(?=\w)|const\s+(?=fn|unsafe|async|extern)\b|extern\s+(?:"[^"]*"\s+)?(?=fn\b)/y,
  continuers: /^(?:where\b|>)/,
  rules: [
    imports(['use']),
    imports(['extern'], /^extern crate\b/),
    imports(['mod'], /^mod\s+\w+;/),
    { kind: 'function', keywords: ['fn'], match: /^fn\s+(?:r#)?(?<name>[\w\x80-\uffff]+)/ },
    named('type', ['struct', 'enum', 'union', 'trait', 'type']),
    named('module', ['mod']),
    { kind: 'extension', keywords: ['impl'], match: matchImplementation },
    { kind: 'function', keywords: ['macro_rules'], match: /^macro_rules!\s*(?<name>\w+)/ },
    {
      kind: 'value',
      keywords: ['const', 'static'],
      places: TOP_OR_MEMBER,
      match: /^\w+\s+(?:mut\s+|ref\s+)?(?!_:)(?<name>\w+)\s*:/,
    },
    { kind: 'namespace', places: Within.top, match: /^(?:extern(?: "[^"]*")?|[\w:]+!)\s*\{$/ },
    enumMember,
    { kind: 'value', places: Within.member, match: /^(?:r#)?(?<name>\w+):\s/ },
  ],
})

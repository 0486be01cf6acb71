import { Place, TOP_OR_MEMBER, type Match } from './scanner/grammar.js'
import { withoutGenerics } from './scanner/groups.js'
import { enumMember, imports, named, titledTest } from './scanner/rules.js'
import { defineLanguage } from './scanner/scan.js'
import { characterLiteral, nestingSlashComments, quoted } from './scanner/syntax.js'

const CALLABLE = /^\w+\s+(?:\(.*?\)\??\.(?=\w))?(?<owner>(?:\w+\??\.)*)`?(?<name>(?<=`)[^`]+|[\w\x80-\uffff]+)/

/** A function or property, whose receiver type counts as its owner. */
function matchCallable(text: string): Match | undefined {
  const groups = CALLABLE.exec(withoutGenerics(text))?.groups
  return groups && { name: groups.name, owner: groups.owner!.replaceAll('?', '') }
}

export const kotlin = defineLanguage({
  id: 'kotlin',
  extensions: ['kt', 'kts'],
  braces: true,
  spans: [
    ...nestingSlashComments,
    quoted('"""', { reach: Infinity, raw: true }),
    quoted('"', { interpolation: '${' }),
    quoted('`'),
    characterLiteral,
  ],
  prefix:
    /@[\w.:]+\(?|(?:public|protected|private|internal|open|final|abstract|sealed|override|data|value|inner|annotation|inline|suspend|operator|infix|tailrec|external|const|lateinit|expect|actual|fun(?= interface\b))\s+(?=[\w@])/y,
  continuers: /^(?:[:=.]|(?:where|else|catch|finally|get|set)\b)/,
  rules: [
    imports(['import']),
    named('type', ['class', 'interface', 'object', 'typealias']),
    { kind: 'type', keywords: ['enum'], match: /^enum\s+class\s+(?<name>\w+)/ },
    { kind: 'section', keywords: ['companion'], match: /^companion\s+object\b/ },
    { kind: 'function', keywords: ['fun'], match: matchCallable },
    { kind: 'method', keywords: ['constructor'], places: Place.member, match: /^(?<name>constructor)\s*\(/ },
    { kind: 'value', keywords: ['val', 'var'], places: TOP_OR_MEMBER, match: matchCallable },
    titledTest(['test', 'describe', 'context', 'it', 'should'], /^\w+(?=\(".*\{$)/),
    enumMember,
  ],
})

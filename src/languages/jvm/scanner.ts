import { matchMember } from '../../syntax/scanner/declarator.js'
import { Within, TOP_OR_MEMBER, type RuleMatch } from '../../syntax/scanner/grammar.js'
import { withoutGenerics } from '../../syntax/scanner/groups.js'
import { enumMember, imports, named, titledTest } from '../../syntax/scanner/rules.js'
import { createScanner } from '../../syntax/scanner/scan.js'
import { namesAfterCommas } from '../../syntax/scanner/several.js'
import { characterLiteral, nestingSlashComments, quoted, slashComments } from '../../syntax/scanner/syntax.js'

const EMBEDDED_CODE = /(\$(?:\{[^}]{0,500}\}|\w+))/

export const javaScanner = createScanner({
  braces: true,
  spans: [...slashComments, quoted('"""', { reach: Infinity }), quoted('"'), characterLiteral],
  prefix:
    /@(?=interface\b)|@[\w.]+(?: ?\()?|(?:public|protected|private|static|final|abstract|default|synchronized|native|transient|volatile|strictfp|sealed|non-sealed)(?:\s+|$)|\/\*.*?\*\/|<(?=[A-Z])/y,
  continuers: /^(?:extends|implements|permits|throws)\b/,
  listedNames: namesAfterCommas,
  rules: [
    imports(['import']),
    named('type', ['class', 'interface', 'enum']),
    { kind: 'type', keywords: ['record'], match: /^record\s+(?<name>\w+)\s*[(<]/ },
    { kind: 'function', match: matchMember },
    enumMember,
  ],
})

const CALLABLE = /^\w+\s+(?:\(.*?\)\??\.(?=\w))?(?<owner>(?:\w+\??\.)*)`?(?<name>(?<=`)[^`]+|[\w\x80-\uffff]+)/

/** A function or property, whose receiver type counts as its owner. */
function matchCallable(text: string): RuleMatch | undefined {
  const groups = CALLABLE.exec(withoutGenerics(text))?.groups
  return groups && { name: groups.name, owner: groups.owner!.replaceAll('?', '') }
}

export const kotlinScanner = createScanner({
  braces: true,
  embeddedCode: EMBEDDED_CODE,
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
    { kind: 'method', keywords: ['constructor'], places: Within.member, match: /^(?<name>constructor)\s*\(/ },
    { kind: 'value', keywords: ['val', 'var'], places: TOP_OR_MEMBER, match: matchCallable },
    titledTest(['test', 'describe', 'context', 'it', 'should'], /^\w+(?=\(".*\{$)/),
    enumMember,
  ],
})

export const scalaScanner = createScanner({
  embeddedCode: EMBEDDED_CODE,
  spans: [...nestingSlashComments, quoted('"""', { reach: Infinity, raw: true }), quoted('"'), characterLiteral],
  prefix:
    /@[\w.]+\(?|(?:private|protected)\[|(?:private|protected|final|sealed|abstract|implicit|lazy|override|inline|transparent|opaque|open|infix|(?:case|package)(?= +(?:class|object)\b))\s+(?=[\w@])/y,
  continuers: /^(?:[{:=]|extends\b|with\b)/,
  closer: /^end\s+\w+$/,
  rules: [
    imports(['import']),
    named('type', ['class', 'trait', 'object', 'enum', 'type']),
    named('function', ['def']),
    { kind: 'function', keywords: ['def'], match: /^def\s+(?<name>[^\s\w([]+)/ },
    { kind: 'namespace', keywords: ['package'], match: /^package\s+[\w.]+\s*[{:]/ },
    { kind: 'value', keywords: ['given'], places: TOP_OR_MEMBER, match: /^given\s+(?<name>[a-z]\w*)/ },
    named('value', ['val', 'var'], TOP_OR_MEMBER),
    titledTest(['test', 'it', 'describe', 'property'], /^\w+(?=\()/),
    { kind: 'test', keywords: ['"', 'it'], match: /^(?:it \w+ )?"(?<name>[^"]+)" (?:in|should|must|when|-|>>) \{$/ },
  ],
})

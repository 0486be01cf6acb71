import { TOP_OR_MEMBER } from './scanner/grammar.js'
import { imports, named, titledTest } from './scanner/rules.js'
import { defineLanguage } from './scanner/scan.js'
import { characterLiteral, nestingSlashComments, quoted } from './scanner/syntax.js'

export const scala = defineLanguage({
  id: 'scala',
  extensions: ['scala', 'sc', 'sbt'],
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

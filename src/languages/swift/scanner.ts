import { Within, TOP_OR_MEMBER } from '../../syntax/scanner/grammar.js'
import { imports, named, titledTest } from '../../syntax/scanner/rules.js'
import { createScanner } from '../../syntax/scanner/scan.js'
import { namesAfterCommas } from '../../syntax/scanner/several.js'
import { nestingSlashComments, quoted } from '../../syntax/scanner/syntax.js'

export const swiftScanner = createScanner({
  braces: true,
  directives: true,
  embeddedCode: /(\\\([^)]{0,500}\))/,
  spans: [
    ...nestingSlashComments,
    {
      open: '#',
      pattern: /(#{1,16})("""|")/y,
      close: (opener) => opener[2]! + opener[1]!,
      reach: Infinity,
      raw: true,
    },
    quoted('"""', { reach: Infinity }),
    quoted('"', { interpolation: '\\(' }),
  ],
  prefix:
    /@\w+\(?|(?:public|private|fileprivate|internal|package|nonisolated|unowned)\(|(?:public|private|fileprivate|internal|package|open|final|static|override|required|convenience|mutating|nonmutating|lazy|weak|unowned|dynamic|indirect|optional|nonisolated|prefix|postfix|consuming|borrowing|class(?= +(?:func|var|let|subscript|override|final|public|open)\b))\s+(?=[\w@])/y,
  continuers: /^(?:->|where\b)/,
  listedNames: namesAfterCommas,
  rules: [
    imports(['import']),
    named('type', ['class', 'struct', 'enum', 'protocol', 'actor', 'typealias', 'associatedtype']),
    { kind: 'extension', keywords: ['extension'], match: /^extension\s+\[?(?<owner>(?:\w+\.)*)(?<name>\w+)/ },
    named('function', ['func', 'macro']),
    { kind: 'function', keywords: ['func'], match: /^func\s+(?<name>[^\s\w(]+)/ },
    { kind: 'method', keywords: ['init', 'deinit', 'subscript'], places: Within.member, match: /^(?<name>\w+)/ },
    named('value', ['let', 'var'], TOP_OR_MEMBER),
    named('value', ['case'], Within.member),
    titledTest(['describe', 'context', 'it'], /^\w+(?=\()/),
  ],
})

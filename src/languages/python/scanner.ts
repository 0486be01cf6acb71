import { TOP_OR_MEMBER } from '../../syntax/scanner/grammar.js'
import { imports, named } from '../../syntax/scanner/rules.js'
import { createScanner } from '../../syntax/scanner/scan.js'
import { namesBeforeValue } from '../../syntax/scanner/several.js'
import { lineComment, quoted } from '../../syntax/scanner/syntax.js'

const docstring = { role: 'docstring', reach: Infinity } as const

export const pythonScanner = createScanner({
  embeddedCode: /(\{[^{}\n]{1,200}\})/,
  spans: [lineComment('#'), quoted('"""', docstring), quoted("'''", docstring), quoted('"'), quoted("'")],
  listedNames: namesBeforeValue,
  rules: [
    { kind: 'function', keywords: ['def', 'async'], match: /^(?:async\s+)?def\s+(?<name>[^\s([]+)/ },
    named('type', ['class']),
    { kind: 'type', keywords: ['type'], match: /^type\s+(?<name>\w+)\s*[=[]/ },
    imports(['import', 'cimport']),
    imports(['from'], /^from\s+[\w.]+\s+(?:c?import\b|\\)/),
    { kind: 'namespace', keywords: ['cdef'], match: /^cdef extern\b/ },
    { kind: 'type', keywords: ['cdef', 'ctypedef'], match: /^\w+ (?:class|struct|enum|union|fused) (?<name>\w+)/ },
    { kind: 'function', keywords: ['cdef', 'cpdef'], match: /^\w+ [^=(]*?\b(?<name>\w+)\(/ },
    { kind: 'preamble', keywords: ['@'], match: /^@\w/ },
    {
      kind: 'value',
      places: TOP_OR_MEMBER,
      match:
        /^(?!(?:else|try|finally|except|lambda)\b)(?<name>[A-Za-z_\x80-\uffff][\w\x80-\uffff]*)(?:, ?\*?\w+){0,20}[ \t]*(?:=(?!=)|:\s*[^\s=])/,
    },
  ],
})

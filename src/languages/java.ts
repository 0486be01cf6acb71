import { matchMember } from './scanner/declarator.js'
import { enumMember, imports, named } from './scanner/rules.js'
import { defineLanguage } from './scanner/scan.js'
import { characterLiteral, quoted, slashComments } from './scanner/syntax.js'

export const java = defineLanguage({
  id: 'java',
  extensions: ['java'],
  braces: true,
  spans: [...slashComments, quoted('"""', { reach: Infinity }), quoted('"'), characterLiteral],
  prefix:
    /@(?=interface\b)|@[\w.]+(?: ?\()?|(?:public|protected|private|static|final|abstract|default|synchronized|native|transient|volatile|strictfp|sealed|non-sealed)(?:\s+|$)|\/\*.*?\*\/|<(?=[A-Z])/y,
  continuers: /^(?:extends|implements|permits|throws)\b/,
  rules: [
    imports(['import']),
    named('type', ['class', 'interface', 'enum']),
    { kind: 'type', keywords: ['record'], match: /^record\s+(?<name>\w+)\s*[(<]/ },
    { kind: 'function', match: matchMember },
    enumMember,
  ],
})

import { matchMember, readDeclarator } from '../../../syntax/scanner/declarator.js'
import { headerOf } from '../../../syntax/scanner/extent.js'
import { Within, TOP_OR_MEMBER } from '../../../syntax/scanner/grammar.js'
import { enumMember, imports, named } from '../../../syntax/scanner/rules.js'
import { createScanner } from '../../../syntax/scanner/scan.js'
import { namesAfterCommas } from '../../../syntax/scanner/several.js'
import { characterLiteral, quoted, slashComments } from '../../../syntax/scanner/syntax.js'

export const csharpScanner = createScanner({
  braces: true,
  directives: true,
  embeddedCode: /(\{[^{}\n]{1,200}\})/,
  spans: [
    ...slashComments,
    { open: '@', pattern: /@\$?"/y, close: '"', reach: Infinity, raw: true, doubles: true },
    { open: '"""', pattern: /"{3,16}/y, close: (opener) => opener[0], reach: Infinity, raw: true },
    quoted('"'),
    characterLiteral,
  ],
  prefix:
    /\[(?=[A-Za-z])|(?:public|protected|private|internal|file|static|sealed|abstract|virtual|override|readonly|partial|async|unsafe|extern|const|volatile|required|event|implicit|explicit|ref)(?:\s+(?=[\w(])|$)|new\s+(?=[\w<>[\]?]+\s+\w)/y,
  continuers: /^(?::|=>|where\b)/,
  listedNames: namesAfterCommas,
  rules: [
    { ...imports(['using', 'global'], /^(?:global )?using\s+(?!var\b)\w/), places: Within.top },
    { kind: 'namespace', keywords: ['namespace'], match: /^namespace\b/ },
    { kind: 'type', keywords: ['record'], match: /^record\s+(?:class\s+|struct\s+)?(?!with\b)(?<name>\w+)/ },
    named('type', ['class', 'struct', 'interface', 'enum']),
    {
      kind: 'type',
      keywords: ['delegate'],
      places: TOP_OR_MEMBER,
      match: (text, site) => ({ name: readDeclarator(headerOf(text, site))?.name }),
    },
    enumMember,
    { kind: 'function', match: matchMember },
  ],
})

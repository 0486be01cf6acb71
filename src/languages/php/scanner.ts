import { Within, TOP_OR_MEMBER } from '../../syntax/scanner/grammar.js'
import { imports, named, titledTest } from '../../syntax/scanner/rules.js'
import { createScanner } from '../../syntax/scanner/scan.js'
import { namesAfterCommas } from '../../syntax/scanner/several.js'
import { heredoc, lineComment, quoted, slashComments } from '../../syntax/scanner/syntax.js'

export const phpScanner = createScanner({
  braces: true,
  embeddedCode: /(\{\$[^}]{0,200}\}|\$\w+(?:->\w+)?)/,
  spans: [
    ...slashComments,
    lineComment('#', /#(?!\[)/y),
    heredoc(/<<< ?["']?(?<name>\w+)["']?/y),
    quoted('"', { reach: Infinity }),
    quoted("'", { reach: Infinity }),
    { open: '?>', close: '<?', reach: Infinity, raw: true },
  ],
  prefix: /#\[|(?:public|protected|private)\(|(?:public|protected|private|static|final|abstract|readonly|var)\s+/y,
  continuers: /^(?:extends|implements)\b/,
  listedNames: namesAfterCommas,
  rules: [
    { ...imports(['use']), places: Within.top },
    imports(['require', 'require_once', 'include', 'include_once'], /^\w+[\s(]/),
    { kind: 'namespace', keywords: ['namespace'], match: /^namespace\b/ },
    named('type', ['class', 'interface', 'trait', 'enum']),
    { kind: 'function', keywords: ['function'], match: /^function[\s&]+(?<name>[\w\x80-\uffff]+)/ },
    { kind: 'value', keywords: ['const'], places: TOP_OR_MEMBER, match: /^const\s+(?:[\w?|\\]+\s+)?(?<name>\w+)\s*=/ },
    named('value', ['case'], Within.member),
    { kind: 'value', keywords: ['define'], match: /^define\(\s*["'](?<name>\w+)["']/ },
    { ...titledTest(['it', 'test', 'describe']), places: Within.top | Within.local },
    { kind: 'value', places: Within.member, match: /^(?:[\w?|&\\()]+\s+)?\$(?<name>\w+)/ },
  ],
})

import { MAX_COLUMNS } from '../../syntax/scanner/characters.js'
import { headerOf } from '../../syntax/scanner/extent.js'
import { Within, TOP_OR_MEMBER, type RuleMatch, type LineSite } from '../../syntax/scanner/grammar.js'
import { imports, titledTest } from '../../syntax/scanner/rules.js'
import { createScanner } from '../../syntax/scanner/scan.js'
import { characterLiteral, lineComment, nestingComment, quoted } from '../../syntax/scanner/syntax.js'

const RESERVED = /^(?:module|where|deriving|infix[lr]?|default|foreign|let|in|if|then|else|case|do|type|data)\b/
const SIGNATURE = /^(?:pattern )?(?:([\w']+)|\(([^\w\s()]+)\))\s*(?:,[^:=]*)?::/
const INFIX_CLAUSE =
  /^(?:[A-Z][\w']*(?: [\w']+)*|[a-z_][\w']*|\([^=]*?\)|\[[^=\]]*\])\s+(?:`([\w']+)`|((?![=|!~@]\s|[!~][\w(])[-!#$%&*+./<=>?@\\^|~]+)\s)/
const CLAUSE = /^(?:([a-z_][\w']*)|\(([^\w\s()]+)\))(?:\s.*)?\s=(?:\s|$)/

/** What follows the keyword and the context of a declaration, as in `class Eq a => Ord a`. */
function declaredHead(text: string, site: LineSite): string {
  const header = headerOf(text, site).split(/\swhere\b|\s=\s/, 1)[0]!
  const context = header.lastIndexOf('=>')
  return context < 0 ? header.replace(/^\w+\s+(?:family\s+)?/, '') : header.slice(context + 2).trimStart()
}

function matchType(text: string, site: LineSite): RuleMatch {
  return { name: /^[A-Z][\w']*/.exec(declaredHead(text, site))?.[0] }
}

function matchInstance(text: string, site: LineSite): RuleMatch {
  const [, className, typeName] =
    /^([\w.']{1,200})(?:[^A-Z]*(?:[A-Z]\w*\.)*([A-Z][\w']*))?/.exec(declaredHead(text, site)) ?? []
  return { name: typeName ?? className }
}

function matchFunction(text: string, site: LineSite): RuleMatch | undefined {
  if (RESERVED.test(text) || (site.place === Within.top && site.source.indents[site.row] !== 0)) return undefined
  const header = /\s(?:::|=)\s/.test(text) ? text : headerOf(text, site).slice(0, MAX_COLUMNS)
  const signature = SIGNATURE.exec(header)
  const isRecordField =
    site.place === Within.member && site.scopeKeyword !== 'class' && site.scopeKeyword !== 'instance'
  if (isRecordField) return signature ? { name: signature[1], kind: 'value' } : undefined
  const match = signature ?? (/\s=(?:\s|$)/.test(header) ? (INFIX_CLAUSE.exec(header) ?? CLAUSE.exec(header)) : null)
  return match ? { name: match[1] ?? match[2] } : undefined
}

export const haskellScanner = createScanner({
  directives: true,
  mergesClauses: true,
  spans: [
    lineComment('--', /-{2,80}(?![!#$%&*+./<=>?@\\^|~])/y),
    nestingComment('{-', '-}'),
    { open: '[', pattern: /\[(?![edtp]\|)[a-z]\w{0,30}\|/y, close: '|]', reach: Infinity, raw: true },
    quoted('"'),
    { ...characterLiteral, pattern: /(?<![\w'])'(?:[^'\\]|\\.[^']{0,9})'/uy },
  ],
  rules: [
    imports(['import']),
    { kind: 'type', keywords: ['data', 'newtype', 'type', 'class'], places: Within.top, match: matchType },
    { kind: 'extension', keywords: ['instance'], match: matchInstance },
    titledTest(['describe', 'context', 'it', 'specify', 'prop', 'testCase', 'testGroup', 'testProperty']),
    { kind: 'function', places: TOP_OR_MEMBER, match: matchFunction },
  ],
})

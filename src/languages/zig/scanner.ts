import { Within, type RuleMatch, type LineSite } from '../../syntax/scanner/grammar.js'
import { named, titledTest } from '../../syntax/scanner/rules.js'
import { createScanner } from '../../syntax/scanner/scan.js'
import { characterLiteral, END_OF_LINE, lineComment, quoted } from '../../syntax/scanner/syntax.js'

const DECLARATION = /^\w+\s+(?:(?<plain>\w+)|@"(?<escaped>[^"]+)")[^=]*(?:=\s*(?<value>.*))?/
const CONTAINER = /^(?:(?:extern|packed)\s+)?(?:struct|enum|union|opaque|error)\s*[({]/

function matchDeclaration(text: string, { place }: LineSite): RuleMatch | undefined {
  const { plain, escaped, value = '' } = DECLARATION.exec(text)?.groups ?? {}
  const name = plain ?? escaped
  if (/^@(?:import|cImport)\(/.test(value)) return { kind: 'import' }
  if (CONTAINER.test(value)) return { name, kind: 'type' }
  return place === Within.local ? undefined : { name }
}

export const zigScanner = createScanner({
  braces: true,
  spans: [lineComment('//'), { open: '\\\\', close: END_OF_LINE, role: 'comment' }, quoted('"'), characterLiteral],
  prefix: /(?:pub|export|inline|noinline|threadlocal|extern(?: "\w+")?)\s+(?=\w)/y,
  rules: [
    named('function', ['fn']),
    { kind: 'value', keywords: ['const', 'var'], match: matchDeclaration },
    titledTest(['test']),
    named('test', ['test']),
    // The body of a generic type, which is a function that returns one.
    { kind: 'section', keywords: ['return'], match: /^return (?:extern |packed )?(?:struct|union|enum)\b.*\{$/ },
    { kind: 'value', places: Within.member, match: /^(?<name>\w+)(?:: (?!\{|for\b|while\b)|,| = )/ },
  ],
})

import { Place, type Match, type Site } from './scanner/grammar.js'
import { named, titledTest } from './scanner/rules.js'
import { defineLanguage } from './scanner/scan.js'
import { END_OF_LINE, characterLiteral, lineComment, quoted } from './scanner/syntax.js'

const DECLARATION = /^\w+\s+(?:(?<plain>\w+)|@"(?<escaped>[^"]+)")[^=]*(?:=\s*(?<value>.*))?/
const CONTAINER = /^(?:(?:extern|packed)\s+)?(?:struct|enum|union|opaque|error)\s*[({]/

function matchDeclaration(text: string, { place }: Site): Match | undefined {
  const { plain, escaped, value = '' } = DECLARATION.exec(text)?.groups ?? {}
  const name = plain ?? escaped
  if (/^@(?:import|cImport)\(/.test(value)) return { kind: 'import' }
  if (CONTAINER.test(value)) return { name, kind: 'type' }
  return place === Place.local ? undefined : { name }
}

export const zig = defineLanguage({
  id: 'zig',
  extensions: ['zig'],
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
    { kind: 'value', places: Place.member, match: /^(?<name>\w+)(?:: (?!\{|for\b|while\b)|,| = )/ },
  ],
})

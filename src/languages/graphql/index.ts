import { Within } from '../../syntax/scanner/grammar.js'
import { named } from '../../syntax/scanner/rules.js'
import { createScanner } from '../../syntax/scanner/scan.js'
import { blockComment, lineComment, quoted } from '../../syntax/scanner/syntax.js'
import { onlyDeclaring } from '../shared/hints.js'
import { impliedImports, type Import, type ScannedFile } from '../shared/imports.js'
import type { Language } from '../shared/language.js'

const scanner = createScanner({
  braces: true,
  // A description stands above what it describes, as a comment does.
  spans: [lineComment('#'), blockComment('"""', '"""'), lineComment('"', /(?<=^\s{0,40})"/y), quoted('"')],
  continuers: /^(?:[|&=@]|implements\b)/,
  listedNames: (text, { scopeKeyword }) =>
    scopeKeyword === 'enum'
      ? (/^[\w ]+/
          .exec(text)?.[0]
          .match(/ \w+/g)
          ?.map((name) => name.trim()) ?? [])
      : [],
  rules: [
    named('type', ['type', 'interface', 'input', 'enum', 'union', 'scalar'], Within.top),
    { kind: 'extension', keywords: ['extend'], places: Within.top, match: /^extend\s+\w+\s+(?<name>\w+)/ },
    named('function', ['query', 'mutation', 'subscription', 'fragment'], Within.top),
    { kind: 'function', keywords: ['directive'], places: Within.top, match: /^directive\s+@(?<name>\w+)/ },
    {
      kind: 'value',
      places: Within.member,
      match: (text, site) => (site.scopeKeyword === 'enum' ? { name: /^\w+/.exec(text)?.[0] } : undefined),
    },
    { kind: 'function', places: Within.member, match: /^(?<name>\w+)\s*\(/ },
    { kind: 'value', places: Within.member, match: /^(?<name>\w+)\s*[:@]/ },
  ],
})

/** The files of a schema are put together by a tool, so a type or a fragment is used without an import. */
function graphqlImports({ lines }: ScannedFile): Import[] {
  const written = lines.flatMap((line, row) => {
    const specifier = /^#\s*import\s[^"']*["']([^"'\t]+)["']/.exec(line)?.[1]
    return specifier === undefined ? [] : { specifier, line: row + 1 }
  })
  return [
    ...written,
    ...impliedImports(scanner.code!(lines), (code) => code.match(/\b[A-Z]\w*|(?<=\.\.\. ?)\w+/g) ?? []),
  ]
}

export const graphql: Language = {
  name: 'GraphQL',
  dialects: [
    { id: 'graphql', extensions: ['graphql', 'gql', 'graphqls'], scanner, isDeclarative: true, isContract: true },
  ],
  modules: {
    importsOf: graphqlImports,
    hintsOf: ({ definitions }) =>
      onlyDeclaring(definitions.flatMap(({ name, kind, depth }) => (depth === 0 && kind !== 'extension' ? name : []))),
    listsNoNames: true,
    loadResolver: () => import('../shared/declarative.js'),
    loadLinker: async () => (await import('../shared/contracts.js')).createLinker,
  },
}

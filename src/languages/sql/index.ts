import { onlyDeclaring } from '../shared/hints.js'
import { impliedImports, importsMatching, type Import, type ScannedFile } from '../shared/imports.js'
import type { Language } from '../shared/language.js'
import { sqlScanner } from './scanner.js'

/** The clients' commands that run another script. */
const INCLUDE = /^[ \t]*(?:\\(?:ir?|include\w*) +|:r +|source +|\.read +|@@?)["']?([\w./\\-]+\.sql)\b/gim
/** A name after a word that takes an object, or before arguments. */
const USED =
  /\b(?:from|join|into|update|table|references|exec|execute|call|on)\s+(?:(?:only|function|procedure|exists)\s+)?(?:[\w[\]"`]+\.){0,2}[["`]?(\w+)|\b(\w+)\]?\(/gi
const MODEL = /\bref\(\s*["'](\w+)["']/g

/** Names are compared in lower case and without their schema, which most statements leave out. */
function sqlImports(file: ScannedFile): Import[] {
  const code = file.lines.map((line) => line.replace(/--.*/, ''))
  return [
    ...importsMatching(file, INCLUDE),
    ...importsMatching(file, MODEL).map((model) => ({ ...model, specifier: `${model.specifier}.sql` })),
    ...impliedImports(code, (line) =>
      /^\s*create\s+(?!index|unique|trigger)/i.test(line) && !/\b(?:from|references)\b/i.test(line)
        ? []
        : [...line.slice(0, 2000).matchAll(USED)].map(([, object, routine]) => (object ?? routine)!.toLowerCase()),
    ),
  ]
}

export const sql: Language = {
  name: 'SQL',
  dialects: [
    {
      id: 'sql',
      extensions: ['sql', 'ddl', 'psql', 'pgsql', 'plsql', 'pks', 'pkb', 'tsql', 'mysql'],
      scanner: sqlScanner,
      isDeclarative: true,
    },
  ],
  modules: {
    importsOf: sqlImports,
    hintsOf: ({ definitions }) =>
      onlyDeclaring(
        definitions.flatMap(({ name, kind }) => (kind === 'value' || /\W/.test(name) ? [] : name.toLowerCase())),
      ),
    listsNoNames: true,
    loadResolver: () => import('../shared/declarative.js'),
    loadLinker: async () => (await import('../shared/declarative.js')).createLinker,
  },
}

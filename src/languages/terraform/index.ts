import { Within, type LineSite, type RuleMatch } from '../../syntax/scanner/grammar.js'
import { createScanner } from '../../syntax/scanner/scan.js'
import { heredoc, lineComment, quoted, slashComments } from '../../syntax/scanner/syntax.js'
import { onlyQuoting } from '../shared/hints.js'
import { importsMatching } from '../shared/imports.js'
import type { Language } from '../shared/language.js'

/** Each block under the address by which other blocks name it, such as `var.region` and `aws_vpc.main`. */
function matchBlock(text: string): RuleMatch | undefined {
  const [, keyword, first, second] = /^(\w+)\s+"?([\w-]+)"?(?:\s+"?([\w-]+)"?)?\s*\{/.exec(text) ?? []
  if (keyword === undefined) return undefined
  if (second !== undefined)
    return { name: second, owner: keyword === 'resource' ? first : `${keyword}.${first!}`, kind: 'type' }
  return { name: first, owner: keyword === 'variable' ? 'var' : keyword, kind: keyword === 'module' ? 'type' : 'value' }
}

function matchLocal(text: string, { scopeKeyword }: LineSite): RuleMatch | undefined {
  const name = scopeKeyword === 'locals' ? /^([\w-]+)\s*=/.exec(text)?.[1] : undefined
  return name === undefined ? undefined : { name, owner: 'local' }
}

const scanner = createScanner({
  braces: true,
  embeddedCode: /(\$\{[^}]{0,500}\})/,
  spans: [...slashComments, lineComment('#'), heredoc(/<<-?(?<name>\w+)/y), quoted('"', { interpolation: '${' })],
  rules: [
    { kind: 'namespace', keywords: ['locals'], places: Within.top, match: /^locals\s*\{/ },
    { kind: 'value', places: Within.top, match: matchLocal },
    { kind: 'value', places: Within.top, match: matchBlock },
  ],
})

export const terraform: Language = {
  name: 'Terraform',
  dialects: [{ id: 'hcl', extensions: ['tf', 'tofu', 'hcl'], scanner, isDeclarative: true }],
  files: { configs: /\.(?:tf|tofu)$/ },
  sharesFolderScope: true,
  modules: {
    importsOf: (file) =>
      importsMatching(file, /\b(?:source|config_path)[ \t]*=[ \t]*"(?:\$\{[\w.()]+\}\/)?([^"\s]+)"/g),
    hintsOf: onlyQuoting,
    importsFolders: true,
    loadResolver: () => import('./modules.js'),
    loadLinker: async () => (await import('./modules.js')).createLinker,
  },
}

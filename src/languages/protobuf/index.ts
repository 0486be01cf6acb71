import { Within } from '../../syntax/scanner/grammar.js'
import { imports, named } from '../../syntax/scanner/rules.js'
import { createScanner } from '../../syntax/scanner/scan.js'
import { quoted, slashComments } from '../../syntax/scanner/syntax.js'
import { onlyDeclaring } from '../shared/hints.js'
import { importsMatching } from '../shared/imports.js'
import type { Language } from '../shared/language.js'

const scanner = createScanner({
  braces: true,
  spans: [...slashComments, quoted('"'), quoted("'")],
  rules: [
    imports(['import'], /^import\s+(?:\w+\s+)?["']/),
    { kind: 'type', keywords: ['message', 'enum', 'service'], match: /^\w+\s+(?<name>\w+)\s*(?:\{|$)/ },
    { kind: 'extension', keywords: ['extend'], match: /^extend\s+(?:\w*\.)*(?<name>\w+)\s*(?:\{|$)/ },
    { kind: 'section', keywords: ['oneof'], match: /^oneof\s+\w+\s*(?:\{|$)/ },
    named('function', ['rpc'], Within.member),
    { kind: 'value', places: Within.member, match: /^(?!option\b)(?:[^=]{0,200}[\s>])?(?<name>\w+)\s*=/ },
  ],
})

export const protobuf: Language = {
  name: 'Protocol Buffers',
  dialects: [{ id: 'proto', extensions: ['proto'], scanner, isDeclarative: true, isContract: true }],
  modules: {
    importsOf: (file) => importsMatching(file, /^[ \t]*import[ \t]+(?:\w+[ \t]+)?["']([^"'\n\t]+)["']/gm),
    hintsOf: () => onlyDeclaring(),
    loadResolver: () => import('../shared/declarative.js'),
    loadLinker: async () => (await import('../shared/contracts.js')).createLinker,
  },
}

import type { Language } from '../shared/language.js'
import { dartHints, dartImports } from './imports.js'
import { pub } from './pub.js'
import { dartScanner } from './scanner.js'

export const dart: Language = {
  name: 'Dart',
  dialects: [
    {
      id: 'dart',
      extensions: ['dart'],
      interpreters: ['dart'],
      scanner: dartScanner,
      loadGrammar: async () => (await import('./parser.js')).dartGrammar,
    },
  ],
  files: { linters: /^analysis_options\.yaml$/, generated: /\.(?:freezed|mocks|pb\w+)\.dart$/ },
  modules: {
    importsOf: dartImports,
    hintsOf: dartHints,
    listsNoNames: true,
    needsManifest: true,
    loadResolver: () => import('./links.js'),
    loadLinker: async () => (await import('./links.js')).createLinker,
  },
  loadSymbolRules: async () => (await import('./symbols/rules.js')).symbolRules,
  ecosystems: [pub],
  tests: { runners: ['dart test', 'flutter test'], loadRunner: () => import('./runner.js') },
}

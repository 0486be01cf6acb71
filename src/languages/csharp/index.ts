import type { Language } from '../shared/language.js'
import { dotnet } from './projects/dotnet.js'
import { csharpHints, csharpImports } from './modules/imports.js'
import { razorScanner } from './syntax/razor.js'
import { csharpScanner } from './syntax/scanner.js'

export const csharp: Language = {
  name: 'C#',
  dialects: [
    {
      id: 'csharp',
      extensions: ['cs', 'csx'],
      scanner: csharpScanner,
      loadGrammar: async () => (await import('./syntax/parser.js')).csharpGrammar,
    },
    { id: 'razor', extensions: ['razor', 'cshtml'], scanner: razorScanner },
  ],
  files: {
    configs: /\.(?:props|targets|runsettings)$|^(?:global\.json|[nN]u[gG]et\.[cC]onfig)$/,
    linters: /^stylecop\.json$/,
    entryPoints: /^Program\.\w+$/,
    testFolders: /\.[A-Z]\w{0,30}(?:Tests?|Specs)(?:\.\w{1,30})?\/|\.Tests?\.\w{1,30}\//,
  },
  sharesFolderScope: true,
  modules: {
    importsOf: csharpImports,
    hintsOf: csharpHints,
    mayBeLoaded: (_, { declares }) => declares.length > 0,
    listsNoNames: true,
    loadResolver: () => import('./modules/resolver.js'),
    loadLinker: async () => (await import('./modules/links.js')).createLinker,
  },
  loadSymbolRules: async () => (await import('./symbols/rules.js')).symbolRules,
  ecosystems: [dotnet],
  tests: { runners: ['dotnet test'], loadRunner: () => import('./tests/runner.js') },
  programs: { launchers: [[/^dotnet$/, /\.(?:[cf]s|[cf]sproj|props|targets)$/]] },
}

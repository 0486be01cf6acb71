import { isNamedAfter } from '../shared/declared-names.js'
import type { Language } from '../shared/language.js'
import { composer } from './packages/composer.js'
import { phpHints, phpImports } from './imports.js'
import { phpScanner } from './scanner.js'

export const php: Language = {
  name: 'PHP',
  dialects: [
    {
      id: 'php',
      extensions: ['php', 'phtml'],
      interpreters: ['php'],
      openingTag: '<?php',
      scanner: phpScanner,
      loadGrammar: async () => (await import('./parser.js')).phpGrammar,
    },
  ],
  files: {
    configs: /^phpunit(?:\.dist)?\.xml(?:\.dist)?$/,
    linters:
      /^(?:phpstan(?:\.dist)?\.neon(?:\.dist)?|\.php-cs-fixer(?:\.dist)?\.php|\.?phpcs\.xml(?:\.dist)?|psalm\.xml)$/,
    housekeeping: /^phpstan-baseline\.neon$/,
    tests: /\.phpt$/,
  },
  sharesFolderScope: true,
  modules: {
    importsOf: phpImports,
    hintsOf: phpHints,
    mayBeLoaded: (path, { declares }) => declares.some((name) => isNamedAfter(path, name)),
    listsNoNames: true,
    loadResolver: () => import('./resolver.js'),
    loadLinker: async () => (await import('./links.js')).createLinker,
  },
  loadSymbolRules: async () => (await import('./symbols/rules.js')).symbolRules,
  ecosystems: [composer],
  tests: { runners: ['PHPUnit', 'Pest'], loadRunner: () => import('./tests/runner.js') },
  programs: { endings: ['.php'] },
}

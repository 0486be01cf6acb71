import type { Language } from '../shared/language.js'
import { phpScanner } from './scanner.js'

export const php: Language = {
  name: 'PHP',
  dialects: [
    {
      id: 'php',
      extensions: ['php', 'phtml'],
      scanner: phpScanner,
      loadGrammar: async () => (await import('./parser.js')).phpGrammar,
    },
  ],
  files: { manifests: /^composer\.json$/, linters: /^phpstan(?:\.dist)?\.neon(?:\.dist)?$/, tests: /\.phpt$/ },
  sharesFolderScope: true,
  programs: { endings: ['.php'] },
}

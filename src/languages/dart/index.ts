import type { Language } from '../shared/language.js'
import { dartScanner } from './scanner.js'

export const dart: Language = {
  name: 'Dart',
  dialects: [
    {
      id: 'dart',
      extensions: ['dart'],
      scanner: dartScanner,
      loadGrammar: async () => (await import('./parser.js')).dartGrammar,
    },
  ],
  files: { manifests: /^pubspec\.yaml$/, linters: /^analysis_options\.yaml$/, generated: /\.(?:freezed|mocks)\.dart$/ },
}

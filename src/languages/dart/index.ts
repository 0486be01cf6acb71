import type { Language } from '../shared/language.js'

export const dart: Language = {
  name: 'Dart',
  dialects: [{ id: 'dart', extensions: ['dart'], loadGrammar: async () => (await import('./parser.js')).dartGrammar }],
  files: { unscanned: /\.dart$/ },
}

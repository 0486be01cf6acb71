import type { Language } from '../shared/language.js'
import { restructuredtextScanner } from './scanner.js'

export const restructuredtext: Language = {
  name: 'reStructuredText',
  dialects: [
    {
      id: 'rst',
      extensions: ['rst', 'rest'],
      scanner: restructuredtextScanner,
      isProse: true,
      outlinesPlainText: true,
    },
  ],
}

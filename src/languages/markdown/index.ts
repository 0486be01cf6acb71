import type { Language } from '../shared/language.js'
import { markdownScanner } from './scanner.js'

export const markdown: Language = {
  name: 'Markdown',
  dialects: [{ id: 'markdown', extensions: ['md', 'mdx', 'markdown'], scanner: markdownScanner, isProse: true }],
  files: { linking: /\.mdx$/ },
}

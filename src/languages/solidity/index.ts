import type { Language } from '../shared/language.js'

export const solidity: Language = {
  name: 'Solidity',
  dialects: [
    { id: 'sol', extensions: ['sol'], loadGrammar: async () => (await import('./parser.js')).solidityGrammar },
  ],
  files: { unscanned: /\.sol$/ },
}

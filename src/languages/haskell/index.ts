import type { Language } from '../shared/language.js'
import { haskellScanner } from './scanner.js'

export const haskell: Language = {
  name: 'Haskell',
  dialects: [{ id: 'haskell', extensions: ['hs', 'hsc'], scanner: haskellScanner }],
  files: { manifests: /\.cabal$/, linters: /^\.hlint\.yaml$/ },
  sharesFolderScope: true,
}

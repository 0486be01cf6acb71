import type { Language } from '../shared/language.js'
import { outlineToml } from './keys.js'

export const toml: Language = {
  name: 'TOML',
  dialects: [{ id: 'toml', extensions: ['toml'], scanner: { outline: outlineToml }, isData: true }],
}

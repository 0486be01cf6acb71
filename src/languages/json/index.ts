import type { Language } from '../shared/language.js'
import { outlineJson } from './keys.js'

export const json: Language = {
  name: 'JSON',
  dialects: [{ id: 'json', extensions: ['json', 'jsonc', 'json5'], scanner: { outline: outlineJson }, isData: true }],
}

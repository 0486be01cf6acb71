import type { Language } from '../shared/language.js'
import { outlineYaml } from './keys.js'

export const yaml: Language = {
  name: 'YAML',
  dialects: [{ id: 'yaml', extensions: ['yml', 'yaml'], scanner: { outline: outlineYaml }, isData: true }],
}

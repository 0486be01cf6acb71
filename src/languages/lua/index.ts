import type { Language } from '../shared/language.js'
import { luaScanner } from './scanner.js'

export const lua: Language = {
  name: 'Lua',
  dialects: [{ id: 'lua', extensions: ['lua', 'luau'], scanner: luaScanner }],
  files: { manifests: /\.rockspec$/, linters: /^(?:\.luacheckrc|selene\.toml)$/ },
  sharesFolderScope: true,
  programs: { endings: ['.lua', '/init.lua'] },
}

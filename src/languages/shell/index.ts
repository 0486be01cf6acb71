import type { Language } from '../shared/language.js'
import { shellScanner } from './scanner.js'

export const shell: Language = {
  name: 'Shell',
  dialects: [
    {
      id: 'bash',
      extensions: ['sh', 'bash', 'zsh', 'ksh', 'bats'],
      fileNames: ['.bashrc', '.zshrc'],
      interpreters: ['sh', 'bash', 'zsh', 'dash', 'ksh', 'bats'],
      scanner: shellScanner,
    },
  ],
  files: { linters: /^\.shellcheckrc$/, tests: /\.bats$/ },
  sharesFolderScope: true,
  programs: { holdsCommands: /\.(?:sh|bash|zsh)$/i, shebang: /^#!.{0,60}sh\b/ },
}

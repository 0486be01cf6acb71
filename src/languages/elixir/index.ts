import type { Language } from '../shared/language.js'
import { elixirScanner } from './scanner.js'

export const elixir: Language = {
  name: 'Elixir',
  dialects: [{ id: 'elixir', extensions: ['ex', 'exs'], scanner: elixirScanner }],
  files: { manifests: /^mix\.exs$/, linters: /^\.credo\.exs$/, nameLine: /\bapp: :/ },
  sharesFolderScope: true,
  programs: { launchers: [[/^mix$/, /\.exs?$/]] },
}

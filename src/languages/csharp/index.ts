import type { Language } from '../shared/language.js'
import { csharpScanner } from './scanner.js'

export const csharp: Language = {
  name: 'C#',
  dialects: [
    {
      id: 'csharp',
      extensions: ['cs', 'csx'],
      scanner: csharpScanner,
      loadGrammar: async () => (await import('./parser.js')).csharpGrammar,
    },
  ],
  files: { manifests: /\.csproj$/, configs: /\.(?:fsproj|sln|props)$/, entryPoints: /^Program\.\w+$/ },
  sharesFolderScope: true,
  programs: { launchers: [[/^dotnet$/, /\.(?:[cf]s|[cf]sproj|props|targets)$/]] },
}

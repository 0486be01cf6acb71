import type { Language } from '../shared/language.js'
import { rubyScanner } from './scanner.js'

export const ruby: Language = {
  name: 'Ruby',
  dialects: [
    {
      id: 'ruby',
      extensions: ['rb', 'rake', 'gemspec', 'ru', 'rbi'],
      fileNames: ['rakefile', 'gemfile', 'guardfile', 'podfile', 'fastfile', 'vagrantfile', 'brewfile'],
      interpreters: ['ruby'],
      scanner: rubyScanner,
      loadGrammar: async () => (await import('./parser.js')).rubyGrammar,
    },
  ],
  files: {
    manifests: /\.gemspec$|^Gemfile$/,
    configs: /^\w{0,20}(?:Gem|Rake|Pod)file(?:\..*)?$/,
    linters: /^\.rubocop\.yml$/,
    declarations: /\.rb[is]$/,
    nameLine: /Gem::Specification/,
  },
  sharesFolderScope: true,
  programs: {
    launchers: [
      [/^rake$/, /^Rakefile$/],
      [/^bundle$/, /^Gemfile$/],
    ],
    endings: ['.rb'],
    others: /(?:Gem|Rake)file$/i,
  },
}

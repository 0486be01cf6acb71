import type { Language } from '../shared/language.js'
import { cScanner } from './scanner.js'

export const c: Language = {
  name: 'C and C++',
  dialects: [
    {
      id: 'c',
      extensions: ['c', 'h'],
      scanner: cScanner,
      // A header may be in either language, and the grammar of C++ reads both.
      loadGrammar: async (extension) => {
        const { cGrammar, cppGrammar } = await import('./parser.js')
        return extension === 'h' ? cppGrammar : cGrammar
      },
    },
    {
      id: 'cpp',
      extensions: ['cc', 'cpp', 'cxx', 'c++', 'hh', 'hpp', 'hxx', 'h++', 'inl', 'ipp', 'tpp', 'cu', 'cuh'],
      scanner: cScanner,
      loadGrammar: async () => (await import('./parser.js')).cppGrammar,
    },
  ],
  files: {
    manifests: /^(?:CMakeLists\.txt|meson\.build|configure\.ac)$/,
    configs: /\.cmake$/,
    linters: /^\.clang-tidy$/,
    headers: /\.(?:h|hh|hpp|hxx)$/,
    nameLine: /^project\(/,
  },
  sharesFolderScope: true,
}

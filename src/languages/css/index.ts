import { onlyQuoting } from '../shared/hints.js'
import type { Dialect, Language } from '../shared/language.js'
import { styleImports } from './imports.js'
import { styleScanner } from './scanner.js'

const dialect = (id: string, extensions = [id]): Dialect => ({
  id,
  extensions,
  scanner: styleScanner(id),
  isDeclarative: true,
})

export const css: Language = {
  name: 'CSS, Sass and Less',
  dialects: [dialect('css', ['css', 'pcss', 'postcss']), dialect('scss'), dialect('sass'), dialect('less')],
  files: { markup: /\.(?:p?css|postcss|s[ac]ss|less)$/i, bundles: /\.css$/i },
  modules: {
    importsOf: styleImports,
    hintsOf: onlyQuoting,
    loadResolver: () => import('./resolver.js'),
    loadLinker: async () => (await import('../shared/declarative.js')).createLinker,
  },
}

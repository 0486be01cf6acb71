import type { Dialect, Language } from '../shared/language.js'
import { javascriptHints, javascriptImports } from './imports.js'
import { COMPILER_CONFIG } from './modules/module-files.js'
import { npm } from './modules/npm.js'
import { javascriptPrograms } from './programs.js'
import { javascriptScanner, outlineComponent } from './scanner.js'

const FRAME = /^at (?:(?:async |new )?(\S{1,200}) (?:\[as \w+\] )?\()?([^\s()]{1,300}?):(\d+)(?::\d+)?\)?$/

const component = (id: string): Dialect => ({
  id,
  extensions: [id],
  scanner: { outline: outlineComponent },
  loadGrammar: async () => (await import('./parser.js')).componentGrammar,
})

export const javascript: Language = {
  name: 'JavaScript',
  dialects: [
    {
      id: 'javascript',
      extensions: ['js', 'jsx', 'mjs', 'cjs'],
      interpreters: ['node', 'nodejs', 'zx'],
      scanner: javascriptScanner,
      loadGrammar: async () => (await import('./parser.js')).javascriptGrammar,
    },
    {
      id: 'typescript',
      extensions: ['ts', 'tsx', 'mts', 'cts'],
      interpreters: ['tsx', 'ts-node', 'deno', 'bun'],
      scanner: javascriptScanner,
      loadGrammar: async (extension) => {
        const { tsxGrammar, typescriptGrammar } = await import('./parser.js')
        return extension === 'tsx' ? tsxGrammar : typescriptGrammar
      },
    },
    { id: 'glimmer', extensions: ['gjs', 'gts'], scanner: javascriptScanner },
    component('vue'),
    component('svelte'),
    component('astro'),
    component('riot'),
  ],
  files: {
    manifests: /^deno\.jsonc?$/,
    lockfiles: /^npm-shrinkwrap\.json$/,
    configs: COMPILER_CONFIG,
    linters: /^(?:eslint\.config\.\w+|\.eslintrc(?:\.\w+)?|biome\.jsonc?|\.oxlintrc\.json)$/,
    housekeeping:
      /^(?:\.(?:prettier(?:rc|ignore)|eslintignore|npmignore|lintstagedrc|releaserc|release-it|stylelintrc|commitlintrc|size-limit|oxfmtrc)(?:\.\w+)?|(?:prettier|commitlint|lint-staged|release|stylelint|knip|typedoc)\.config\.\w+|(?:knip|typedoc|dprint|bower|lerna)\.jsonc?)$/,
    declarations: /\.d\.[cm]?ts$/,
    embedding: /\.mdx$/,
    generated: /_(?:pb|grpc_pb|connect)\.(?:d\.)?[cm]?[jt]s$|\.graphql\.[jt]s$/,
    generatedPaths: /(?:^|\/)__generated__\//,
    bundles: /\.[cm]?js$/i,
    folderModules: /^index$/,
    moduleRoots: /^index\.[cm]?[jt]sx?$/,
    lintSection: /"eslintConfig"/,
  },
  isOverload: (lines) => !/\}\s*$/.test(lines.at(-1)!) || /\): \{[^{}]*\}\s*$/.test(lines.at(-1)!),
  frameOf(line) {
    const match = FRAME.exec(line)
    return match ? { path: match[2], line: match[3], function: match[1] } : undefined
  },
  modules: {
    importsOf: javascriptImports,
    hintsOf: javascriptHints,

    configs: COMPILER_CONFIG,
    runsAnyFile: true,
    loadResolver: () => import('./modules/resolver.js'),
    loadLinker: async () => (await import('./links.js')).createLinker,
  },
  loadSymbolRules: async () => (await import('./symbols/rules.js')).symbolRules,
  loadStructureRules: async () => (await import('./structure.js')).structureRules,
  loadDependencyRules: async () => (await import('./dependencies/rules.js')).dependencyRules,
  ecosystems: [npm],
  tests: {
    runners: ['Vitest', 'Jest', 'Mocha', 'Playwright', 'node --test', 'Bun', 'Deno'],
    loadRunner: () => import('./tests/runner.js'),
  },
  programs: javascriptPrograms,
}

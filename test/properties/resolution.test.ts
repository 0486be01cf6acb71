import { createRequire } from 'node:module'
import { relative } from 'node:path'
import fc from 'fast-check'
import ts from 'typescript'
import { expect, test } from 'vitest'
import { createResolver } from '../../src/languages/javascript/modules/resolver.js'
import { plainFolder } from '../support/project.js'
import { runs } from './arbitraries.js'

const STEMS = [
  'index',
  'a',
  'a/index',
  'a/b',
  'a/b/index',
  'a.b',
  'a.ios',
  'lib/a',
  'lib/index',
  'lib/a/index',
  'made/a',
]
const ENDINGS = ['.js', '.js', '.ts', '.ts', '.tsx', '.jsx', '.json', '.mjs', '.mts', '.cjs', '.cts', '.d.ts']
const RELATIVE = [
  '.',
  '..',
  './',
  '../',
  './a',
  './a/',
  './a/.',
  './b',
  '../a',
  './a.b',
  '../lib',
  '../lib/a',
  './a/b',
  '../a/b/..',
]
const SPECIFIERS = [
  ...[...RELATIVE, './a.js', '../a.js', './a.mjs', './a.cjs', './a.jsx', './a.json', './index.js'],
  ...['shop', 'shop/a', 'shop/a.js', 'shop/lib/a', '#a', '#a/b', '@/a', '@/a.js', '@one', 'a', 'lib/a'],
]
const FOLDERS = ['.', 'a', 'lib']

const file = fc.tuple(fc.constantFrom(...STEMS), fc.constantFrom(...ENDINGS)).map((parts) => parts.join(''))
const place = fc.oneof(file, fc.constantFrom(...STEMS, 'lib')).map((path) => `./${path}`)
const pattern = fc.constantFrom('./*', './*.js', './lib/*.js', './a/*.js', './*/index.js')
const conditional = (target) =>
  fc.oneof(
    target,
    fc.record(
      { types: target, import: target, node: target, default: target },
      { requiredKeys: [], noNullPrototype: true },
    ),
  )
const some = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true })

const tree = fc.record({
  files: fc.uniqueArray(file, { minLength: 12, maxLength: 40, size: 'max' }),
  manifest: some({
    main: place,
    types: place,
    exports: fc.oneof(
      conditional(place),
      some({ '.': conditional(place), './a': conditional(place), './*': conditional(pattern), './lib/*': pattern }),
    ),
    imports: some({ '#a': conditional(place), '#a/*': conditional(pattern) }),
  }),
  inner: fc.option(some({ main: fc.constantFrom('b', 'b.js', './b/', '../lib/a'), types: fc.constant('b.d.ts') })),
  options: some({
    baseUrl: fc.constantFrom('..', '../lib'),
    paths: some({
      '@/*': fc.subarray(['../*', '${configDir}/lib/*', '*'], { minLength: 1 }),
      '@one': fc.tuple(place),
      '*': fc.constant(['../made/*']),
    }),
    rootDirs: fc.constant(['../lib', '../made', '../a']),
    moduleSuffixes: fc.constant(['.b', '']),
  }),
  resolution: fc.constantFrom(['commonjs', 'node10'], ['nodenext', 'nodenext'], ['esnext', 'bundler']),
})

test('an import leads to the file that Node would load, and to the one that the compiler would', () => {
  const answered = { node: 0, compiler: 0, targets: 0 }
  fc.assert(
    fc.property(tree, ({ files, manifest, inner, options, resolution: [module, moduleResolution] }) => {
      const json = {
        'package.json': { name: 'shop', ...manifest },
        ...(inner && { 'a/package.json': inner }),
        'config/base.json': { compilerOptions: { ...options, module, moduleResolution, allowJs: true } },
        'tsconfig.json': { extends: './config/base.json' },
      }
      const project = plainFolder({ ...Object.fromEntries(files.map((path) => [path, '{}'])), ...json })
      const paths = [...files, ...Object.keys(json)].sort()
      const resolve = createResolver({
        paths,
        isFile: (path) => paths.includes(path),
        json: (path) => json[path],
        packages: [],
      })
      const host = { ...ts.sys, readDirectory: () => [], onUnRecoverableConfigFileDiagnostic: () => undefined }
      const compilerOptions = ts.getParsedCommandLineOfConfigFile(project.path('tsconfig.json'), {}, host).options
      const oracles = {
        node(from, specifier) {
          try {
            return createRequire(from).resolve(specifier)
          } catch {
            return undefined
          }
        },
        compiler: (from, specifier) =>
          ts.resolveModuleName(specifier, from, compilerOptions, ts.sys).resolvedModule?.resolvedFileName,
      }

      for (const [name, oracle] of Object.entries(oracles))
        for (const folder of FOLDERS)
          for (const specifier of SPECIFIERS) {
            const from = `${folder}/user.${name === 'node' ? 'js' : 'ts'}`.replace('./', '')
            const found = oracle(project.path(from), specifier)
            if (!found || !paths.includes(relative(project.root, found))) continue
            const targets = resolve(from, { specifier, line: 1 })
            answered[name]++
            answered.targets += targets.length
            expect(targets, `${name}: ${specifier} in ${from}`).toContain(relative(project.root, found))
          }
    }),
    runs(60),
  )

  // Both had much to say, and it was not met by naming every file.
  expect(Math.min(answered.node, answered.compiler)).toBeGreaterThan(500)
  expect(answered.targets / (answered.node + answered.compiler)).toBeLessThan(5)
})

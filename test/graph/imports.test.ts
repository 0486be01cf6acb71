import { expect, test } from 'vitest'
import { repository } from '../support/project.js'

/** Where each import of the file leads; what comes from outside keeps its specifier. */
async function importsOf(path, files) {
  const { data, error } = await repository(files).inspect(path)
  expect(error).toBeUndefined()
  return data.imports.map((entry) => entry.path ?? entry.specifier)
}

const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, '\n']))

test('JavaScript: every form of import, and none in a comment or a string', async () => {
  const source = [
    "import a from './a.js'",
    "import {\n  b,\n} from './b'",
    "import './c.css?inline'",
    "export * from './d'",
    "const e = require('./e.cjs')",
    "async function load() {\n  return import(/* lazy */ './f.vue')\n}",
    "// import no from './no'",
    'const text = "require(\'./no\')"',
    "const code = `\nimport no from './no'\n`",
    "const query = Array.from('./no')",
    "import fs from 'node:fs'",
  ].join('\n')
  const files = empty('a.ts', 'b.tsx', 'c.css', 'd/index.js', 'e.cjs', 'f.vue', 'no.ts')

  expect(await importsOf('main.ts', { 'main.ts': source, ...files })).toEqual([
    'a.ts',
    'b.tsx',
    'c.css',
    'd/index.js',
    'e.cjs',
    'f.vue',
    'node:fs',
  ])
})

test('JavaScript: tsconfig paths, private imports and workspaces whose build is not there', async () => {
  const found = await importsOf('app/src/Main.vue', {
    'package.json': { workspaces: ['app', 'ui'] },
    'tsconfig.base.json': '{ "compilerOptions": { "paths": { "@/*": ["./nowhere/*", "./app/src/*"] } }, }',
    'app/tsconfig.json': { extends: '../tsconfig.base' },
    'app/package.json': { name: 'app', imports: { '#db': './src/db.js' } },
    'app/src/Main.vue':
      "<script setup>\nimport '@/util'\nimport '#db'\nimport '@x/ui'\nimport '@x/ui/button'\n</script>\n",
    'ui/package.json': { name: '@x/ui', exports: { '.': { import: './dist/index.mjs' }, './*': './dist/parts/*.js' } },
    ...empty('app/src/util.ts', 'app/src/db.ts', 'ui/src/index.ts', 'ui/src/parts/button.tsx'),
  })

  expect(found).toEqual(['app/src/util.ts', 'app/src/db.ts', 'ui/src/index.ts', 'ui/src/parts/button.tsx'])
})

test('Python: relative imports, submodules and a src layout', async () => {
  const source =
    'import json, shop.tax as t\nfrom . import (\n    cart,  # a, b\n    NAME,\n)\nfrom ..db.models import Order\n\ndef late():\n    from shop import mail\n"""\nimport shop.no\n"""\n'
  const modules = ['__init__', 'tax', 'mail', 'no', 'web/__init__', 'web/cart', 'web/json', 'db/models'].map(
    (name) => `src/shop/${name}.py`,
  )

  expect(await importsOf('src/shop/web/views.py', { 'src/shop/web/views.py': source, ...empty(...modules) })).toEqual([
    'src/shop/tax.py',
    'src/shop/web/__init__.py',
    'src/shop/web/cart.py',
    'src/shop/db/models.py',
    'src/shop/mail.py',
    'json',
  ])
})

test('Go: packages of this module and of another here', async () => {
  const found = await importsOf('main.go', {
    'go.mod': 'module example.com/shop\n',
    'kit/go.mod': 'module example.com/kit\n',
    'main.go':
      'package main\n\nimport (\n\t"fmt"\n\t// "example.com/shop/no"\n\tstore "example.com/shop/db"\n)\nimport _ "example.com/kit"\n',
    ...empty('db/a.go', 'db/b.go', 'kit/kit.go', 'no/no.go'),
  })

  expect(found).toEqual(['db', 'kit', 'fmt'])
})

test('Rust: modules, groups and a renamed crate', async () => {
  const found = await importsOf('api/src/web/mod.rs', {
    'Cargo.toml': '[workspace]\nmembers = ["api", "store"]\n',
    'api/Cargo.toml': '[package]\nname = "api"\n[dependencies]\nthe-db = { path = "../store", package = "store" }\n',
    'store/Cargo.toml': '[package]\nname = "store"\n',
    'api/src/web/mod.rs':
      'pub mod routes;\nuse crate::{\n    auth::{self, token::Token as T},\n    Error,\n};\npub(crate) use super::mail::send;\nuse the_db::rows::*;\nuse std::fmt;\n',
    ...empty(
      ...['lib', 'auth', 'auth/token', 'mail/mod', 'web/routes'].map((name) => `api/src/${name}.rs`),
      'store/src/lib.rs',
      'store/src/rows.rs',
    ),
  })

  expect(found).toEqual([
    ...['web/routes', 'auth', 'auth/token', 'lib', 'mail/mod'].map((name) => `api/src/${name}.rs`),
    'store/src/rows.rs',
    'std::fmt',
  ])
})

test('Java: classes, members and whole packages', async () => {
  const at = (name) => `src/main/java/org/shop/${name}`
  const found = await importsOf(at('App.java'), {
    [at('App.java')]:
      'package org.shop;\nimport java.util.List;\nimport org.shop.db.Order.Line;\nimport static org.shop.Money.round;\nimport org.shop.web.*;\nclass App {}\n',
    [at('db/Order.java')]: 'package org.shop.db;\n',
    [at('old/Order.java')]: 'package org.shop.old;\n',
    [at('Money.kt')]: 'package org.shop\n',
    [at('web/Page.java')]: 'package org.shop.web;\n',
    [at('List.java')]: 'package org.shop;\n',
  })

  expect(found).toEqual([at('db/Order.java'), at('Money.kt'), at('web'), 'java.util.List'])
})

test('an import leads elsewhere once a file is added, although its own file did not change', async () => {
  const project = repository({ 'main.ts': "import './part'\n", 'part/index.ts': '\n' })
  expect((await project.inspect('main.ts')).data.imports[0].path).toBe('part/index.ts')

  expect((await project.write({ 'part.ts': '\n' }).inspect('main.ts')).data.imports[0].path).toBe('part.ts')
})

test('Kotlin: by the package line and by definitions, wherever the files lie', async () => {
  const found = await importsOf('src/App.kt', {
    'src/App.kt': 'package shop\nimport shop.sync.withLock\nimport shop.flow.*\nimport shop.sync.other.Generated\n',
    'src/locks/Mutex.kt': 'package shop.sync\nfun withLock() {}\n',
    'src/locks/Other.kt': 'package shop.sync\nfun other() {}\n',
    'src/streams/Flow.kt': 'package shop.flow\n',
    'test/shop/flow/FlowTest.kt': 'package shop.flow\n',
  })

  expect(found).toEqual(['src/locks/Mutex.kt', 'src/streams', 'shop.sync.other.Generated'])
})

import { expect, onTestFinished, test } from 'vitest'
import { LANGUAGES } from '../../src/languages/lookup.js'
import { fixture } from '../support/fixtures.js'
import { repository } from '../support/project.js'

const FILES = {
  'ci.yml': 'jobs:\n  lint:\n    run: lint\n  test:\n    run: check\n    retry_limit: 2\n',
  'package.json': '{\n  "version": "1.0.0",\n  "scripts": {\n    "version": "bump"\n  }\n}\n',
  'pyproject.toml': '[project]\nname = "a"\n\n[tool.ruff.lint]\nselect = []\n',
  Makefile: 'all:\n\tcc a.c\n\nrelease-notes:\n\techo a\n',
  'styles/nav.scss': '$brand-color: teal;\n.nav-bar {\n  color: $brand-color;\n}\n.cache { top: 0 }\n',
  'infra/vars.tf': 'variable "retention_days" {\n  default = 4\n}\n',
  'api/post.proto': 'message ParcelLabel {\n  string code = 1;\n}\n',
  'api/client.ts':
    'export interface ParcelLabel { code: string }\nexport const label = (a: ParcelLabel): ParcelLabel => a\n',
  'src/Card.astro':
    '---\nfunction shortTitle() {}\n---\n<h1>{shortTitle()}</h1>\n---\n<script>const clicks = 1</script>\n',
  'src/use.js': 'use("nav-bar nav-bar", retry_limit, retry_limit, retention_days, retention_days, "brand-color")\n',
  'src/cache.js': '// The cache. A cache holds what the cache was given.\nexport const store = new Map()\n',
}
const project = repository(FILES)

test.each([
  ['ci.yml#jobs.test', '  test:\n    run: check\n    retry_limit: 2'],
  ['package.json#version', '  "version": "1.0.0",'],
  ['pyproject.toml#tool.ruff', '[tool.ruff.lint]\nselect = []'],
  ['Makefile#release-notes', 'release-notes:\n\techo a'],
  ['styles/nav.scss#.nav-bar', '.nav-bar {\n  color: $brand-color;\n}'],
  ['styles/nav.scss#$brand-color', '$brand-color: teal;'],
  ['infra/vars.tf#var.retention_days', FILES['infra/vars.tf'].trim()],
  ['src/Card.astro#shortTitle', 'function shortTitle() {}'],
  ['src/Card.astro#clicks', '<script>const clicks = 1</script>'],
])('read %s', async (ref, text) => {
  expect((await project.read(ref)).data.text.trimEnd()).toBe(text)
})

test.each([
  ['retry_limit', 'ci.yml'],
  ['nav-bar', 'styles/nav.scss'],
  ['.nav-bar', 'styles/nav.scss'],
  ['$brand-color', 'styles/nav.scss'],
  ['retention_days', 'infra/vars.tf'],
  ['release-notes', 'Makefile'],
  ['ParcelLabel', 'api/post.proto'],
])('%s is defined in %s, which comes before what uses or repeats it', async (name, path) => {
  const [context, where, search] = [await project.context(name), await project.where(name), await project.search(name)]

  expect(context.data.items[0].path).toBe(path)
  expect(where.data.matches.find(({ kind }) => kind === 'definition').path).toBe(path)
  expect(search.data.files.find((file) => file.path === path).hits[0].kind).toBe('definition')
})

test('a plain word asks for its subject, and not for a selector', async () => {
  expect((await project.context('cache')).data.items[0].path).toBe('src/cache.js')
})

test('only the languages of the repository are loaded', async () => {
  const loaded = new Set()
  for (const language of LANGUAGES)
    for (const part of [
      language,
      language.modules,
      language.tests,
      ...(language.ecosystems ?? []),
      ...language.dialects,
    ])
      for (const [key, load] of Object.entries(part ?? {}).filter(([name]) => name.startsWith('load'))) {
        part[key] = (...args) => (loaded.add(language.name), load(...args))
        onTestFinished(() => void (part[key] = load))
      }
  const shop = repository(fixture('bundler'))
  await Promise.all([
    shop.orient(),
    shop.context('checkout'),
    shop.refs('total'),
    shop.tests({ paths: ['price/lib/price.rb'] }),
  ])

  expect([...loaded]).toEqual(['Ruby'])
})

test.each([
  ['bundler', { '.rspec': '' }, 'ruby', 'bundle exec rspec'],
  ['composer', { 'composer.json': { 'require-dev': { 'phpunit/phpunit': '^11' } } }, 'php', 'vendor/bin/phpunit'],
  ['dotnet', {}, 'csharp', 'dotnet test Shop.slnx'],
  ['mix', {}, 'elixir', 'mix test'],
  ['cmake', {}, 'c', expect.stringContaining('ctest --test-dir build')],
  ['pub', { 'test/a_test.dart': '' }, 'dart', 'dart test'],
])(
  'orient names the stack and the test command of %s before those of its scripts',
  async (name, more, language, command) => {
    const client = { 'package.json': { name: 'client', scripts: { test: 'jest' } }, 'client.js': '\n' }
    const gemfile = name === 'bundler' ? {} : { Gemfile: "gem 'jekyll'\n" }
    const { data } = await repository({ ...fixture(name), ...client, ...gemfile, ...more }).orient()

    expect([data.stack.languages[0], data.commands[0]]).toEqual([language, command])
    expect(data.stack.tools.filter((tool) => tool === name || tool === 'bundler')).toEqual([name])
  },
)

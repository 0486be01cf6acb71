import { execFileSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { workspacesOf } from '../support/monorepo.js'
import { repository } from '../support/project.js'

const MEMBERS = {
  'packages/a/package.json': { name: 'a', version: '1.0.0' },
  'packages/b/package.json': { name: '@x/b', version: '1.0.0', dependencies: { a: '^1.0.0' } },
  'packages/c/package.json': { name: 'c', version: '1.0.0', devDependencies: { '@x/b': '*' } },
  'packages/old/package.json': { name: 'old', version: '1.0.0' },
  'packages/a/test/fixtures/app/package.json': { name: 'fixture' },
  'tools/package.json': { name: 'unlisted' },
}
const PATTERNS = ['./packages/*/', '!packages/old']
const EXPECTED = { 'packages/a': [], 'packages/b': ['packages/a'], 'packages/c': ['packages/b'] }

test('the workspaces are those that npm itself finds', async () => {
  const files = { 'package.json': { name: 'root', workspaces: PATTERNS }, ...MEMBERS }
  const options = { cwd: repository(files).root, encoding: 'utf8', shell: process.platform === 'win32' }
  execFileSync('npm', ['install', '--offline', '--ignore-scripts', '--no-audit', '--silent'], options)
  const found = JSON.parse(execFileSync('npm', ['query', '.workspace'], options))

  expect(await workspacesOf(files)).toEqual(EXPECTED)
  expect(found.map(({ location }) => location).sort()).toEqual(Object.keys(EXPECTED))
})

test.each([
  ['yarn and bun', { 'package.json': { workspaces: { packages: PATTERNS } } }],
  ['pnpm', { 'pnpm-workspace.yaml': "packages:\n  - 'packages/*' # all\n  - '!**/old'\ncatalog:\n  react: 19\n" }],
])('%s list their members elsewhere', async (_, root) => {
  expect(await workspacesOf({ ...root, ...MEMBERS })).toEqual(EXPECTED)
})

test('a dependency is found through each protocol that stays in the repository', async () => {
  const names = ['link', 'file', 'alias', 'relative', 'registry', 'git', 'same']
  const dependencies = {
    one: 'link:../link',
    two: 'file:../file',
    three: 'workspace:alias@*',
    four: 'workspace:../relative',
    registry: 'npm:other@1',
    same: 'npm:same',
    git: 'github:someone/git',
  }
  const found = await workspacesOf({
    'package.json': { workspaces: ['*'] },
    'app/package.json': { name: 'app', dependencies },
    ...Object.fromEntries(names.map((name) => [`${name}/package.json`, { name }])),
  })

  expect(found.app).toEqual(['alias', 'file', 'link', 'relative', 'same'])
})

test('without a list, packages count unless they are test data, examples, templates or mere settings', async () => {
  const found = await workspacesOf({
    'frontend/package.json': { name: 'frontend' },
    'backend/pyproject.toml': '[project]\nname = "backend"\n',
    'bin/package.json': { type: 'commonjs' },
    'examples/basic/package.json': { name: 'example' },
    'test/fixtures/broken/package.json': '{',
    'templates/app/package.json': '{ "name": {{name}} }',
    'frontend/node_modules/left-pad/package.json': { name: 'left-pad' },
  })

  expect(found).toEqual({ backend: [], frontend: [] })
})

test('the config can name the folders of workspaces, and those without a manifest', async () => {
  const workspace = { roots: ['apps', 'libs'], nativeBoundaries: ['native/engine'], localPackagePrefixes: ['@shop/'] }
  const found = await workspacesOf({
    'repo-context.json': { schemaVersion: 1, workspace },
    'apps/web/package.json': { name: 'web', dependencies: { '@shop/engine': '*', '@shop/ui': '*' } },
    'libs/widgets/package.json': { name: '@shop/ui' },
    'native/engine/main.c': 'int main() {}\n',
    'other/package.json': { name: 'other' },
  })

  expect(found).toEqual({ 'apps/web': ['libs/widgets', 'native/engine'], 'libs/widgets': [], 'native/engine': [] })
})

test('packages of one name are told apart by their folders', async () => {
  const project = repository({ 'js/package.json': { name: 'sdk' }, 'py/pyproject.toml': '[project]\nname = "sdk"\n' })

  expect((await project.orient()).data.workspaces.map(({ id }) => id)).toEqual(['js', 'py'])
})

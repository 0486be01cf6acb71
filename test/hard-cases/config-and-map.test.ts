import { expect, test } from 'vitest'
import { parsedDiagram } from '../support/mermaid.js'
import { MAP_PATH, mapped, monorepo, problemsOf, workspacesOf } from '../support/monorepo.js'
import { plainFolder, repository } from '../support/project.js'
import { pathsOf } from '../support/receipts.js'

test('a manifest that a build leaves in an ignored folder is no workspace', async () => {
  const project = repository({
    'package.json': { workspaces: ['apps/**'] },
    '.gitignore': '.next\nout\n',
    'apps/web/package.json': { name: 'web' },
  })
  await project.init()
  expect(await problemsOf(project)).toEqual([])

  project.write({ 'apps/web/.next/package.json': { name: 'built' }, 'apps/web/out/package.json': { name: 'out' } })
  expect(await problemsOf(project)).toEqual([])
})

test('a renamed dependency that Cargo inherits from the workspace is an edge', async () => {
  const files = {
    'store/src/lib.rs': '\n',
    'Cargo.toml':
      '[workspace]\nmembers = ["api", "store"]\n[workspace.dependencies]\ndb = { path = "store", package = "shop-store" }\n',
    'api/Cargo.toml': '[package]\nname = "api"\n[dependencies]\ndb.workspace = true\n',
    'store/Cargo.toml': '[package]\nname = "shop-store"\n',
  }
  const { data } = await repository(files).impact({ paths: ['store/src/lib.rs'] })

  expect(await workspacesOf(files)).toEqual({ api: ['store'], store: [] })
  expect(data.affected.map(({ workspace }) => workspace)).toEqual(['shop-store', 'api'])
})

test.each([false, true])('names that are keywords of Mermaid stay labels (workspaces: %s)', async (workspaces) => {
  const project = repository({
    'package.json': { workspaces: ['*'] },
    'a/package.json': { name: 'click', dependencies: { end: '*' } },
    'b/package.json': { name: 'end', dependencies: { '@shop/ui': '*' } },
    'c/package.json': { name: '@shop/ui' },
  })
  const { edges } = await parsedDiagram((await project.diagram({ workspaces })).data.mermaid)

  expect(edges).toEqual([
    ['click', 'end'],
    ['end', '@shop/ui'],
  ])
  const { mermaid } = (await project.impact({ paths: ['c/package.json'], format: 'mermaid' })).data
  expect((await parsedDiagram(mermaid)).nodes.map(([label]) => label)).toEqual([
    'c/package.json',
    '@shop/ui',
    'end',
    'click',
  ])
})

test.each([
  ['is no JSON', () => monorepo({ [MAP_PATH]: '{\n"version": 1,,\n}' })],
  ['is a list', () => monorepo({ [MAP_PATH]: '[]' })],
  ['is empty', () => monorepo({ [MAP_PATH]: '' })],
  ['is a folder', () => monorepo({ [`${MAP_PATH}/a`]: '' })],
  ['holds null entries', () => monorepo({ [MAP_PATH]: { version: 1, domains: [null], workspaces: [3], flows: [[]] } })],
  ['names an unknown id', () => mapped((map) => (map.workspaces[0].domain = 'none'))],
  [
    'links out of the root',
    () => monorepo().link(MAP_PATH, plainFolder({ 'a.json': { version: 1, domains: [] } }).path('a.json')),
  ],
  ['links to a secret file', () => monorepo({ '.env': 'KEY=1' }).link(MAP_PATH, '../../.env')],
])('a map that %s is invalid, and `context` still answers', async (_, make) => {
  const project = make()
  const path = 'apps/storefront/src/cart.ts'
  const receipts = [
    project.orient(),
    project.where('web'),
    project.inspect(path),
    project.domain('web'),
    project.diagram(),
    project.check(),
    project.sync(),
  ]

  for (const { status, data } of await Promise.all(receipts)) {
    expect(status).toBe('invalid')
    expect(data.problems[0]).toMatchObject({ severity: 'error', file: MAP_PATH, fix: expect.stringMatching(/\w/) })
  }
  const answer = await project.context('cartTotal', { map: true })
  expect([pathsOf(answer)[0], answer.warnings]).toEqual([path, [expect.stringContaining('The map is broken')]])
})

test('a broken config has every problem with its line and a fix, as text too', async () => {
  const profiles = Object.fromEntries(Array.from({ length: 15 }, (_, at) => [`p${at}`, { limit: 'many' }]))
  const project = mapped().configure({ search: { profiles } })
  const { code, stderr } = await project.cli(['orient'])

  expect(code).toBe(2)
  expect(stderr.match(/^error: repo-context.json:\d+: .*\n {2}fix: Change search.profiles.p\d+.limit/gm)).toHaveLength(
    15,
  )
  expect((await project.orient()).data.problems).toHaveLength(15)
})

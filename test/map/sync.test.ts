import { chmodSync, lstatSync, readdirSync, statSync } from 'node:fs'
import { expect, test } from 'vitest'
import { MAP_PATH, mapOf, mapped, MONOREPO, monorepo, olderMap, problemsOf, shopMap } from '../support/monorepo.js'

const NEW_WORKSPACE = { 'packages/tax/package.json': { name: '@shop/tax', description: 'VAT rates.' } }
const NEEDS_TAX = {
  ...NEW_WORKSPACE,
  'packages/billing/package.json': { ...MONOREPO['packages/billing/package.json'], dependencies: { '@shop/tax': '*' } },
}
const WITHOUT_BILLING = {
  'apps/storefront/package.json': { name: '@shop/storefront' },
  'apps/storefront/src/cart.ts': '',
}

/** Syncs, and checks that a second sync has nothing to do. */
async function synced(project) {
  const { data, error } = await project.sync()
  expect(error).toBeUndefined()
  expect((await project.sync()).data).toMatchObject({ changes: [], written: false })
  return data.changes.map(({ action, kind, id }) => `${action} ${kind} ${id}`)
}

const BY_HAND = `// Ours, in our order.
{
\t"domains": [
\t\t{ "landmarks": ["packages/billing/src/invoice.ts" /* the heart */], "id": "billing", "description": "Caf\\u00e9 money.", "boundaries": ["packages/billing"] },
\t\t{ "id": "web", "description": "Pages.", "boundaries": ["apps/storefront"], "landmarks": [], "owner": "Team" } // last
\t],
\t"workspaces": [
\t\t{ "id": "storefront", "path": "apps/storefront", "domain": "web", "dependsOn": ["core"] },
\t\t{ "id": "core", "path": "packages/billing", "domain": "billing" },
\t],
\t"version": 1
}`

test.each([
  ['LF', (text) => text],
  ['a BOM and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
])('a move, a workspace and a dependency change no other byte of a map with %s', async (_, saved) => {
  const project = monorepo({ [MAP_PATH]: saved(BY_HAND) })
  project.write(NEEDS_TAX).git('mv', 'packages/billing/src/invoice.ts', 'packages/billing/src/total.ts')
  await synced(project)

  const expected = BY_HAND.replace('invoice.ts', 'total.ts')
    .replace(
      ' // last',
      ', // last\n\t\t{ "id": "@shop/tax", "description": "VAT rates.", "boundaries": ["packages/tax"], "landmarks": [] }',
    )
    .replace(
      '"domain": "billing" },',
      '"domain": "billing", "dependsOn": ["@shop/tax"] },\n\t\t{ "id": "@shop/tax", "path": "packages/tax", "domain": "@shop/tax" },',
    )
  expect(project.text(MAP_PATH)).toBe(saved(expected))
  expect(await problemsOf(project)).toEqual(['warning unknown_key'])
})

test('--dry-run tells the same changes and writes nothing', async () => {
  const project = mapped().write(NEEDS_TAX)
  const before = project.text(MAP_PATH)
  const { data } = await project.sync({ dryRun: true })

  expect(project.text(MAP_PATH)).toBe(before)
  expect((await project.sync()).data).toEqual({ ...data, written: true })
})

test.each([
  ['unstaged', () => undefined],
  ['committed', (project) => project.commit('Move')],
])('a workspace that is moved (%s) keeps its id, its edges and all that was written', async (_, then) => {
  const project = mapped().move('packages/billing', 'packages/money')
  then(project)
  await synced(project)

  expect(mapOf(project)).toEqual(JSON.parse(JSON.stringify(shopMap()).replaceAll('packages/billing', 'packages/money')))
})

test('a workspace that leaves its boundary takes its domain along', async () => {
  const project = mapped((map) => (map.domains[1].boundaries = ['apps']), { 'apps/README.md': 'Apps.\n' })
  await synced(project.move('apps/storefront', 'packages/storefront'))

  expect(mapOf(project).domains[1].boundaries).toEqual(['apps', 'packages/storefront'])
})

test('a new workspace joins the domain that holds it', async () => {
  const project = mapped((map) => (map.domains[0].boundaries = ['packages'])).write(NEW_WORKSPACE)

  expect(await synced(project)).toEqual(['add workspace @shop/tax'])
  expect(mapOf(project).workspaces[2].domain).toBe('billing')
})

test('a map in the older form stays in it', async () => {
  const project = monorepo({ [MAP_PATH]: olderMap() }).write(NEEDS_TAX)
  await synced(project)

  const expected = olderMap()
  expected.domains[0].dependsOn = ['@shop/tax']
  expected.domains.push({ id: '@shop/tax', description: 'VAT rates.', boundary: 'packages/tax', landmarks: [] })
  expect(mapOf(project)).toEqual(expected)
})

test.each([
  ['unstaged', () => undefined],
  ['committed', (project) => project.commit('Remove')],
])('a removed workspace (%s) takes along a domain that nobody wrote', async (_, then) => {
  const project = monorepo()
  await project.init()
  project.commit('Map')
  then(project.remove('packages/billing').write(WITHOUT_BILLING))
  await synced(project)

  expect(project.text(MAP_PATH)).not.toContain('billing')
  expect(await problemsOf(project)).toEqual([])
})

test.each([
  ['today', shopMap, ['error missing_landmark', 'error missing_step', 'warning empty_domain']],
  ['the older form', olderMap, ['warning empty_domain']],
])('what was written about a removed workspace stays, in %s', async (_, map, left) => {
  const project = monorepo({ [MAP_PATH]: map() })
    .remove('packages/billing')
    .write(WITHOUT_BILLING)
  await synced(project)
  const { description, landmarks } = map().domains[0]

  expect(mapOf(project).domains[0]).toMatchObject({ description, landmarks, boundaries: [] })
  expect(await problemsOf(project)).toEqual(left)
})

test('a boundary that never existed may be a typo, and stays', async () => {
  expect(await synced(mapped((map) => map.domains[1].boundaries.push('apps/admni')))).toEqual([])
})

test('an edge goes once neither a manifest nor an import has it', async () => {
  const project = mapped().write({ 'apps/storefront/package.json': { name: '@shop/storefront' } })
  expect(await synced(project)).toEqual([])

  expect(await synced(project.write(WITHOUT_BILLING))).toEqual(['remove dependency storefront'])
})

test('an edge that no manifest could state stays, and an import adds none', async () => {
  const project = mapped(
    (map) => {
      map.workspaces.push({ id: 'api', path: 'api', domain: 'billing' })
      map.workspaces[1].dependsOn.push('api')
    },
    { 'api/go.mod': 'module api\n', 'packages/billing/leak.ts': "import '@shop/storefront'\n" },
  )

  expect(await synced(project)).toEqual([])
  expect(await problemsOf(project)).toEqual(['warning undeclared_import'])
})

test.each([
  ['is cut short', JSON.stringify(shopMap()).slice(0, -20)],
  ['has a key twice', JSON.stringify(shopMap()).replace('{', '{"workspaces":[],')],
])('a map that %s is left alone', async (_, text) => {
  const project = monorepo({ [MAP_PATH]: text }).write(NEW_WORKSPACE)

  expect((await project.sync()).status).toBe('invalid')
  expect(project.text(MAP_PATH)).toBe(text)
})

test('a link stays a link, the file keeps its mode, and nothing is left behind', async () => {
  const project = monorepo({ 'maps/real.json': shopMap() }).link(MAP_PATH, '../../maps/real.json').write(NEW_WORKSPACE)
  chmodSync(project.path('maps/real.json'), 0o640)
  await synced(project)

  expect(lstatSync(project.path(MAP_PATH)).isSymbolicLink()).toBe(true)
  expect(statSync(project.path('maps/real.json')).mode & 0o777).toBe(0o640)
  expect(readdirSync(project.path('maps'))).toEqual(['real.json'])
  expect(project.text('maps/real.json')).toContain('@shop/tax')
})

test('a workspace goes with its manifest, but one that never had any stays', async () => {
  const project = mapped((map) => map.workspaces.push({ id: 'engine', path: 'engine', domain: 'web' }), {
    'engine/a.c': '',
  })
  project.remove('packages/billing/package.json')
  expect(await problemsOf(project)).toEqual(['warning missing_workspace'])

  expect(await synced(project)).toEqual(['remove workspace billing-core', 'remove dependency storefront'])
})

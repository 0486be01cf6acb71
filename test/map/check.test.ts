import { describe, expect, test } from 'vitest'
import { lineOf, MAP_PATH, mapped, MONOREPO, monorepo, olderMap, problemsOf, shopMap } from '../support/monorepo.js'
import { plainFolder, repository } from '../support/project.js'

const INVOICE = 'packages/billing/src/invoice.ts'
const USES_WEB = { 'packages/billing/src/leak.ts': `\nimport '../../../apps/storefront/src/cart.js'\n` }

test.each([
  ['as it is written today', () => mapped()],
  ['in the older form', () => monorepo({ [MAP_PATH]: olderMap() })],
  [
    'with boundaries inside the workspaces',
    () => monorepo({ [MAP_PATH]: JSON.stringify(olderMap()).replace(/("boundary":"[^"]+)/g, '$1/src') }),
  ],
  ['in a folder without git', () => plainFolder({ ...MONOREPO, [MAP_PATH]: shopMap() })],
  [
    'with a BOM, comments and CRLF',
    () => monorepo({ [MAP_PATH]: `\ufeff// ours\r\n${JSON.stringify(shopMap())}\r\n` }),
  ],
  [
    'with globs and Windows paths',
    () =>
      mapped(({ domains }) => {
        domains[0].boundaries = ['packages/*/**']
        domains[1].boundaries = ['.\\apps\\storefront\\']
      }),
  ],
  ['at mapPath', () => monorepo({ 'map.json': shopMap() }).configure({ mapPath: 'map.json' })],
])('a true map passes %s', async (_, project) => {
  expect(await problemsOf(project(), { strict: true })).toEqual([])
})

test('no map is invalid', async () => {
  const { code, stdout } = await monorepo().cli(['map', 'check'])

  expect(code).toBe(2)
  expect(stdout).toMatch(/repo-map.json:1: There is no map.*\n {2}fix: Run `.* init`/)
})

test.each([
  ['schema', '"version": 2,', (map) => (map.version = 2)],
  ['schema', '"aliases": "payments",', (map) => (map.domains[0].aliases = 'payments')],
  ['schema', '{', (map) => delete map.domains[1].boundaries],
  ['schema', '"../secrets"', (map) => map.domains[1].landmarks.push('../secrets')],
  ['schema', '"/etc"', (map) => map.domains[1].boundaries.push('/etc')],
  ['repeated_id', '"id": "checkout",', (map) => map.flows.push(map.flows[0])],
  ['unknown_id', '"domain": "biling"', (map) => (map.workspaces[0].domain = 'biling')],
  ['unknown_id', '"nothing"', (map) => map.workspaces[1].dependsOn.push('nothing')],
  ['missing_boundary', '"apps/admin"', (map) => map.domains[1].boundaries.push('apps/admin')],
  ['missing_boundary', '"libs/*"', (map) => map.domains[1].boundaries.push('libs/*')],
  ['missing_landmark', '"apps/gone.ts"', (map) => map.domains[1].landmarks.push('apps/gone.ts')],
  ['missing_step', '"gone.ts"', (map) => map.flows[0].steps.push('gone.ts')],
  [
    'missing_workspace',
    '"path": "apps/gone",',
    (map) => map.workspaces.push({ id: 'x', path: 'apps/gone', domain: 'web' }),
  ],
  ['unmapped_workspace', '{', (map) => map.workspaces.pop()],
  ['unmapped_dependency', '"@shop/billing": "*",', (map) => delete map.workspaces[1].dependsOn],
])('%s is an error at %s', async (code, line, change) => {
  const project = mapped(change)
  const { status, data, error } = await project.check()
  const errors = data.problems.filter(({ severity }) => severity === 'error')

  expect([status, error.code]).toEqual(['invalid', 'invalid_map'])
  expect(errors.map((problem) => [problem.code, lineOf(project, problem)])).toEqual([[code, line]])
  expect(errors[0].fix).not.toBe('')
})

test('all problems come at once, on standard output, with exit code 2', async () => {
  const project = mapped((map) => {
    map.domains[0].description = 7
    map.domains.push({ ...map.domains[1] })
    map.flows[0].steps.push(...Array.from({ length: 30 }, (_, at) => `gone${at}.ts`))
  })
  const { code, stdout, stderr } = await project.cli(['map', 'check'])

  expect([code, stderr]).toEqual([2, ''])
  expect(stdout.match(/\[\w+\]$/gm).filter((found) => found !== '[missing_step]')).toEqual([
    '[schema]',
    '[repeated_id]',
  ])
  expect(stdout).toContain('The check fails: 32 errors, 0 warnings.')
})

test.each([
  ['@repo-context:domain biling', 'error unknown_marker'],
  ['@repo-context:domain web', 'error misplaced_marker'],
  ['@repo-context:flow chekout', 'warning unknown_marker'],
  ['@repo-context:domain billing @repo-context:flow checkout @repo-context:role any'],
])('the marker %s gives %s', async (marker, ...expected) => {
  expect(await problemsOf(mapped(undefined, { 'packages/billing/tax.sql': `-- ${marker}\n` }))).toEqual(expected)
})

test('in the older form, a boundary stands for a workspace', async () => {
  const map = olderMap()
  delete map.domains[1].dependsOn
  const project = monorepo({ [MAP_PATH]: map, 'apps/admin/package.json': { name: 'admin' } })

  expect(await problemsOf(project)).toEqual(['error unmapped_workspace', 'error unmapped_dependency'])
})

describe('a moved landmark is given its new name', () => {
  const TO = 'packages/billing/src/sums/total.ts'
  const edited = { [TO]: `${MONOREPO[INVOICE]}// More.\n` }
  test.each([
    ['with an edit, before git is told', (project) => project.move(INVOICE, TO).write(edited)],
    ['before git is told', (project) => project.move(INVOICE, TO)],
    ['when it is staged', (project) => project.move(INVOICE, TO).write(edited).git('add', '--all')],
    ['when it is committed with an edit', (project) => project.move(INVOICE, TO).commit('Move', edited)],
    [
      'after two moves',
      (project) => [project.move(INVOICE, 'a.ts').commit('One'), project.commit('Other'), project.move('a.ts', TO)],
    ],
  ])('%s', async (_, move) => {
    const project = mapped()
    move(project)
    const before = project.git('status', '--porcelain')
    const { problems } = (await project.check()).data

    expect(problems.map(({ code }) => code)).toEqual(['missing_landmark', 'missing_step'])
    expect(problems[0].message).toContain(`${INVOICE} was moved to ${TO}`)
    expect(project.git('status', '--porcelain')).toBe(before)
  })
})

describe('a warning passes, and fails with --strict', () => {
  const withDevEdge = { ...MONOREPO['packages/billing/package.json'], devDependencies: { '@shop/storefront': '*' } }
  const backEdge = (map) => (map.workspaces[0].dependsOn = ['storefront'])
  test.each([
    ['cycle', backEdge, USES_WEB],
    ['undeclared_import', undefined, USES_WEB],
    [
      'stale_dependency',
      undefined,
      { 'apps/storefront/package.json': { name: 'web' }, 'apps/storefront/src/cart.ts': '' },
    ],
    ['unknown_key', (map) => (map.flow = []), {}],
    ['unknown_key', undefined, { 'repo-context.json': { schemaVersion: 1, marker: {} } }],
    [
      'unknown_id',
      undefined,
      { 'repo-context.json': { schemaVersion: 1, commands: { testsByDomain: { biling: ['x'] } } } },
    ],
    ['shared_boundary', (map) => map.domains[1].boundaries.push('packages/billing'), {}],
    ['outside_domain', (map) => map.domains[1].landmarks.push(INVOICE), {}],
    ['outside_domain', (map) => (map.workspaces[1].domain = 'billing'), {}],
    ['empty_domain', (map) => map.domains.push({ id: 'x', description: '', boundaries: [], landmarks: [] }), {}],
    [
      'unknown_package',
      undefined,
      { 'repo-context.json': { schemaVersion: 1, workspace: { localPackagePrefixes: ['rea'] } } },
    ],
  ])('%s (%#)', async (code, change, files) => {
    const project = mapped(change, files)

    expect(await problemsOf(project)).toEqual([`warning ${code}`])
    expect(await problemsOf(project, { strict: true })).toEqual([`error ${code}`])
  })

  test('but an edge for tests alone closes no cycle', async () => {
    expect(await problemsOf(mapped(backEdge, { 'packages/billing/package.json': withDevEdge }))).toEqual([])
  })
})

test('inside one workspace, a domain that states its edges is held to them', async () => {
  const domain = (id, more) => ({ id, description: '', boundaries: [id], landmarks: [], ...more })
  const project = repository({
    [MAP_PATH]: { version: 1, domains: [domain('core', { dependsOn: [] }), domain('ui')] },
    'package.json': { name: 'one' },
    'core/a.ts': 'export const a = 1\n',
    'ui/b.ts': "import '../core/a'\n",
  })
  expect(await problemsOf(project)).toEqual([])

  const [problem] = (await project.write({ 'core/a.ts': "\nimport '../ui/b'\n" }).check()).data.problems
  expect(problem).toMatchObject({ code: 'undeclared_import', file: 'core/a.ts', line: 2 })
  expect(await problemsOf(project.write({ 'core/a.ts': "\nimport '../core/a'\n" }))).toEqual([])
})

test.each([
  ['package.json', '{\n  "workspaces": [\n'],
  ['pnpm-workspace.yaml', 'packages:\n\n  - [\n'],
  ['Cargo.toml', '[package]\n\nname = \n'],
  ['pom.xml', '<project>\n<a>\n</b>\n</project>'],
])('a broken %s fails the check, and stops a sync', async (file, text) => {
  const project = mapped().write({ [file]: text })
  const before = project.text(MAP_PATH)

  expect((await project.check()).data.problems).toMatchObject([
    { code: 'unreadable_manifest', file, line: expect.toSatisfy((line) => line >= 3) },
  ])
  expect((await project.sync()).status).toBe('invalid')
  expect(project.text(MAP_PATH)).toBe(before)
})

test('what a sparse checkout leaves out is not missing', async () => {
  const project = mapped()
  project.git('sparse-checkout', 'set', 'apps', 'docs')

  expect(await problemsOf(project)).toEqual([])
  expect((await project.sync()).data.changes).toEqual([])
})

describe('--format github', () => {
  test('prints annotations, with paths from the top and text that stays text', async () => {
    const map = {
      version: 1,
      domains: [{ id: 'a\n::error::100%', description: '', boundaries: ['gone'], landmarks: [] }],
    }
    const project = repository({ 'a,b/repo-context.json': { schemaVersion: 1 }, [`a,b/${MAP_PATH}`]: map })
    const { code, stdout } = await project.cli(['map', 'check', '--format', 'github', '--root', 'a,b'])

    expect(code).toBe(2)
    expect(stdout.split('\n')).toEqual([
      `::error file=a%2Cb/${MAP_PATH},line=8,title=missing_boundary::A boundary of the domain a%0A::error::100%25 is missing: gone%0ACorrect the path, or remove it.`,
      'The check fails: 1 error, 0 warnings.',
      '',
    ])
  })

  test('annotates a broken config too', async () => {
    const { code, stdout } = await mapped().configure({ mapPath: 3 }).cli(['map', 'check', '--format', 'github'])

    expect(code).toBe(2)
    expect(stdout).toMatch(/^::error file=repo-context.json,line=3,title=schema::mapPath must be a string/)
  })
})

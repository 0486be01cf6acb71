import { describe, expect, test } from 'vitest'
import {
  CART_TEST,
  PRICE,
  PRICE_TEST,
  reasonOf,
  script,
  selected,
  SEND_TEST,
  spec,
  testsFor,
  WORKSPACES,
} from '../support/change.js'
import { MAP_PATH } from '../support/monorepo.js'
import { Project, repository } from '../support/project.js'

const EVERY_TEST = [CART_TEST, PRICE_TEST, SEND_TEST]

test('imports lead across workspaces whose build is not there, and no further', async () => {
  const receipt = await testsFor(WORKSPACES, PRICE)

  expect(receipt).toMatchObject({
    status: 'ok',
    confidence: 'high',
    data: { scope: 'some', selected: 2, total: 3, widened: [] },
  })
  expect(receipt.data.tests).toEqual([
    { path: PRICE_TEST, reason: `imports ${PRICE}` },
    { path: CART_TEST, reason: `imports packages/app/src/cart.ts, which depends on ${PRICE}` },
  ])
})

test.each([
  ['package-lock.json', 'lockfile'],
  ['package.json', 'manifest'],
  ['tsconfig.json', 'configuration'],
  ['.github/workflows/ci.yml', 'configuration'],
  ['.env', 'configuration'],
  ['shared/rates.csv', 'data file'],
  ['scripts/prepare.ts', "no test's imports reach"],
])('%s widens to everything', async (path, why) => {
  const receipt = await testsFor({ [path]: '\n', ...WORKSPACES }, path)

  expect(receipt.data).toMatchObject({
    scope: 'all',
    widened: [{ path, to: null }],
    commands: ['npx --no-install vitest run'],
  })
  expect(selected(receipt)).toEqual(EVERY_TEST)
  expect(reasonOf(receipt, SEND_TEST)).toContain(why)
})

test.each([
  ['package.json', 'manifest'],
  ['tsconfig.json', 'configuration'],
  ['src/rates.csv', 'data file'],
  ['src/words.txt', 'data file'],
  ['src/templates/mail.md', 'data file'],
  ['src/logo.png', 'data file'],
  ['src/native.zig', 'is zig, whose imports are not followed'],
  ['src/plugin.ts', "no test's imports reach"],
])('%s in a workspace widens to it and its dependents', async (name, why) => {
  const path = `packages/lib/${name}`
  const receipt = await testsFor({ [path]: name.endsWith('png') ? Buffer.alloc(9) : '\n', ...WORKSPACES }, path)

  expect(receipt).toMatchObject({ confidence: 'medium', data: { scope: 'some', widened: [{ path, to: '@shop/lib' }] } })
  expect(selected(receipt)).toEqual([CART_TEST, PRICE_TEST])
  expect(reasonOf(receipt, CART_TEST)).toContain(why)
})

test('a workspace without tests widens to everything, unless it has a command', async () => {
  const files = { ...WORKSPACES, 'packages/new/package.json': { name: 'new' }, 'packages/new/a.ts': '\n' }
  expect((await testsFor(files, 'packages/new/a.ts')).data.scope).toBe('all')

  files['packages/new/package.json'].scripts = { test: 'make check' }
  expect((await testsFor(files, 'packages/new/a.ts')).data).toMatchObject({
    scope: 'some',
    commands: ['(cd ./packages/new && npm run test)'],
  })
})

test('a repository without tests is never said to be unaffected', async () => {
  const { data, warnings } = await testsFor({ 'a.py': '\n' }, 'a.py')

  expect(data).toMatchObject({ scope: 'all', tests: [], commands: [] })
  expect(warnings).toEqual([expect.stringContaining('commands.fallbackTest')])
})

test.each(['./node_modules/@shop/lib/bin.js', 'node_modules/.bin/price'])(
  'a workspace that is started as %s counts',
  async (path) => {
    const files = {
      ...WORKSPACES,
      'packages/lib/package.json': { name: '@shop/lib', bin: { price: 'bin.js' } },
      'packages/mail/src/send.ts': `run('${path}')\n`,
    }

    expect(reasonOf(await testsFor(files, PRICE), SEND_TEST)).toContain('may depend on')
  },
)

test('a dependency that no import shows counts, from a manifest or from the map', async () => {
  const needing = { 'packages/mail/package.json': { name: '@shop/mail', dependencies: { '@shop/lib': '*' } } }
  expect(reasonOf(await testsFor({ ...WORKSPACES, ...needing }, PRICE), SEND_TEST)).toContain('needs the workspace')

  const domain = (id, dependsOn = []) => ({ id, description: id, boundary: `packages/${id}`, landmarks: [], dependsOn })
  const map = { version: 1, domains: [domain('lib'), domain('app', ['lib']), domain('mail', ['lib'])] }
  expect(reasonOf(await testsFor({ ...WORKSPACES, [MAP_PATH]: map }, PRICE), SEND_TEST)).toContain('by the map')
})

describe('prose', () => {
  const PROSE = [
    '.changeset/brave-owls.md',
    'LICENSE',
    'README.md',
    'docs/flow.png',
    'docs/guide.txt',
    'packages/lib/CHANGELOG.md',
  ]

  test('selects nothing and is listed, even where code mentions it', async () => {
    const files = Object.fromEntries(PROSE.map((path) => [path, 'Words.\n']))
    const receipt = await testsFor({ ...WORKSPACES, ...files, [PRICE]: "write('../CHANGELOG.md')\n" }, ...PROSE)

    expect(receipt).toMatchObject({ status: 'empty', data: { scope: 'none', tests: [], commands: [] } })
    expect(receipt.data.passedOver).toEqual(PROSE.map((path) => ({ path, reason: 'prose' })))
  })

  test.each([
    [
      'README.md',
      {
        'go.mod': 'module a\n',
        'a.go': 'package a\n\n//go:embed README.md\nvar text string\n',
        'a_test.go': 'package a\n',
      },
    ],
    [
      'docs/a.md',
      {
        'go.mod': 'module a\n',
        'a.go': 'package a\n\n//go:embed docs/*.md\nvar all embed.FS\n',
        'a_test.go': 'package a\n',
      },
    ],
    [
      'README.md',
      {
        'Cargo.toml': '[package]\nname = "a"\n',
        'src/lib.rs': '#![doc = include_str!("../README.md")]\n',
        'tests/a.rs': '\n',
      },
    ],
  ])('counts where %s is embedded', async (path, files) => {
    expect(selected(await testsFor({ ...files, [path]: 'Words.\n' }, path))).not.toEqual([])
  })

  test('counts where tested code reads it', async () => {
    const files = {
      ...WORKSPACES,
      'packages/mail/src/hello.md': 'Hi\n',
      'packages/mail/src/send.ts': "read('./hello.md')\n",
    }

    expect(selected(await testsFor(files, 'packages/mail/src/hello.md'))).toEqual([SEND_TEST])
  })
})

test("an editor's settings select nothing, and a source file is no lockfile", async () => {
  const files = {
    ...WORKSPACES,
    '.vscode/settings.json': {},
    'packages/mail/src/file-lock.ts': '\n',
    [SEND_TEST]: spec('./file-lock.js'),
  }

  expect((await testsFor(files, '.vscode', 'packages/mail/src/file-lock.ts')).data).toMatchObject({
    selected: 1,
    widened: [],
    passedOver: [{ reason: 'housekeeping' }],
  })
})

test('a dependent without a test file is tested by its script', async () => {
  const manifest = { name: 'cli', dependencies: { '@shop/lib': '*' }, scripts: { test: 'node verify.js' } }

  expect((await testsFor({ ...WORKSPACES, 'packages/cli/package.json': manifest }, PRICE)).data.commands).toContain(
    '(cd ./packages/cli && npm run test)',
  )
})

describe('a root below the top of the work tree', () => {
  function below(name) {
    const top = repository(WORKSPACES)
    return [top, new Project(top.path(`packages/${name}`)).configure({})].map(
      (project) => (top.commit('Configure'), project),
    )
  }

  test('is widened by a lockfile above it, however the change is given', async () => {
    const [top, mail] = below('mail')
    top.write({ 'package-lock.json': { lockfileVersion: 3 } })
    const widened = [{ path: '../../package-lock.json', reason: expect.stringContaining('outside the root'), to: null }]

    expect((await mail.tests()).data).toMatchObject({ scope: 'all', widened })
    expect((await mail.cliReceipt(['test', 'affected', '../../package-lock.json'])).data.widened).toEqual(widened)
    expect(
      (await mail.cliReceipt(['test', 'affected', '--stdin'], { input: 'package-lock.json\n' })).data.widened,
    ).toEqual(widened)
    top.commit('Update')
    expect((await mail.tests({ base: 'HEAD~1' })).data.widened).toEqual(widened)
    expect((await mail.tests({ commit: 'HEAD' })).data.widened).toEqual(widened)
  })

  test('is widened by a file that it quotes', async () => {
    const [top, mail] = below('mail')
    top.commit('Read', { [SEND_TEST]: "read(__dirname + '/../../../shared/a.json')\n" })

    expect((await mail.tests({ paths: [top.write({ 'shared/a.json': {} }).path('shared/a.json')] })).data.scope).toBe(
      'all',
    )
  })

  test.each([
    ['app', { scope: 'all' }],
    ['mail', { scope: 'none', passedOver: [{ path: '../lib/src/price.ts', reason: 'outside_root' }] }],
  ])('%s follows a change beside it only if it points there', async (name, data) => {
    const [top, project] = below(name)
    top.write({ [PRICE]: script('cost') })

    expect((await project.tests()).data).toMatchObject(data)
  })
})

describe('the config', () => {
  const configured = (config) => repository(WORKSPACES).configure(config)

  test('may rule tests out and in', async () => {
    const project = configured({ tests: { ignore: ['packages/app'], always: ['**/send.*'] } })

    expect(selected(await project.tests({ paths: [PRICE] }))).toEqual([PRICE_TEST, SEND_TEST])
    expect((await project.tests({ paths: [CART_TEST] })).data).toMatchObject({
      tests: [{ path: SEND_TEST }],
      passedOver: [{ reason: 'ignored' }],
    })
    expect((await project.tests({ paths: ['package.json'] })).data.commands).toEqual([
      expect.stringMatching(/vitest run( \S+(price|send)\.test\.ts){2}$/),
    ])
  })

  test('may say what is no source', async () => {
    const project = configured({ source: { ignoredPaths: ['package-lock.json'] } })
    project.commit('Configure')
    project.commit('Update', { 'package-lock.json': { lockfileVersion: 3 } })

    expect((await project.tests({ base: 'HEAD~1' })).data).toMatchObject({
      scope: 'none',
      passedOver: [{ reason: 'ignored' }],
    })
  })
})

test('history adds a test after three shared commits, and the root commit is not one', async () => {
  const project = repository(WORKSPACES)
  const together = (round) =>
    project.commit('Work', { [PRICE]: script(`price${round}`), [SEND_TEST]: `${spec('./send.js')}// ${round}\n` })
  together(1)
  together(2)
  expect(selected(await project.tests({ paths: [PRICE] }))).toEqual([CART_TEST, PRICE_TEST])

  together(3)
  expect(reasonOf(await project.tests({ paths: [PRICE] }), SEND_TEST)).toBe(`changed with ${PRICE} in 3 commits`)
  expect((await project.impact({ paths: [PRICE] })).data.companions).toEqual([SEND_TEST])
  expect((await project.impact({ paths: [PRICE, SEND_TEST] })).data.companions).toEqual([])
})

test('a test that is named after the file is selected without an import', async () => {
  const namesake = 'packages/lib/test/price.spec.ts'

  expect(reasonOf(await testsFor({ ...WORKSPACES, [namesake]: spec() }, PRICE), namesake)).toBe(
    `is named after ${PRICE}`,
  )
})

import { describe, expect, test } from 'vitest'
import { MAP_PATH, mapped, monorepo, olderMap } from '../support/monorepo.js'
import { numberedLines, repository } from '../support/project.js'

const INVOICE = 'packages/billing/src/invoice.ts'
const CART = 'apps/storefront/src/cart.ts'
const MARKED = {
  'packages/billing/src/tax.ts': '\n// @repo-context:role levy @repo-context:flow checkout\nexport const rate = 1\n',
}

describe('where', () => {
  const project = mapped(undefined, MARKED)

  test.each([
    [
      'billing',
      [
        { kind: 'domain', id: 'billing', path: 'packages/billing' },
        { kind: 'landmark', path: INVOICE },
      ],
    ],
    ['Payment', [{ kind: 'domain', id: 'billing' }]],
    [
      'checkout',
      [
        { kind: 'flow', id: 'checkout' },
        { path: CART, domain: 'web' },
        { path: INVOICE },
        { path: 'packages/billing/src/tax.ts', line: 2 },
      ],
    ],
    ['grand total', [{ kind: 'role', id: 'grand-total', path: INVOICE, description: 'Adds it all up.' }]],
    ['total', [{ kind: 'role', id: 'grand-total' }]],
    ['levy', [{ kind: 'role', id: 'levy', line: 2, domain: 'billing' }]],
  ])('%s is a verified fact', async (concept, first) => {
    const { data, confidence } = await project.where(concept)

    expect(data.matches.slice(0, first.length)).toMatchObject(first)
    expect(confidence).toBe('verified')
  })

  test.each([
    ['money returned', { kind: 'domain', id: 'billing' }],
    [
      'roundRefund',
      { kind: 'definition', id: 'roundRefund', path: 'packages/billing/src/refund.ts', line: 1, domain: 'billing' },
    ],
    ['cart total', { kind: 'definition', id: 'cartTotal', path: CART, line: 3 }],
  ])('%s is found, but is no verified fact', async (concept, first) => {
    const { data, confidence } = await project.where(concept)

    expect(data.matches[0]).toMatchObject(first)
    expect(['high', 'medium']).toContain(confidence)
  })

  test('a type comes before the fields that hold one, and before a word in a list of contents', async () => {
    const users = Object.fromEntries(
      [1, 2, 3, 4, 5].map((at) => [`users/u${at}.rs`, `struct U${at} {\n    mutex: Mutex,\n}\n`]),
    )
    const { data } = await repository({ ...users, 'sync/mutex.rs': 'pub struct Mutex {}\n' }).where('mutex')

    expect(data.matches[0]).toMatchObject({ kind: 'definition', id: 'Mutex' })
  })

  test('a derived map answers too, unverified', async () => {
    expect(await monorepo().where('billing')).toMatchObject({
      confidence: 'high',
      data: { matches: { 0: { kind: 'domain', id: '@shop/billing' } } },
    })
  })

  test('nothing is empty, --summary is short, and --limit counts the rest', async () => {
    expect(await project.where('volcano eruption')).toMatchObject({ status: 'empty', confidence: 'none' })
    expect(JSON.stringify((await project.where('billing', { summary: true })).data)).not.toContain('description')
    expect(await project.where('checkout', { limit: 1 })).toMatchObject({
      truncated: true,
      data: { matches: [{ kind: 'flow' }] },
    })
    expect((await project.where('  ')).error.message).toContain('<concept>')
  })

  test('without an answer in the map, only the fallback roots are searched', async () => {
    const narrowed = mapped().configure({ commands: { fallbackSearchRoots: ['apps'] } })

    expect((await narrowed.where('sumLines')).data.matches.map(({ path }) => path)).toEqual([CART])
  })
})

describe('inspect file', () => {
  test('tells the place of a file and what is around it', async () => {
    expect((await mapped().inspect(INVOICE)).data).toEqual({
      path: INVOICE,
      kind: 'source',
      lines: 3,
      domain: 'billing',
      workspace: 'billing-core',
      map: 'passing',
      landmark: { role: 'grand-total', description: 'Adds it all up.' },
      flows: ['checkout'],
      markers: [],
      outline: [{ symbol: 'sumLines', kind: 'function', start: 1, end: 3 }],
      imports: [],
      importers: [{ path: 'packages/billing/src/index.ts', line: 1 }],
      tests: [{ path: 'packages/billing/test/invoice.test.ts', reason: 'imports' }],
      omitted: 0,
    })
  })

  test('has the outline of the parser, as has --stage plan', async () => {
    const project = repository({ 'a.js': 'function first() {} function second() {}\nfunction third() {}\n' })

    expect((await project.inspect('a.js')).data.outline.map(({ symbol }) => symbol)).toEqual([
      'first',
      'second',
      'third',
    ])
    expect(
      JSON.stringify((await project.context('', { stage: 'plan', focus: 'a.js' })).data.items[0].outline),
    ).toContain('second')
  })

  test('says so where imports are not resolved, and still finds a test by its name', async () => {
    const project = repository({
      'lib/cart.swift': 'import Foundation\nclass Cart {}\n',
      'spec/cart_spec.swift': 'Cart\n',
    })

    expect(await project.inspect('lib/cart.swift')).toMatchObject({
      data: {
        imports: [{ specifier: 'import Foundation' }],
        tests: [{ path: 'spec/cart_spec.swift', reason: 'related' }],
      },
      warnings: [expect.stringContaining('not resolved')],
    })
  })

  test('stays short for a huge file', async () => {
    const project = repository({ 'a.py': numberedLines(2000, (at) => `def ${'long_'.repeat(60)}${at}(): pass`) })
    const { estimatedTokens, data } = await project.inspect('a.py')

    expect(estimatedTokens).toBeLessThan(6000)
    expect(data.outline.length + data.omitted).toBe(2000)
  })

  test.each([
    ['gone.ts', 'not_found'],
    ['apps', 'usage'],
    ['../a.ts', 'refused'],
    ['.env', 'refused'],
  ])('%s is an error', async (path, code) => {
    expect((await monorepo({ '.env': 'A=1' }).inspect(path)).error.code).toBe(code)
  })
})

describe('map inspect', () => {
  test('tells all of a domain, by any of its names', async () => {
    const project = mapped(undefined, MARKED)
    const { data } = await project.domain('billing')

    expect(data).toMatchObject({
      boundaries: ['packages/billing'],
      workspaces: [{ id: 'billing-core' }],
      landmarks: [{ path: INVOICE }],
      markers: [{ name: 'levy' }, { name: 'checkout' }],
      flows: [{ id: 'checkout' }],
      dependsOn: [],
      dependents: ['web'],
      testCommands: ['(cd ./packages/billing && npm run test)'],
    })
    for (const name of ['payments', 'billing-core', 'packages/billing/'])
      expect((await project.domain(name)).data).toEqual(data)
    expect((await project.domain('biling')).error.message).toContain('Did you mean billing?')
  })

  test('reads the older form', async () => {
    expect((await monorepo({ [MAP_PATH]: olderMap() }).domain('web')).data).toMatchObject({
      boundaries: ['apps/storefront'],
      dependsOn: ['billing'],
    })
  })

  test("the config's test commands come by workspace, then domain, then the fallback, with values quoted", async () => {
    const project = mapped((map) => (map.workspaces[1].id = 'the shop'), { 'yarn.lock': '' })
    const commandsWith = async (commands) => (await project.configure({ commands }).domain('web')).data.testCommands
    const fallback = {
      fallbackTest: '{runner} test {tests}',
      verificationRules: [{ domains: ['web'], commands: ['lint {path} ${HOME}'] }],
    }
    const byDomain = { ...fallback, testsByDomain: { web: ['check {domain}'] } }

    expect(await commandsWith(fallback)).toEqual(['yarn test', 'lint apps/storefront ${HOME}'])
    expect((await commandsWith(byDomain))[0]).toBe('check web')
    expect(
      (
        await commandsWith({
          ...byDomain,
          runner: 'pnpm -s',
          testsByWorkspace: { 'the shop': ['{runner} -F {workspace}'] },
        })
      )[0],
    ).toBe("pnpm -s -F 'the shop'")
  })
})

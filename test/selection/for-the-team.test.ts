import { describe, expect, test } from 'vitest'
import * as library from '../../src/index.js'
import { CART_TEST, PRICE, PRICE_TEST, script, selected, spec, WORKSPACES } from '../support/change.js'
import { repository } from '../support/project.js'
import { checked } from '../support/receipts.js'

const TESTS = Array.from({ length: 30 }, (_, at) => `test/one-of-many-${at + 10}.test.ts`)
const SHOP = {
  'package.json': { name: 'shop', devDependencies: { vitest: '4' } },
  'src/price.ts': script('price'),
  'src/ship.ts': script('ship'),
  'test/ship.test.ts': spec('../src/ship'),
  ...Object.fromEntries(TESTS.map((path) => [path, spec('../src/price')])),
}
const CHANGE = { paths: ['src/price.ts'], limit: 100 }

describe('--shard', () => {
  test.each([1, 4, 31])('splits the selection in %i, with each test in one command', async (count) => {
    const project = repository(SHOP)
    const shards = []
    for (let number = 1; number <= count; number++)
      shards.push((await project.tests({ ...CHANGE, shard: `${number}/${count}` })).data)
    const sizes = shards.map(({ selected: size }) => size)

    expect(shards.flatMap(({ commands }) => commands.join(' ').match(/test\/\S+/g) ?? []).sort()).toEqual(TESTS)
    expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1)
    expect(shards.at(-1)).toMatchObject({ shard: { number: count, of: count }, scope: count > 30 ? 'none' : 'some' })
  })

  test('keeps together the tests that one command runs', async () => {
    const project = repository({
      ...SHOP,
      'repo-context.json': { schemaVersion: 1, commands: { fallbackTest: 'make check' } },
    })
    const commandsOf = async (shard) => (await project.tests({ ...CHANGE, shard })).data.commands

    expect([await commandsOf('1/2'), await commandsOf('2/2')]).toEqual([['make check'], []])
  })

  test.each(['0/2', '3/2', '2', 'a/b'])('refuses %s', async (shard) => {
    expect((await repository(SHOP).tests({ ...CHANGE, shard })).error.code).toBe('usage')
  })
})

test('--top takes a share of the selection, rounded up', async () => {
  const project = repository(SHOP)
  const dataFor = async (top) => (await project.cliReceipt(['test', 'affected', 'src/price.ts', '--top', top])).data

  expect(await dataFor('20%')).toMatchObject({ selected: 6, incomplete: true })
  expect((await dataFor('0.5%')).selected).toBe(1)
  expect((await project.tests({ ...CHANGE, top: '0%' })).error.code).toBe('usage')
})

test('the commands are given as data too', async () => {
  const manifest = (path) => ({ [path]: { ...WORKSPACES[path], scripts: { test: 'vitest run' } } })
  const project = repository({ ...WORKSPACES, ...manifest('packages/lib/package.json') })
  const { data } = await project.tests({ paths: [PRICE] })

  expect(data.jobs.map(({ command }) => command)).toEqual(data.commands)
  expect(data.jobs.flatMap(({ tests }) => tests).sort()).toEqual([CART_TEST, PRICE_TEST])
  expect(data.jobs).toContainEqual(
    expect.objectContaining({ folder: 'packages/lib', runner: 'vitest', tests: [PRICE_TEST] }),
  )
})

test.each(['impact', 'test affected'])('%s as Markdown has a diagram, and keeps a name as text', async (name) => {
  const odd = 'test/a|<img src=x>```@all.test.ts'
  const project = repository({ ...SHOP, [odd]: spec('../src/ship') })
  const { output, receipt } = await project.print(name, { paths: ['src/ship.ts'], format: 'markdown' })
  const outsideCode = output.replace(/^(`{3,})\w*\n[^]*?^\1$/gm, '').replace(/(`+) ?[^\n]*?[^`]\1(?!`)/g, '')

  expect(output).toMatch(/^#+ [^]*^```+mermaid\n(?:flowchart|graph)/m)
  expect(output).toContain('test/ship.test.ts')
  expect(output.trim()).toBe(receipt.data.markdown.trim())
  expect(outsideCode).not.toMatch(/(?<!\\)<img|(?<!\\)@all/)
})

test('a terminal gets a reason once and a short command, and a pipe gets the whole command', async () => {
  const project = repository(SHOP)
  const [terminal, piped] = [
    await project.print('test affected', CHANGE, 'terminal'),
    await project.print('test affected', CHANGE),
  ]
  const [command] = piped.receipt.data.commands

  expect(terminal.output.match(/imports src\/price\.ts/g)).toHaveLength(1)
  expect(terminal.output).not.toContain(command)
  expect(piped.output).toContain(command)
})

describe('bench tests', () => {
  const bench = async (project, options) =>
    checked(await library.benchTests(library.loadRepoContext(project.root), options))

  test('replays the commits, names what widened them, and offers a rule that narrows them', async () => {
    const project = repository(SHOP)
    project.commit('Ship', { 'src/ship.ts': 'export function ship() {\n  return 1\n}\n' })
    project.commit('Explain', { 'README.md': '# Shop\n' })
    project.commit('Add a region', { 'deploy/eu.tf': 'a = 1\n' })
    project.commit('Add another', { 'deploy/us.tf': 'a = 1\n' })
    const { data } = await bench(project)

    expect(data.replayed.map(({ subject, selected: size }) => [subject, size])).toEqual([
      ['Add another', 31],
      ['Add a region', 31],
      ['Explain', 0],
      ['Ship', 1],
    ])
    expect(data).toMatchObject({
      commits: 4,
      nearlyAll: 2,
      none: 1,
      rule: { paths: ['deploy/**'], tests: [], commits: 2 },
    })
    expect(data.widenedMost.map(({ path }) => path)).toEqual(['deploy/eu.tf', 'deploy/us.tf'])
    expect((await project.print('bench tests', {})).output).toMatch(/^Selection .* 51% .* 2 of 4 commits\.\n/)

    project.configure({ tests: { rules: [{ paths: data.rule.paths, tests: data.rule.tests }] } })
    expect((await bench(project, { commits: 3 })).data).toMatchObject({ commits: 3, nearlyAll: 0, none: 3 })
  })

  test('selects what `test affected` did on the day', async () => {
    const project = repository(SHOP).write({ 'src/price.ts': `${script('price')}price()\n` })
    const then = selected(await project.tests({ limit: 100 }))
    project.commit('Price')
    project.remove('test').commit('Drop the tests')

    expect((await bench(project)).data.replayed[1]).toMatchObject({ selected: then.length, total: 31 })
  })

  test("offers no rule that would hide a compiler's settings", async () => {
    const project = repository(SHOP)
    project.commit('Be strict', { 'tsconfig.json': { compilerOptions: { strict: true } } })
    const { data } = await bench(project)

    expect([data.nearlyAll, data.rule]).toEqual([1, undefined])
  })

  test('says so where there is nothing to replay', async () => {
    expect(await bench(repository(SHOP))).toMatchObject({ status: 'empty', data: { commits: 0 } })
  })
})

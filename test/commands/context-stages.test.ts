import { describe, expect, test } from 'vitest'
import { numberedLines, plainFolder, repository } from '../support/project.js'
import { itemOf, pathsOf, shownOf } from '../support/receipts.js'
import { SHOP, shop } from '../support/shop.js'

const PRICE = 'src/cart/price.ts'
const FLOORED = { [PRICE]: SHOP[PRICE].replace('Math.round', 'Math.floor') }
const STOPPED_CLOCK = { 'src/clock.ts': 'export function currentTime() {\n  return 0\n}\n' }

const withReason = (reason, { data }) =>
  data.items.filter(({ reasons }) => reasons.includes(reason)).map(({ path }) => path)
const changedOf = (receipt) => withReason('changed_file', receipt).sort()

test('implement adds the helper that a definition uses', async () => {
  const receipt = await shop().context('Session.refresh', { stage: 'implement' })

  expect(pathsOf(receipt)[0]).toBe('src/auth/session.ts')
  expect(shownOf(receipt, 'src/clock.ts')).toContain('function currentTime')
})

describe('plan', () => {
  test('without a task gives the README, the manifest, the entry point and the main files', async () => {
    const receipt = await shop().context('', { stage: 'plan' })

    expect(pathsOf(receipt).slice(0, 4)).toEqual(['README.md', 'package.json', 'src/index.ts', 'src/auth/session.ts'])
    expect(shownOf(receipt, 'README.md')).toContain('A small web shop')
  })

  test('with a task gives outlines instead of bodies', async () => {
    const receipt = await shop().context('applyDiscount', { stage: 'plan' })

    expect(receipt.data.items[0].outline).toContainEqual({ start: 10, end: 12, symbol: 'applyDiscount' })
    expect(shownOf(receipt, PRICE)).not.toContain('Math.round')
    expect(pathsOf(receipt)).toEqual(expect.arrayContaining(['README.md', 'package.json']))
  })

  test("passes over a README's badges and table of contents", async () => {
    const badges = numberedLines(30, (n) => `[![Badge ${n}](https://example.com/${n}.svg)](https://example.com)`)
    const readme = `<p align="center">\n<img src="logo.svg" alt="the logo of this project">\n</p>\n\n${badges}\nIt turns orders into invoices.\n\n## Contents\n\n- [How to install it here](#install)\n`

    expect(shownOf(await repository({ 'README.md': readme }).context('', { stage: 'plan' }), 'README.md')).toBe(
      'It turns orders into invoices.',
    )
  })

  test("picks the main language's manifest, and the one that names the package", async () => {
    const mixed = repository({
      'package.json': { name: 'tooling' },
      'pyproject.toml': '[build-system]\nrequires = []\n',
      'setup.cfg': '[metadata]\nname = billing\n',
      'billing/__init__.py': '"""Billing."""\n\nfrom .invoice import Invoice\n',
      'billing/invoice.py': 'class Invoice:\n    pass\n',
      'static/app.js': 'let app\n',
    })
    const receipt = await mixed.context('', { stage: 'plan' })

    expect(pathsOf(receipt)).toEqual(['setup.cfg', 'billing/__init__.py', 'billing/invoice.py'])
    expect(shownOf(receipt, 'billing/__init__.py')).toBe('from .invoice import Invoice')
  })

  test('with --in describes that package', async () => {
    const monorepo = shop({
      'packages/cli/README.md': 'It prints labels for parcels.\n',
      'packages/cli/main.py': 'def main():\n    pass\n',
    })
    expect(pathsOf(await monorepo.context('', { stage: 'plan', in: 'packages/cli' }))).toEqual([
      'packages/cli/README.md',
      'packages/cli/main.py',
    ])
  })
})

describe('review', () => {
  test('gives the changed hunk, its test, its caller and the lint config', async () => {
    const receipt = await shop().write(FLOORED).context('', { stage: 'review' })

    expect(receipt.data.items[0]).toMatchObject({ path: PRICE, windows: [{ symbol: 'applyDiscount' }] })
    expect(shownOf(receipt, PRICE)).toContain('Math.floor')
    expect(shownOf(receipt, PRICE)).not.toContain('interface Line')
    expect(itemOf(receipt, 'test/price.test.ts').windows).toMatchObject([{ symbol: 'takes off a discount' }])
    expect(shownOf(receipt, 'src/cart/checkout.ts')).toContain('return applyDiscount(cents, coupon)')
    expect(withReason('config_file', receipt)).toEqual(['eslint.config.js'])
  })

  test('takes staged, unstaged, untracked and deleted files', async () => {
    const project = shop().write(FLOORED)
    project.git('add', '--all')
    project.write({ ...STOPPED_CLOCK, 'src/tax.ts': 'export const tax = 1\n' }).remove('src/index.ts')
    const receipt = await project.context('', { stage: 'review' })

    expect(changedOf(receipt)).toEqual([PRICE, 'src/clock.ts', 'src/index.ts', 'src/tax.ts'])
    expect(itemOf(receipt, 'src/index.ts')).toMatchObject({ deleted: true, windows: [] })
  })

  test('takes the last commit when the tree is clean', async () => {
    const project = shop()
    project.commit('Round down', FLOORED)

    expect(changedOf(await project.context('', { stage: 'review' }))).toEqual([PRICE])
  })

  test('--base takes all since the merge base, and finds a branch that only the remote has', async () => {
    const origin = shop()
    origin.git('branch', 'feature')
    origin.commit('Reword', { 'README.md': '# Moved on\n' })
    const clone = origin.clone('--branch=feature')
    clone.commit('Round down', FLOORED)
    clone.write(STOPPED_CLOCK)

    expect(changedOf(await clone.context('', { base: 'main' }))).toEqual([PRICE, 'src/clock.ts'])
  })

  test('--commit follows its lines through later edits and a rename', async () => {
    const project = shop()
    const sha = project.commit('Round down', FLOORED)
    project.remove(PRICE).commit('Move', { 'src/pricing.ts': `${'//\n'.repeat(20)}${FLOORED[PRICE]}` })
    const receipt = await project.context('', { commit: sha })

    expect(changedOf(receipt)).toEqual(['src/pricing.ts'])
    expect(receipt.data.items[0].windows).toMatchObject([{ start: 28, end: 32, symbol: 'applyDiscount' }])
  })

  test('is empty when nothing has changed since the base', async () => {
    expect((await shop().context('', { base: 'main' })).status).toBe('empty')
  })

  test.each([
    ['its own file', { 'ruff.toml': 'select = ["E"]\n' }, ['ruff.toml']],
    ['a section of the manifest', { 'pyproject.toml': '[project]\n[tool.ruff]\n' }, ['pyproject.toml']],
    ['nothing', {}, []],
  ])("the lint config is that of the change's language: %s", async (_, files, config) => {
    const project = shop(files).write({ 'src/report.py': 'def report():\n    pass\n' })
    expect(withReason('config_file', await project.context('', { stage: 'review' }))).toEqual(config)
  })

  test.each([
    [{ base: 'nowhere' }, 'not_found', '--base nowhere names no commit here.'],
    [{ commit: 'nowhere' }, 'not_found', '--commit nowhere names no commit here.'],
    [{ base: 'main', commit: 'HEAD' }, 'usage', '--base and --commit cannot be used together.'],
    [{ base: 'main', stage: 'plan' }, 'usage', '--base goes with --stage review only.'],
  ])('%j is an error', async (options, code, message) => {
    expect((await shop().context('', options)).error).toMatchObject({ code, message })
  })

  test('needs git', async () => {
    expect((await plainFolder(SHOP).context('', { stage: 'review' })).error.message).toContain(
      '--stage review needs git',
    )
  })
})

import { beforeAll, describe, expect, test } from 'vitest'
import { numberedLines, plainFolder, repository } from '../support/project.js'
import { itemOf, pathsOf, shownOf } from '../support/receipts.js'
import { SHOP, shop } from '../support/shop.js'

let project, crowded
beforeAll(() => {
  project = shop()
  const handler = (file) =>
    numberedLines(4, (n) => `export function invoice${file}x${n}(invoice) {\n  return invoice\n}\n${'\n'.repeat(40)}`)
  crowded = repository(Object.fromEntries(Array.from({ length: 40 }, (_, n) => [`src/invoice${n}.ts`, handler(n)])))
})

const sourceWindows = ({ data }) => data.items.flatMap(({ windows }) => windows).filter(({ start, end }) => end > start)

describe('a task', () => {
  test('of one identifier gives its definition first', async () => {
    const receipt = await project.context('applyDiscount')

    expect(receipt.data.items[0]).toMatchObject({
      path: 'src/cart/price.ts',
      reasons: expect.arrayContaining(['definition']),
    })
    expect(shownOf(receipt, 'src/cart/price.ts')).toContain(
      'export function applyDiscount(cents: number, percent: number) {',
    )
    expect(receipt).toMatchObject({
      status: 'ok',
      source: { revision: project.git('rev-parse', 'HEAD'), dirty: false },
    })
    expect(receipt.evidence).toContain('index')
  })

  test('in words gives the code and its test', async () => {
    const receipt = await project.context('where are expired sessions cleared')

    expect(pathsOf(receipt)[0]).toBe('src/auth/session.ts')
    expect(itemOf(receipt, 'test/session.test.ts').reasons).toContain('test_file')
  })

  test('with a stack trace gives the frame', async () => {
    const issue =
      'It crashes on payment\n\nTypeError: undefined is not iterable\n    at checkout (/srv/app/src/cart/checkout.ts:4:17)\n'
    expect(itemOf(await project.context(issue), 'src/cart/checkout.ts').reasons).toContain('stack_frame')
  })

  test('about the docs gives their section', async () => {
    expect(shownOf(await project.context('docs on shipping parcels by freight'), 'README.md')).toContain(
      'travel by freight',
    )
  })

  test('without words is looked for as it stands', async () => {
    expect(pathsOf(await project.context('=> !'))[0]).toBe('src/auth/session.ts')
  })

  test('on another subject gives an empty answer that says what to try', async () => {
    const receipt = await project.context('kubernetes ingress certificate rotation')

    expect(receipt).toMatchObject({ status: 'empty', confidence: 'none', data: { items: [] } })
    expect(receipt.next.length).toBeGreaterThan(0)
  })

  test('that is huge is read in part, with a warning', async () => {
    const receipt = await project.context(`applyDiscount is wrong\n${'log line\n'.repeat(20_000)}`, {
      strategy: 'ranked',
    })

    expect(pathsOf(receipt)).toContain('src/cart/price.ts')
    expect(receipt.warnings).toEqual([expect.stringContaining('Only the first')])
  })

  test('is answered in a plain folder', async () => {
    expect(pathsOf(await plainFolder(SHOP).context('applyDiscount'))[0]).toBe('src/cart/price.ts')
  })

  test('is answered from the files as they are now', async () => {
    const edited = shop()
    await edited.context('applyDiscount')
    edited.remove('src/cart/price.ts').write({ 'src/discount.ts': 'export function applyDiscount() {}\n' })
    const receipt = await edited.context('applyDiscount')

    expect(receipt.data.items[0]).toMatchObject({
      path: 'src/discount.ts',
      reasons: expect.arrayContaining(['changed_file']),
    })
    expect(pathsOf(receipt)).not.toContain('src/cart/price.ts')
    expect(receipt.source.dirty).toBe(true)
  })
})

describe('options', () => {
  const ask = (options) => crowded.context('invoice', { strategy: 'ranked', ...options })

  test('--level 0 lists ten files with one line each', async () => {
    const { items } = (await ask({ level: 0 })).data
    expect(items.map(({ windows }) => windows.map(({ start, end }) => end - start))).toEqual(Array(10).fill([0]))
  })

  test.each([1, 3, 30])('--limit %i is the most files, and the rest are counted', async (limit) => {
    const { data, truncated } = await ask({ limit, level: 0 })
    expect([data.items.length, data.omitted, truncated]).toEqual([limit, 40 - limit, true])
  })

  test('--symbol-limit is the most windows, and the other files keep one line', async () => {
    const receipt = await ask({ symbolLimit: 2 })

    expect(sourceWindows(receipt)).toHaveLength(2)
    expect(receipt.data.items.filter(({ windows }) => windows.length > 0).length).toBeGreaterThan(2)
  })

  test('the default limits grow with a large budget', async () => {
    const [usual, large] = [await ask({ budget: 4000 }), await ask({ budget: 16_000 })]

    expect(usual.data.items.length).toBeLessThanOrEqual(8)
    expect(sourceWindows(usual).length).toBeLessThanOrEqual(12)
    expect(large.data.items.length).toBeGreaterThan(8)
    expect(sourceWindows(large).length).toBeGreaterThan(12)
  })

  test('the default budget is 2000 tokens', async () => {
    expect((await ask({ limit: 30, symbolLimit: 200 })).estimatedTokens).toBeLessThanOrEqual(2000)
  })

  test('a budget too small for the envelope names the minimum', async () => {
    expect((await ask({ budget: 5 })).error).toMatchObject({
      code: 'budget_too_small',
      message: expect.stringMatching(/--budget.* \d+\.$/),
    })
  })

  test('--in leaves everything else out, tests and config too', async () => {
    expect(pathsOf(await project.context('applyDiscount', { in: ['src/cart/checkout.ts', 'src/auth'] }))).toEqual([
      'src/cart/checkout.ts',
    ])
  })

  test('--strategy exact finds only the literal text', async () => {
    const receipt = await project.context('cents * (1 -', { strategy: 'exact' })

    expect(receipt.data.items[0]).toMatchObject({
      path: 'src/cart/price.ts',
      reasons: expect.arrayContaining(['exact_match']),
    })
    expect(receipt.evidence).toEqual(['ripgrep'])
    expect((await project.context('discount apply', { strategy: 'exact' })).status).toBe('empty')
  })

  test('--strategy ranked answers where the default abstains', async () => {
    const task = 'kubernetes ingress certificate rotation for helm charts on a small cluster'

    expect((await project.context(task)).status).toBe('empty')
    expect(await project.context(task, { strategy: 'ranked' })).toMatchObject({ status: 'ok', confidence: 'low' })
  })
})

test('the text view names the place, the symbol, the reason and the next step', async () => {
  const { output } = await project.print('context', { task: 'currentTime', limit: 1 })

  expect(output).toMatch(
    /^src\/clock\.ts:1-3 {2}currentTime {2}\[.*definition.*\]\n```typescript\nexport function currentTime/,
  )
  expect(output).toMatch(/^next: repo-context /m)
})

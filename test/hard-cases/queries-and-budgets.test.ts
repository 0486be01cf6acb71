import { beforeAll, describe, expect, test } from 'vitest'
import { INVOCATION } from '../support/cli.js'
import { numberedLines, repository } from '../support/project.js'
import { pathsOf } from '../support/receipts.js'

describe('500 matching files with long paths', () => {
  const folder = 'services/fulfilment/warehouse/international/customs/declarations/handlers'
  let project
  beforeAll(() => {
    const file = (n) => [
      `${folder}/order-confirmation-handler-${n}.ts`,
      `export function order${n}(order) {\n  return order\n}\n`,
    ]
    project = repository(Object.fromEntries(Array.from({ length: 500 }, (_, n) => file(n))))
  })

  describe.each(['json', 'piped', 'terminal'])('as %s', (format) => {
    test.each([undefined, folder, `${folder}/order-confirmation-handler-7.ts`])(
      'fit a budget with focus %s',
      async (focus) => {
        const { receipt, output } = await project.print('context', { task: 'order', budget: 500, focus }, format)

        expect(Buffer.byteLength(output)).toBeLessThanOrEqual(2000)
        expect(receipt.truncated).toBe(true)
        expect(receipt.data.items.length).toBeGreaterThan(0)
        expect(receipt.data.omitted).toBe(500 - receipt.data.items.length)
      },
    )

    test('fit the budget of a search', async () => {
      const { receipt, output } = await project.print('search', { text: 'return order', budget: 500 }, format)

      expect(Buffer.byteLength(output)).toBeLessThanOrEqual(2000)
      expect(receipt.data).toMatchObject({ total: 500, omitted: 500 - receipt.data.files.length })
    })
  })
})

describe('a path that looks like a glob', () => {
  const page = 'app/(shop)/[id]/page.tsx'
  const lookalike = 'app/shop/i/page.tsx'
  const files = { [page]: 'export function ProductPage() {}\n', [lookalike]: 'export function ProductPage() {}\n' }

  test('is taken literally by --in, --focus and read', async () => {
    const project = repository(files)

    expect(pathsOf(await project.context('ProductPage', { in: 'app/(shop)/[id]' }))).toEqual([page])
    expect(pathsOf(await project.search('ProductPage', { in: 'app/(shop)/[id]' }))).toEqual([page])
    expect(pathsOf(await project.context('', { focus: 'app/(shop)/[id]' }))[0]).toBe(page)
    expect((await project.read(`${page}:1`)).data.path).toBe(page)
  })

  test('is taken literally in front of a glob', async () => {
    expect(pathsOf(await repository(files).search('ProductPage', { in: 'app/(shop)/[id]/*.tsx' }))).toEqual([page])
  })

  test('is taken literally in the config', async () => {
    const project = repository(files).configure({ search: { profiles: { default: { roots: ['app/(shop)/[id]'] } } } })
    expect(pathsOf(await project.search('ProductPage'))).toEqual([page])

    project.configure({ source: { ignoredPaths: ['app/(shop)/[id]'] } })
    expect(pathsOf(await project.search('ProductPage'))).toEqual([lookalike])
  })
})

test.each(['', 'x'])('no cut splits an emoji in a line that starts with %j', async (shift) => {
  const emoji = '😀👩‍👩‍👧'.repeat(400)
  const project = repository({ 'faces.txt': `${shift}${emoji} smile ${emoji}\n${'smile\n'.repeat(3)}` })
  const outputs = [(await project.print('read', { ref: 'faces.txt' })).output]
  for (let budget = 120; budget < 700; budget += 83)
    for (const [name, input] of [
      ['context', { task: 'smile' }],
      ['search', { text: 'smile' }],
    ])
      outputs.push((await project.print(name, { ...input, budget })).output)

  expect(outputs.filter((output) => output.includes('[clipped]')).length).toBeGreaterThan(2)
  expect(outputs.filter((output) => !output.isWellFormed())).toEqual([])
})

describe('a large receipt', () => {
  const text = numberedLines(1000, (n) => `${n} `.padEnd(78, '漢'))
  const pipeTo = (reader) =>
    repository({ 'big.txt': text }).shell(`${INVOCATION} read big.txt --level 2 --json | ${reader}`)

  test('reaches a slow reader whole', async () => {
    const { stdout } = await pipeTo('(sleep 1; cat)')
    expect(JSON.parse(stdout).data).toMatchObject({ text: text.trimEnd(), truncated: false })
  })

  test('is no error for a reader that leaves early', async () => {
    expect(await pipeTo('head -c 1')).toMatchObject({ stdout: '{', stderr: '' })
  })
})

test.each([
  ['context', { task: 'install the widget' }],
  ['read', { ref: 'README.md' }],
])('the fence of %s is longer than any inside it', async (name, input) => {
  const readme = '# Install the widget\n\n````md\n```sh\nnpm install widget\n```\n````'
  const { output } = await repository({ 'README.md': `${readme}\n` }).print(name, input)

  expect(output).toContain(`\n\`\`\`\`\`markdown\n${readme}\n\`\`\`\`\`\n`)
})

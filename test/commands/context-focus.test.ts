import { beforeAll, describe, expect, test } from 'vitest'
import { repository } from '../support/project.js'
import { itemOf, pathsOf, shownOf } from '../support/receipts.js'
import { shop } from '../support/shop.js'

let project
beforeAll(() => {
  project = shop({ 'docs/one,two.md': '# Both\n' })
  project.commit('Stop the clock (#5)', { 'src/clock.ts': 'export function currentTime() {\n  return 0\n}\n' })
})

const focusedOf = ({ data }) => data.items.filter(({ reasons }) => reasons.includes('focus')).map(({ path }) => path)
const callersOf = ({ data }) =>
  data.items
    .filter(({ reasons }) => reasons.includes('exact_match') || reasons.includes('caller'))
    .map(({ path }) => path)

test.each([
  ['a file', 'src/clock.ts', ['src/clock.ts']],
  ['a list', 'README.md, src/clock.ts', ['README.md', 'src/clock.ts']],
  ['the option twice', ['README.md', 'src/clock.ts'], ['README.md', 'src/clock.ts']],
  ['a name with a comma', 'docs/one,two.md', ['docs/one,two.md']],
  ['a folder', 'src/cart/', ['src/cart/price.ts', 'src/cart/checkout.ts']],
  ['a glob', 'src/*/s*.ts', ['src/auth/session.ts']],
  ['a commit', 'git:HEAD', ['src/clock.ts']],
  ['a pull request', 'pr:5', ['src/clock.ts']],
])('takes %s, and needs no task', async (_, focus, paths) => {
  const receipt = await project.context('', { focus })

  expect(focusedOf(receipt)).toEqual(paths)
  expect(pathsOf(receipt).slice(0, paths.length)).toEqual(paths)
})

test.each(['src/auth/session.ts#refresh', 'src/auth/session.ts:6-8', 'ref://file/src/auth/session.ts#L6-L8'])(
  '%s shows that part',
  async (focus) => {
    expect((await project.context('', { focus })).data.items[0].windows).toMatchObject([{ start: 6, end: 8 }])
  },
)

test('comes before what the task finds, and is kept beyond --limit and --in', async () => {
  expect(pathsOf(await project.context('applyDiscount', { focus: 'README.md' })).slice(0, 2)).toEqual([
    'README.md',
    'src/cart/price.ts',
  ])
  expect(pathsOf(await project.context('', { focus: 'README.md,src/clock.ts', limit: 1, in: 'test' }))).toEqual([
    'README.md',
    'src/clock.ts',
  ])
})

test('a budget that cannot list every file says so', async () => {
  const focus = project.git('ls-files').split('\n')
  const receipt = await project.context('', { focus, budget: 200 })

  expect(receipt.warnings).toEqual([expect.stringContaining('--focus')])
  expect(receipt.data.items.length + receipt.data.omitted).toBe(focus.length)
})

test.each(['src/clok.ts', 'src/clock.ts#nothing', 'git:nowhere', 'src/*.py'])('%s is not found', async (focus) => {
  expect((await project.context('totalPrice', { focus })).error.code).toBe('not_found')
})

describe('neighbours', () => {
  test('are what the file uses and what uses it', async () => {
    const receipt = await project.context('', { focus: 'src/cart/checkout.ts' })

    expect(shownOf(receipt, 'src/cart/price.ts')).toContain('export function totalPrice')
    expect(shownOf(receipt, 'src/index.ts')).toContain('routes: { checkout }')
  })

  test('include the test, at the case that fits', async () => {
    const receipt = await project.context('', { focus: 'src/cart/price.ts#applyDiscount' })
    expect(itemOf(receipt, 'test/price.test.ts')).toMatchObject({
      reasons: ['test_file'],
      windows: [{ start: 7, symbol: 'takes off a discount' }],
    })
  })

  test('include the files that change with it, the most frequent first', async () => {
    const files = (names, round) => Object.fromEntries(names.map((name) => [`${name}/${name}.py`, `# ${round}\n`]))
    const coupled = repository(files(['main', 'also', 'zone', 'never'], 0))
    for (const round of [1, 2, 3])
      coupled.commit('Change', files(['main', 'zone', ...(round < 3 ? ['also'] : [])], round))

    expect(pathsOf(await coupled.context('', { focus: 'main/main.py' }))).toEqual([
      'main/main.py',
      'zone/zone.py',
      'also/also.py',
    ])
  })

  test('are not files that only share a common word', async () => {
    const paging = repository({
      'core/paginator.py': 'class Paginator:\n    def page(self, number):\n        return number\n',
      'views/list.py': 'def show(paginator):\n    return paginator.page(1)\n',
      'views/about.py': 'def about(paginator):\n    page = 1\n    return page\n',
      'printing/pdf.py': 'def render(document):\n    return document.page(1)\n',
      'static/scroll.js': 'paginator.page(2)\n',
    })

    expect(callersOf(await paging.context('', { focus: 'core/paginator.py#page' }))).toEqual(['views/list.py'])
  })

  test('are not users of a name that the file only borrows', async () => {
    const views = repository({
      'lib/view.js': "var path = require('path')\nvar join = path.join\nfunction View() {}\n",
      'app/links.js': '// For a view.\nfunction links(all) {\n  return all.join()\n}\n',
    })

    expect(callersOf(await views.context('', { focus: 'lib/view.js' }))).toEqual([])
  })
})

import { describe, expect, test } from 'vitest'
import { numberedLines, repository } from '../support/project.js'

const filler = (name) =>
  numberedLines(8, (line) => `def ${name}_${line}(value):\n    value += ${line}\n    return value\n\n`)

const FILES = {
  'README.md': '# Depot\n\nShips parcels.\n',
  'depot/routing.py': `${filler('hop')}def plan_route(parcel):
    if not parcel.address:
        raise ValueError("a parcel needs an address before it leaves")
    return [parcel.address]

${filler('leg')}`,
  'depot/dispatch.py': `from depot.routing import plan_route

def dispatch(parcel):
    first = plan_route(parcel)
    second = plan_route(parcel.reply)
    return first + second + plan_route(parcel.spare)
`,
  'depot/billing.py': 'def invoice(parcel):\n    return parcel.weight * 3\n',
  'depot/floor.py':
    'def plan_floor(route):\n    """The plan of the floor, and the route across it."""\n    return route\n',
  'tests/test_billing.py': 'def test_invoice_by_weight():\n    assert invoice(parcel) == parcel.weight * 3\n',
}

const depot = () => repository(FILES)
const pathsOf = ({ data }) => data.items.map(({ path }) => path)

describe('a bare identifier', () => {
  test('is answered by its definition, then its users, and not by files that hold only its parts', async () => {
    const answer = await depot().context('plan_route')

    expect(pathsOf(answer)).toEqual(['depot/routing.py', 'depot/dispatch.py'])
    expect(answer.confidence).toBe('high')
    expect(answer.data.items[0].windows).toMatchObject([{ start: 41, end: 44, symbol: 'plan_route' }])
  })

  test('that occurs nowhere is answered by its parts', async () => {
    expect(pathsOf(await depot().context('floorPlan'))[0]).toBe('depot/floor.py')
  })
})

test('an error message leads to the function that raises it', async () => {
  const [item] = (await depot().context('"a parcel needs an address before it leaves"')).data.items

  expect(item).toMatchObject({ path: 'depot/routing.py', windows: [{ symbol: 'plan_route' }] })
  expect(item.reasons).toContain('exact_match')
})

test("a trace from another version leads to its innermost frame's function, not to its line", async () => {
  const issue = `Crash on every second run of the night shift
Traceback (most recent call last):
  File "/opt/site-packages/depot/dispatch.py", line 40, in dispatch
  File "/opt/site-packages/depot/routing.py", line 2, in plan_route
  File "/usr/lib/python3/billing.py", line 9, in loads
TypeError: unexpected operand`
  const { items } = (await depot().context(issue, { symbolLimit: 1 })).data

  expect(items[0]).toMatchObject({ path: 'depot/routing.py', windows: [{ symbol: 'plan_route' }] })
  expect(items.filter(({ reasons }) => reasons.includes('stack_frame')).map(({ path }) => path)).toEqual([
    'depot/routing.py',
    'depot/dispatch.py',
  ])
})

test.each([
  ['pkg/cart/index.ts', 'broken in cart/index.ts'],
  ['pkg/cart/x.ts', 'broken in /home/build/pkg/cart/x.ts:3'],
  ['pkg/cart/main.go', 'broken in pkg/cart/main.go'],
  ['pkg/cart/line-items.ts', 'broken in line-items.ts'],
])('%s is found where the task mentions it', async (path, task) => {
  const project = repository({ [path]: 'let one\n', 'pkg/other/index.ts': 'let broken\n' })

  const [item] = (await project.context(task)).data.items

  expect(item.path).toBe(path)
  expect(item.reasons).toContain('mentioned')
})

test('source comes before its test, unless the task asks for tests', async () => {
  const project = depot()

  expect(pathsOf(await project.context('invoice by weight'))[0]).toBe('depot/billing.py')
  expect(pathsOf(await project.context('tests for the invoice'))[0]).toBe('tests/test_billing.py')
})

describe('between two equal files', () => {
  const twin = 'export function label(parcel) {\n  return parcel.address\n}\n'
  const twins = () => repository({ 'src/east.js': twin, 'src/west.js': twin })

  test('a commit on the subject decides', async () => {
    const project = twins()
    project.commit('Keep the address label readable', { 'src/west.js': `${twin}\n` })
    project.commit('Tidy up', { 'src/east.js': `${twin}\n` })

    const [item] = (await project.context('address label')).data.items

    expect(item.path).toBe('src/west.js')
    expect(item.reasons).toContain('history')
  })

  test('an uncommitted change decides', async () => {
    const project = twins().write({ 'src/west.js': `${twin}\n` })

    const [item] = (await project.context('address label')).data.items

    expect(item.path).toBe('src/west.js')
    expect(item.reasons).toContain('changed_file')
  })
})

describe('the subject', () => {
  test.each([
    'tune the violin before the concert',
    'plan a picnic with sandwiches and lemonade',
    'The soufflé collapses\nWhenever the oven opens early, the batter sinks and tastes of raw flour and burnt butter.',
  ])('is not here: %s', async (task) => {
    const project = depot()

    expect(await project.context(task)).toMatchObject({ status: 'empty', confidence: 'none', data: { items: [] } })
  })

  test('is here when only the words of asking are missing', async () => {
    const answer = await depot().context('where is the invoice computed')

    expect(pathsOf(answer)[0]).toBe('depot/billing.py')
    expect(answer.data.unknownWords).toBeUndefined()
  })

  test('is partly here: the answer names the missing word, and is not sure', async () => {
    const project = depot()

    const { receipt, output } = await project.print('context', { task: 'parcel weight invoice surcharge' })

    expect(receipt.data.unknownWords).toEqual(['surcharge'])
    expect(receipt.confidence).not.toBe('high')
    expect(output).toContain('no file has "surcharge"')
  })
})

test('a file that is listed by one line names the definition of that line', async () => {
  const project = repository({
    'store.py':
      'class Store:\n    size = 0\n    name = ""\n\n    def clean(self):\n        pass\n\n    def purge_expired(self):\n        self.size = 0\n        return self\n',
  })

  const [item] = (await project.context('purge expired', { level: 0 })).data.items

  expect(item.windows).toMatchObject([{ start: 8, symbol: 'Store.purge_expired' }])
})

test('a user of an identifier is listed by a line that holds it as a whole word', async () => {
  const project = repository({
    'config.js': 'export function loadConfig() {}\n',
    'build.js': 'function loadConfigForBuild() {\n  prepare()\n  return loadConfig()\n}\n',
  })

  const { items } = (await project.context('loadConfig', { level: 0 })).data

  expect(items[1]).toMatchObject({ path: 'build.js', windows: [{ start: 3 }] })
})

test("a source file's own tests give way to its code, and stay out of its outline", async () => {
  const body = '    let mut total = 0;\n    total += 1;\n    total += 2;\n'
  const project = repository({
    'src/sort.rs': `pub fn order(files: &mut [File]) {\n${body}    files.sort_by(size);\n}\n\n#[test]\nfn test_sort_by_size() {\n${body}}\n`,
  })

  const listed = await project.context('sort by size', { level: 0 })
  const planned = await project.context('sort by size', { stage: 'plan' })

  expect(listed.data.items[0].windows[0].symbol).toBe('order')
  expect(planned.data.items[0].outline.map(({ symbol }) => symbol)).toEqual(['order'])
})

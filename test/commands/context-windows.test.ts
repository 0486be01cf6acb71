import { describe, expect, test } from 'vitest'
import { numberedLines, repository } from '../support/project.js'
import { itemOf, pathsOf, shownOf } from '../support/receipts.js'

const prose = (mark) => numberedLines(70, (n) => `${mark}Paragraph ${n} of the story of how a parcel is stamped.`)

const DOCUMENTED = {
  'stamp.py': `def stamp_parcel(parcel):\n    """Stamps a parcel.\n\n${prose('    ')}    """\n    parcel.paid = True\n    return parcel\n`,
  'stamp.ts': `/**\n${prose(' * ')} */\nexport function stamp_parcel(parcel) {\n  parcel.paid = true\n  return parcel\n}\n`,
  'stamp.rs': `${prose('/// ')}pub fn stamp_parcel(parcel: &mut Parcel) {\n    parcel.paid = true;\n}\n`,
  'stamp.go': `package depot\n\n${prose('// ')}func stamp_parcel(parcel *Parcel) {\n\tparcel.paid = true\n}\n`,
}

describe.each(Object.entries(DOCUMENTED))('a long doc comment in %s', (path, text) => {
  const project = repository({ [path]: text })

  test.each(['stamp_parcel', 'where is a parcel stamped'])('is cut out of the answer to "%s"', async (task) => {
    const shown = shownOf(await project.context(task), path)

    expect(shown).toContain('stamp_parcel(')
    expect(shown).toContain('parcel.paid')
    expect(shown).not.toContain('Paragraph')
  })

  test('is shown when the task is about it, quotes it, or names its lines', async () => {
    const about = await project.context('fix the doc comment on how a parcel is stamped')
    const quoted = await project.context('Paragraph 33 of the story')
    const named = await project.context('', { focus: [`${path}:30-40`] })

    expect(shownOf(about, path)).toContain('Paragraph')
    expect(shownOf(quoted, path)).toContain('Paragraph 33')
    expect(shownOf(named, path)).toContain('Paragraph 33')
  })
})

describe.each([
  [
    'documented.ts',
    numberedLines(
      12,
      (n) => `/**\n${' * One more way.\n'.repeat(6)} */\nexport function pickFields(value: Shape${n}): Picked${n}\n`,
    ) + 'export function pickFields(value) {\n  return value.fields\n}\n',
  ],
  [
    'pick.ts',
    numberedLines(12, (n) => `export function pickFields(value: Shape${n}): Picked${n}`) +
      'export function pickFields(value) {\n  return value.fields\n}\n',
  ],
  [
    'pick.py',
    numberedLines(12, (n) => `@overload\ndef pickFields(value: Shape${n}) -> Picked${n}: ...`) +
      'def pickFields(value):\n    return value.fields\n',
  ],
])('the overloads in %s', (path, text) => {
  const project = repository({ [path]: text })

  test('give way to the implementation, unless the task is about them', async () => {
    const shown = shownOf(await project.context('pickFields'), path)

    expect(shown).toContain('return value.fields')
    expect(shown).not.toContain('Shape')
    expect(shownOf(await project.context('where are fields picked'), path)).not.toContain('Shape')
    expect(shownOf(await project.context('the overloads of pickFields'), path)).toContain('Shape')
  })
})

test('at no budget is a signature shown without the start of its body', async () => {
  const method = (name) =>
    `def ${name}_parcel(\n    parcel,\n):\n    """Handles a parcel.\n\n${prose('    ')}    """\n` +
    numberedLines(16, (n) => `    parcel.${name}_step(${n}, "${'x'.repeat(40)}")`)
  const project = repository({ 'depot.py': ['weigh', 'stamp', 'route'].map(method).join('\n\n') })
  let signatures = 0

  for (let budget = 300; budget <= 1400; budget += 100) {
    const { windows } = itemOf(await project.context('how is a parcel handled', { budget }), 'depot.py')
    const shown = windows.filter(({ start, end }) => end > start).map(({ text }) => text)
    for (const [, name] of shown.join('\n').matchAll(/def (\w+)_parcel/g)) {
      signatures++
      expect(shown.join('\n')).toContain(`${name}_step(1,`)
    }
  }
  expect(signatures).toBeGreaterThan(10)
})

test('no line of a manifest or of an editor config fills an answer', async () => {
  const project = repository({
    'go.mod': 'module example.test/depot\n\ngo 1.22\n\nrequire (\n\texample.test/scales v1.0.0\n)\n',
    '.editorconfig': '[*]\nindent_style = space\n',
    'weigh.go': 'package depot\n\nfunc WeighParcel(grams int) int {\n\treturn grams\n}\n',
  })

  expect(pathsOf(await project.context('weigh a parcel'))).toEqual(['weigh.go'])
  expect(shownOf(await project.context('weigh a parcel', { stage: 'plan' }), 'go.mod')).toBe(
    'require (\n\texample.test/scales v1.0.0\n)',
  )
  project.write({ 'weigh.go': project.text('weigh.go').replace('return grams', 'return grams + 1') })
  expect(pathsOf(await project.context('', { stage: 'review' }))).toEqual(['weigh.go'])
})

describe('with low confidence', () => {
  const handler = (name) =>
    `export function ${name}(invoice) {\n${numberedLines(20, (n) => `  invoice.total += ${name}(${n})`)}}\n`
  const files = Array.from({ length: 30 }, (_, n) => [`src/part${n}.ts`, handler(`step${n}`)])
  const project = repository(Object.fromEntries(files))

  test('the answer says so first, lists every file it may, and shows little source', async () => {
    const { receipt, output } = await project.print('context', { task: 'invoice total', budget: 1200 })
    const source = receipt.data.items.flatMap(({ windows }) => windows).filter(({ start, end }) => end > start)

    expect(receipt.confidence).toBe('low')
    expect(output).toMatch(/^Low confidence/)
    expect(receipt.data.items).toHaveLength(8)
    expect(source.length).toBeLessThanOrEqual(4)
  })
})

describe('next', () => {
  const project = repository({
    'src/checkout.ts':
      "import { chargeCard } from './card'\n\nexport function submitOrder(order) {\n  return chargeCard(order)\n}\n",
    'src/card.ts': 'export function chargeCard(order) {\n  return order.total\n}\n',
  })

  test('offers a trace for a question about the way from one symbol to another, and it runs', async () => {
    const { next } = await project.context('how does submitOrder reach chargeCard')

    expect(next.at(-1)).toMatch(/ trace submitOrder chargeCard$/)
    expect((await project.trace('submitOrder', 'chargeCard')).status).toBe('ok')
  })

  test('offers no search for a plain word', async () => {
    const { status, next } = await project.context('kubernetes ingress certificates')

    expect(status).toBe('empty')
    expect(next.filter((command) => command.includes(' search '))).toEqual([])
  })
})

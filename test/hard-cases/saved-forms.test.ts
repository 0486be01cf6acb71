import { expect, test } from 'vitest'
import { note } from '../support/notes.js'
import { plainFolder, repository } from '../support/project.js'
import { leftOutOf, pathsOf } from '../support/receipts.js'

const json = (value) => JSON.stringify(value, null, 2)
const suiteOf = (...expectedPaths) => ({
  version: 1,
  targets: [{ id: 'here', root: '.', cases: [{ id: 'one', kind: 'positive', query: 'totalPrice', expectedPaths }] }],
})

const WRITTEN = {
  'repo-context.json': json({ schemaVersion: 1, source: { ignoredPaths: ['données'] } }),
  'docs/architecture/repo-map.json': json({
    version: 1,
    domains: [{ id: 'till', description: 'Takes money.', boundaries: ['café'], landmarks: [] }],
  }),
  'suite.json': json(suiteOf('café/price.ts')),
  ...note('cents', { paths: ['café/*.ts'] }),
}

test.each([
  ['a BOM and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['Windows-1252', (text) => Buffer.from(text, 'latin1')],
  ['blank lines and spaces at line ends', (text) => `\n${text.replaceAll('\n', ' \n\n')}`],
  ['decomposed accents', (text) => text.normalize('NFD')],
])('config, map, suite and notes read the same with %s', async (_, saved) => {
  const project = repository({
    ...Object.fromEntries(Object.entries(WRITTEN).map(([path, text]) => [path, saved(text)])),
    'café/price.ts': 'export function totalPrice() {}\n',
    'données/old.ts': 'export function totalPrice() {}\n',
  })

  expect(leftOutOf(await project.index())).toEqual({ ignored_by_config: ['données/old.ts'] })
  expect(json((await project.inspect('café/price.ts')).data)).toContain('till')
  expect(json((await project.why('café/price.ts')).data)).toContain('kx:cents')
  expect((await project.suite()).warnings).toBeUndefined()
})

test('a config that was pasted with its code fence says so', async () => {
  const { error } = await plainFolder({ 'repo-context.json': '```json\n{"schemaVersion": 1}\n```\n' }).index()

  expect(error.message).toContain('Markdown code block')
})

test('a backslash in a suite is part of a name where there is such a file, and else parts folders', async () => {
  const project = repository({ 'a\\b.ts': 'totalPrice\n', 'src/c.ts': 'totalPrice\n' })
  const [one] = suiteOf('a\\b.ts', 'src\\c.ts').targets[0].cases
  const { status, warnings } = await project.withCases([one, { ...one, id: 'past', commit: 'HEAD' }]).suite()

  expect({ status, warnings }).toEqual({ status: 'ok' })
})

test('exact text is found whichever way its accents are encoded', async () => {
  const text = 'crème brûlée'
  const decomposed = text.normalize('NFD')
  const project = plainFolder({ 'a.txt': text, 'b.txt': decomposed, 'c.txt': Buffer.from(text, 'latin1') })

  for (const query of [text, decomposed])
    expect(pathsOf(await project.context(query, { strategy: 'exact' })).sort()).toEqual(['a.txt', 'b.txt', 'c.txt'])
})

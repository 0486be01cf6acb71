import { beforeAll, expect, test } from 'vitest'
import { numberedLines, repository } from '../support/project.js'

const SIZES = 'enum Size { Small, Large }\nrun(); function late() {\n  return 1\n}\n'

let project
beforeAll(() => {
  project = repository({
    'sizes.ts': SIZES,
    'long.ts': SIZES + numberedLines(400, (line) => `run('step ${line}')`),
    'Till.swift': [
      'enum Side { case left, right }',
      '/// Counts.',
      'extension Shop.Till {',
      '    var low = 0, high = 1',
      '    init() { let local = 1 }',
      '    func `open`() {}',
      '}',
    ].join('\n'),
    'list-parser.cjs': `process.on('exit', () => console.error(Object.keys(require.cache).join().includes('tree-sitter')))`,
  })
})

test.each([
  ['sizes.ts#Size.Large', 1, 1],
  ['sizes.ts#late', 2, 4],
])('%s, which only a parser finds, is lines %i to %i', async (ref, start, end) => {
  expect((await project.read(ref)).data.ranges).toMatchObject([{ start, end }])
})

test('a summary and an outline list what the parser finds, and quote a line once', async () => {
  expect((await project.read('sizes.ts', { level: 0 })).data.text).toBe('sizes.ts (4 lines): Size, late')
  expect((await project.read('long.ts')).data.text.split('\n')).toEqual([
    '1-1 enum Size { Small, Large }',
    '  1-1 Small',
    '  1-1 Large',
    '2-4 run(); function late()',
  ])
})

test('the focus of a context may be such a symbol', async () => {
  expect((await project.context('', { focus: ['sizes.ts#late'] })).status).toBe('ok')
})

test.each([
  ['right', 'Side.right', 1, 1],
  ['high', 'Shop.Till.high', 4, 4],
  ['Shop.Till', 'Shop.Till', 2, 7],
])('the command line and the library both parse Swift, silently: #%s', async (name, symbol, start, end) => {
  const { stdout, stderr } = await project.cli(['--json', 'read', `Till.swift#${name}`])
  expect([JSON.parse(stdout).data.ranges, stderr]).toEqual([[{ symbol, start, end }], ''])
  expect((await project.read(`Till.swift#${name}`)).data.ranges).toEqual([{ symbol, start, end }])
})

test.each([
  ['read sizes.ts#late', true],
  ['read sizes.ts', false],
  ['read long.ts:2-4', false],
  ['read long.ts --level 2', false],
  ['search late', false],
  ['context size', false],
])('whether `%s` loads the parser: %s', async (command, loads) => {
  const { stderr } = await project.cli(command.split(' '), { env: { NODE_OPTIONS: '--require ./list-parser.cjs' } })
  expect(stderr).toBe(`${loads}\n`)
})

import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { COMMANDS, SERVERS } from '../src/commands/all.js'
import { spellingOf } from '../src/commands/options.js'
import * as library from '../src/index.js'
import { TOOLS } from '../src/mcp/tool.js'
import { ERROR_CODES } from '../src/receipt/errors.js'
import { PROBLEM_CODES } from '../src/receipt/problems.js'
import { LEFT_OUT_REASONS } from '../src/repo/listing.js'
import { isSecretFile } from '../src/repo/never-shown/secret-files.js'
import { plainFolder } from './support/project.js'

const page = (name) => readFileSync(new URL(`../docs/${name}.md`, import.meta.url), 'utf8')
const section = (name, heading) =>
  page(name)
    .split(/^## /m)
    .find((part) => part.startsWith(`${heading}\n`)) ?? ''

test.each([...COMMANDS, ...SERVERS].map(({ name, input }) => [name, input]))(
  'the manual of %s has its options',
  (name, input) => {
    const flags = Object.values(input.shape)
      .map((field) => spellingOf(field).usage)
      .filter((usage) => usage.startsWith('--'))
    const shared = section('commands', 'Receipts') + (section('change', name) && section('change', 'Naming the change'))
    const manual = [
      'commands',
      'map-commands',
      'change',
      'knowledge',
      'notes',
      'adapters',
      'agents',
      'programs',
      'evidence',
      'calibration',
    ]
      .map((page) => section(page, name))
      .join('')

    expect(manual).not.toBe('')
    expect(flags.filter((flag) => !(manual + shared).includes(`\`${flag}\``))).toEqual([])
  },
)

test('the manual has every error code and every reason to leave a file out', () => {
  expect([...ERROR_CODES, ...LEFT_OUT_REASONS].filter((code) => !page('commands').includes(`| \`${code}\``))).toEqual(
    [],
  )
})

test('the manual has every MCP tool and every function of the library', () => {
  expect(TOOLS.filter(({ name }) => !section('agents', 'mcp').includes(`\`${name}\``))).toEqual([])
  expect(Object.keys(library).filter((name) => !section('programs', 'Library').includes(name))).toEqual([])
})

test('the files that are listed as secret are secret', () => {
  const rows = section('safety', 'Secret files').match(/^\|.*/gm).join('\n')
  const paths = [...rows.matchAll(/`([^`]+)`/g)].map(([, pattern]) => `some/${pattern.replace('*', 'x')}`)

  expect(paths.length).toBeGreaterThan(30)
  expect(paths.filter((path) => !isSecretFile(path))).toEqual([])
})

test('the example config loads without a warning', async () => {
  const [, example] = /```jsonc\n([^`]+)```/.exec(page('configuration'))
  const { status, warnings } = await plainFolder({ 'repo-context.json': example }).index()

  expect({ status, warnings }).toEqual({ status: 'ok' })
})

test('the manual has every problem code', () => {
  expect(PROBLEM_CODES.filter((code) => !(page('map-commands') + page('notes')).includes(`| \`${code}\``))).toEqual([])
})

test('the example map passes where its files are', async () => {
  const [, example] = /```jsonc\n([^`]+)```/.exec(page('map'))
  const files = { 'docs/architecture/repo-map.json': example, 'libs/accounts/session.ts': '', 'site/main.ts': '' }

  expect((await plainFolder(files).check()).data.problems).toEqual([])
})

test('the example note passes where its files are', async () => {
  const [, example] = /```markdown\n([^`]+)```/.exec(page('notes'))
  const old = '---\nid: prices-are-floats\nkind: convention\ntitle: Prices are floats\n---\n'
  const project = plainFolder({ 'docs/knowledge/a.md': example, 'docs/knowledge/b.md': old, 'src/billing/tax.ts': '' })

  expect((await project.checkNotes({ strict: true })).data).toEqual({ notes: 2, problems: [] })
})

test('the example adapter answers each op', async () => {
  const [, config] = /```json\n([^`]+)```/.exec(page('adapters'))
  const [, script] = /```js\n([^]+?)\n```/.exec(page('adapters'))
  const project = plainFolder({ 'repo-context.json': config, 'tools/tickets.mjs': script })
  await project.trust()

  expect((await project.brief()).data.sections.at(-1).lines).toEqual(['- ticket:7 Refunds round twice'])
  expect((await project.why('refunds')).data.hits).toMatchObject([{ ref: 'ticket:7', adapter: 'tickets' }])
  expect((await project.read('ticket:7')).data.text).toBe('Refunds round twice')
})

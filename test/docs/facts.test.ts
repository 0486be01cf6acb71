import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { LANGUAGES_PAGE, languagesPage } from '../../scripts/languages.js'
import { REFERENCE, referencePage } from '../../scripts/reference.js'
import { GLOBAL_FLAGS, parametersOf } from '../../src/frontends/cli/arguments/parameters.js'
import { COMMAND_LINE } from '../../src/commands/all.js'
import * as library from '../../src/index.js'
import { TOOLS } from '../../src/frontends/mcp/tool.js'
import { ERROR_CODES } from '../../src/output/errors.js'
import { PROBLEM_CODES } from '../../src/output/problems.js'
import { LEFT_OUT_REASONS } from '../../src/repo/files/listing.js'
import { isSecretFile } from '../../src/repo/redaction/secret-files.js'
import { PACKAGE } from '../support/cli.js'
import { plainFolder } from '../support/project.js'
import { OWN_PAGES, textOf } from './pages.js'

const page = (name) => textOf(`docs/${name}.md`)
const section = (name, heading) =>
  page(name)
    .split(/^## /m)
    .find((part) => part.startsWith(`${heading}\n`)) ?? ''

test('the reference is what `npm run schemas` writes', async () => {
  expect(textOf(REFERENCE)).toBe(await referencePage())
})

test('the table of languages is what `npm run schemas` writes', async () => {
  expect(textOf(LANGUAGES_PAGE)).toBe(await languagesPage())
  expect(textOf(LANGUAGES_PAGE)).toMatch(/^\| Ruby .*RSpec/m)
})

test('every option that a page names exists', () => {
  const known = new Set([...GLOBAL_FLAGS, ...COMMAND_LINE.flatMap(parametersOf)].map(({ flag }) => flag))
  const ofOtherPrograms = ['--global', '--parallel', '--require']
  const named = OWN_PAGES.flatMap((path) => textOf(path).match(/(?<=`)--[a-z][a-z-]*/g) ?? [])

  expect(named.length).toBeGreaterThan(100)
  expect(named.filter((flag) => !known.has(flag) && !ofOtherPrograms.includes(flag))).toEqual([])
})

test('the files that a contributor is sent to exist', () => {
  const paths = page('contributing').match(/(?<=`)(?:src|test)\/[^`]+/g)

  expect(paths.filter((path) => !existsSync(join(PACKAGE, path)))).toEqual([])
})

test('the manual has every error code and every reason to leave a file out', () => {
  expect(ERROR_CODES.filter((code) => !page('programs').includes(`| \`${code}\``))).toEqual([])
  expect(LEFT_OUT_REASONS.filter((reason) => !page('finding').includes(`| \`${reason}\``))).toEqual([])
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
  expect(PROBLEM_CODES.filter((code) => !(page('map') + page('notes')).includes(`| \`${code}\``))).toEqual([])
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

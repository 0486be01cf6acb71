import { beforeAll, expect, test } from 'vitest'
import { numberedLines, plainFolder, repository } from '../support/project.js'
import { pathsOf, shownOf } from '../support/receipts.js'

const CSV = 'export function exportCsv(rows) {\n  return rows.join(",")\n}\n'

let project, added, flagged
beforeAll(() => {
  project = repository({
    'src/registry.ts': 'export const FORMATS = {\n}\n',
    'src/options.ts': 'export function parseOptions(args) {\n  return args\n}\n',
    'docs/formats.md': '# Formats\n',
  })
  added = project.commit('Write rows for spreadsheets', {
    'src/csv-exporter.ts': CSV,
    'src/registry.ts': "import { exportCsv } from './csv-exporter'\n\nexport const FORMATS = {\n  csv: exportCsv,\n}\n",
    'docs/formats.md': '# Formats\n\nRows can be written for a spreadsheet.\n',
    'test/csv.test.ts': "test('joins', () => {})\n",
    'notes.txt': 'To be removed.\n',
  })
  flagged = project.commit('Let a run do nothing', {
    'src/options.ts': `${project.text('src/options.ts')}\nexport function isDryRun(args) {\n  return args.dry\n}\n`,
    'docs/options.md': '# Options\n',
  })
  project.remove('notes.txt').move('src/csv-exporter.ts', 'src/formats/csv-exporter.ts').commit('Tidy up')
})

test('the commit that added the model is named with its files, as they are called today', async () => {
  const receipt = await project.context('add an XML exporter like the CSV exporter')

  expect(receipt.data.precedents).toEqual([
    {
      sha: added.slice(0, 12),
      subject: 'Write rows for spreadsheets',
      files: ['src/formats/csv-exporter.ts', 'src/registry.ts', 'docs/formats.md', 'test/csv.test.ts'],
    },
  ])
  expect(pathsOf(receipt).slice(0, 2)).toEqual(['src/formats/csv-exporter.ts', 'src/registry.ts'])
  expect(shownOf(receipt, 'src/registry.ts')).toContain('exportCsv')
})

test('a model that is a symbol leads to the commit that wrote it, and the view gives a ref to read', async () => {
  const { receipt, output } = await project.print('context', { task: 'add isVerbose similar to isDryRun' })
  const ref = `git:${flagged.slice(0, 12)}`

  expect(receipt.data.precedents).toMatchObject([{ files: ['src/options.ts', 'docs/options.md'] }])
  expect(output).toContain(`Done before in ${ref} Let a run do nothing`)
  expect((await project.read(ref)).status).toBe('ok')
})

test('without a model, a commit that added something worded alike is named', async () => {
  const own = repository({ 'src/app.ts': 'export const app = 1\n' })
  for (const n of [2, 3, 4, 5]) own.commit('Work', { 'src/app.ts': `export const app = ${n}\n` })
  const sha = own.commit('Add a French translation', { 'src/translation/fr.ts': '1\n', 'src/languages.ts': '2\n' })
  own.commit('Fix the French translation', { 'src/translation/fr.ts': '3\n', 'src/app.ts': '// translation\n' })

  const { data } = await own.context('add a German translation', { strategy: 'ranked' })

  expect(data.precedents.map((precedent) => precedent.sha)).toEqual([sha.slice(0, 12)])
})

test.each(['the CSV exporter looks like it drops rows', 'I would like the CSV exporter to quote', 'exportCsv'])(
  '"%s" adds nothing, and has no precedent',
  async (task) => {
    const { status, data } = await project.context(task)

    expect(status).toBe('ok')
    expect(data.precedents).toBeUndefined()
  },
)

test('a folder without history still leads with the model', async () => {
  const receipt = await plainFolder({ 'csv-exporter.ts': CSV }).context('add an XML exporter like the CSV exporter')

  expect(pathsOf(receipt)).toEqual(['csv-exporter.ts'])
  expect(receipt.data.precedents).toBeUndefined()
})

test('a model that began as a copy has its own commit, and one from the first commit has none', async () => {
  const long = (name) => `export function export${name}(rows) {\n${numberedLines(30, (n) => `  rows.push(${n})`)}}\n`
  const own = repository({ 'csv-exporter.ts': long('Csv'), 'app.ts': '' })
  const sha = own.commit('Tabs too', { 'tsv-exporter.ts': long('Tsv') })
  const precedentsOf = async (folder, model) =>
    (await folder.context(`add an XML exporter like the ${model} exporter`)).data.precedents

  expect(await precedentsOf(own, 'TSV')).toMatchObject([{ sha: sha.slice(0, 12) }])
  expect(await precedentsOf(own, 'CSV')).toBeUndefined()
  expect(await precedentsOf(own.clone('--depth=1'), 'TSV')).toBeUndefined()
})

test('an example that is also the name of a variable is no model', async () => {
  const own = repository({ 'validate.ts': 'export function validateInput(input) {}\n' })
  own.commit('Keep a list', { 'lists.ts': 'export const emails = []\n', 'app.ts': '' })

  expect((await own.context('add input validation for fields like emails')).data.precedents).toBeUndefined()
})

import { describe, expect, test } from 'vitest'
import { Repository } from '../../src/repo/repository.js'
import { plainFolder, Project, repository } from '../support/project.js'
import { violations } from '../support/receipts.js'

const EVERY_KEY = {
  $schema: './node_modules/repo-context/schema/config.json',
  schemaVersion: 1,
  mapPath: 'docs/map.json',
  workspace: { roots: ['services'], localPackagePrefixes: ['@acme/'], nativeBoundaries: ['firmware'] },
  markers: { prefix: 'acme' },
  source: { ignoredPaths: ['**/gen'] },
  search: { profiles: { default: { roots: ['.'], ignoredPaths: ['vendor'], limit: 20 } } },
  commands: {
    invocation: 'npx --no-install repo-context',
    runner: 'npm',
    mapInspect: 'npx --no-install repo-context map inspect {domain}',
    mapCheck: 'npx --no-install repo-context map check',
    fallbackSearchRoots: ['services'],
    testsByWorkspace: { api: ['{runner} test -w {workspace}'] },
    testsByDomain: { orders: ['make test-orders'] },
    fallbackTest: '{runner} test',
    verificationRules: [{ domains: ['orders'], commands: ['make audit'] }],
  },
  tests: { ignore: ['e2e/**'], always: ['smoke.test.ts'] },
  benchmark: {
    artifactDirectory: 'bench',
    baselinePath: 'bench/baseline.json',
    scenarios: [{ id: 'find', args: ['context', 'order'] }],
  },
  usage: { artifactPath: '.repo-context/usage.jsonl', baselineProfile: 'default' },
  calibration: {
    auto: true,
    feedbackPath: null,
    maximumAgeHours: 12,
    maximumCases: 20,
    minimumPositiveRecall: 0.7,
    minimumNegativeAbstention: 1,
  },
  brief: { budgetTokens: 900, maxDecisions: 0, maxModules: 5 },
  knowledge: { path: 'docs/notes', embeddings: { url: 'https://embeddings.example.com/v1', model: 'small' } },
  adapters: [{ name: 'tickets', command: ['node', 'tickets.js'], ops: ['read'], owns: ['ticket'] }],
}

const withConfig = (content) => plainFolder({ 'a.js': 'let a\n', 'repo-context.json': content })

async function problemOf(project) {
  const { status, error } = await project.index()
  expect([status, error?.code]).toEqual(['invalid', 'invalid_config'])
  return error.message
}

test('every key loads, and the published schema agrees', async () => {
  expect(await Repository.open(withConfig(EVERY_KEY).root)).toMatchObject({ config: EVERY_KEY, warnings: [] })
  expect(violations('config', EVERY_KEY)).toEqual([])
})

describe('the file', () => {
  const text = '// Ours\n{\n  "schemaVersion": 1, /* for now */\n  "markers": { "prefix": "café", },\n}\n'

  test.each([
    ['comments and trailing commas', text],
    ['a BOM and CRLF', `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['Windows-1252', Buffer.from(text, 'latin1')],
  ])('may have %s', async (_, content) => {
    expect((await Repository.open(withConfig(content).root)).config).toEqual({
      schemaVersion: 1,
      markers: { prefix: 'café' },
    })
  })

  test.each([
    ['', ':1: the file is empty'],
    ['[]', ':1: the file must be an object, not []'],
    ['{}', ':1: schemaVersion is missing; it must be 1'],
    ['{"schemaVersion": 2}', ':1: schemaVersion must be 1, not 2'],
    ['{\n"schemaVersion": 1\n"mapPath": "a"}', ':3: comma expected at `"`'],
    ['{\n“schemaVersion”: 1}', ':2: invalid symbol at `“` (U+201C)'],
    ['{"schemaVersion": 1', ':1: close brace expected at the end of the file'],
    ['{"schemaVersion": 1,\n"source": {\n"ignoredPaths": "gen"}}', ':3: source.ignoredPaths must be a list, not "gen"'],
    ['{"schemaVersion": 1, "tests": {"always": ["a",\n7]}}', ':2: tests.always[1] must be a string, not 7'],
    [
      '{"schemaVersion": 1,\n"adapters": [{"name": "a", "ops": []}]}',
      ':2: adapters[0].command is missing; it must be a list',
    ],
    ['\0\0\0', ':1: it holds binary data'],
    ['['.repeat(100_000), ':1: it is nested too deeply'],
  ])('is invalid, with the line and the cause (%#)', async (content, problem) => {
    expect(await problemOf(withConfig(content))).toBe(`repo-context.json${problem}`)
  })

  test('reports its problems together, and counts those past ten', async () => {
    const lines = (await problemOf(withConfig({ schemaVersion: 1, tests: { always: Array(13).fill(0) } }))).split('\n')
    expect([lines.length, lines.at(-1)]).toEqual([11, '… and 3 more'])
  })

  test('cannot be a folder, or a link out of the root', async () => {
    const linked = plainFolder().link('repo-context.json', withConfig({ schemaVersion: 1 }).path('repo-context.json'))

    expect(await problemOf(plainFolder({ 'repo-context.json/a': '' }))).toContain('not a regular file')
    expect(await problemOf(linked)).toContain('outside the root')
  })
})

describe('an unknown key', () => {
  test('is a warning with its line and the nearest known key', async () => {
    const project = withConfig({ schemaVersion: 1, sorce: {}, search: { profiles: { docs: { root: ['docs'] } } } })
    const { receipt, output } = await project.print('search', { text: 'let' })

    expect(receipt.status).toBe('ok')
    expect(receipt.warnings.toSorted()).toEqual([
      'repo-context.json:3: unknown key sorce. Did you mean source?',
      'repo-context.json:7: unknown key search.profiles.docs.root. Did you mean roots?',
    ])
    expect(output).toContain('warning: repo-context.json:3')
  })

  test('cannot crowd out the answer, however many or long they are', async () => {
    const keys = Array.from({ length: 200 }, (_, n) => [`${'k'.repeat(3000)}${n}`, n])
    const receipt = await withConfig({ schemaVersion: 1, ...Object.fromEntries(keys) }).search('let')

    expect(receipt.status).toBe('ok')
    expect(receipt.warnings.at(-1)).toBe('The config has 197 more warnings.')
  })

  test('named __proto__ sets nothing', async () => {
    const { config } = await Repository.open(withConfig('{"schemaVersion": 1, "__proto__": {"mapPath": "../x"}}').root)
    expect(config.mapPath).toBeUndefined()
  })
})

test('a key that is given twice is a warning, since the first is lost', async () => {
  const project = withConfig('{"schemaVersion": 1,\n"source": {"ignoredPaths": ["a.js"]},\n"source": {}}')
  expect((await project.index()).warnings).toEqual([
    'repo-context.json:3: source is given twice, and only this one counts.',
  ])
})

describe('a path in the config', () => {
  test.each([
    ['mapPath', { mapPath: '../map.json' }],
    ['knowledge.path', { knowledge: { path: '/etc' } }],
    ['workspace.roots[1]', { workspace: { roots: ['apps', 'apps/../..'] } }],
    ['search.profiles.wide.roots[0]', { search: { profiles: { wide: { roots: ['..'] } } } }],
    ['source.ignoredPaths[0]', { source: { ignoredPaths: ['../gen'] } }],
    ['benchmark.artifactDirectory', { benchmark: { artifactDirectory: 'linked/new/folder' } }],
    ['usage.artifactPath', { usage: { artifactPath: 'dangling' } }],
  ])('cannot lead outside the root: %s', async (key, config) => {
    const outside = plainFolder()
    const project = plainFolder().link('linked', outside.root).link('dangling', outside.path('not-yet'))

    expect(await problemOf(project.configure(config))).toContain(`${key} leads outside the root`)
  })

  test('may lead into the git dir, and an ignored one may be a link', async () => {
    const below = new Project(repository({ 'app/a.js': 'let a\n' }).path('app')).link('build-out', plainFolder().root)
    below.configure({
      calibration: { feedbackPath: '../.git/feedback.jsonl' },
      source: { ignoredPaths: ['build-out', '/gen'] },
    })

    expect((await below.index()).status).toBe('ok')
  })
})

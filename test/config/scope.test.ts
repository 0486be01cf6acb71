import { describe, expect, test } from 'vitest'
import { repository } from '../support/project.js'
import { leftOutOf, pathsOf } from '../support/receipts.js'

const WIDGET = 'export function makeWidget() {}\n'
const withWidgets = (paths, config) =>
  repository({
    ...Object.fromEntries(paths.map((path) => [path, WIDGET])),
    'repo-context.json': { schemaVersion: 1, ...config },
  })

/** What `search` and `context` find, which has to be the same. */
async function found(project, options) {
  const searched = pathsOf(await project.search('makeWidget', options)).sort()
  expect(pathsOf(await project.context('makeWidget', { level: 0, ...options })).sort()).toEqual(searched)
  return searched
}

describe('source.ignoredPaths', () => {
  test.each([
    '**/gen',
    '**/gen/',
    '**/gen/**',
    'gen',
    'gen/',
    'pkg/gen',
    './pkg/gen/',
    '/pkg/gen',
    'pkg/*/*.ts',
    'pkg\\gen',
  ])('%s hides pkg/gen/a.ts and not pkg/general.ts', async (pattern) => {
    const project = withWidgets(['pkg/gen/a.ts', 'pkg/general.ts'], { source: { ignoredPaths: [pattern] } })
    expect(await found(project)).toEqual(['pkg/general.ts'])
  })

  test('are reported, are no change, and are neither read nor reviewed', async () => {
    const project = withWidgets(['gen/a.ts', 'b.ts'], { source: { ignoredPaths: ['gen'] } })
    project.write({ 'gen/a.ts': 'changed\n', 'gen/new.ts': WIDGET })

    expect((await project.search('makeWidget')).source.dirty).toBe(false)
    expect(leftOutOf(await project.index())).toEqual({ ignored_by_config: ['gen/a.ts', 'gen/new.ts'] })
    expect((await project.read('gen/a.ts')).error.message).toContain('source.ignoredPaths')
    expect((await project.context('', { base: 'HEAD' })).status).toBe('empty')
  })

  test('take effect on an index that is already built', async () => {
    const project = withWidgets(['gen/a.ts', 'b.ts'], {})
    expect(await found(project)).toEqual(['b.ts', 'gen/a.ts'])
    expect(await found(project.configure({ source: { ignoredPaths: ['gen'] } }))).toEqual(['b.ts'])
    expect(await found(project.configure({}))).toEqual(['b.ts', 'gen/a.ts'])
  })
})

describe('search profiles', () => {
  const paths = ['app/a.ts', 'app/old/b.ts', 'lib/c.ts', 'lib/d.ts']
  const profiles = {
    default: { roots: ['app'], ignoredPaths: ['old'] },
    libraries: { roots: ['lib'] },
    brief: { limit: 1 },
    moved: { roots: ['packages'] },
  }
  const create = () => withWidgets(paths, { search: { profiles } })

  test.each([
    [{}, ['app/a.ts']],
    [{ profile: 'libraries' }, ['lib/c.ts', 'lib/d.ts']],
    [{ in: 'lib/c.ts' }, ['lib/c.ts']],
    [{ profile: 'libraries', in: ['app', 'lib/d.ts'] }, ['lib/d.ts']],
  ])('%j finds %j', async (options, expected) => {
    expect(await found(create(), options)).toEqual(expected)
  })

  test("a profile's limit is the default of search", async () => {
    expect(pathsOf(await create().search('makeWidget', { profile: 'brief' }))).toHaveLength(1)
    expect(pathsOf(await create().search('makeWidget', { profile: 'brief', limit: 3 }))).toHaveLength(3)
  })

  test('roots that hold no file are a warning', async () => {
    expect((await create().search('makeWidget', { profile: 'moved' })).warnings).toEqual([
      'The roots of the search profile moved hold no file.',
    ])
  })

  test('an unknown profile is an error that lists the known ones', async () => {
    expect((await create().search('makeWidget', { profile: 'librarys' })).error).toEqual({
      code: 'usage',
      message: '--profile librarys is not defined. Did you mean libraries?',
      hint: 'The config has: default, libraries, brief, moved.',
    })
  })
})

test.each([
  ['Private', 'Write it in the case'],
  ['private ', 'Remove the stray space'],
  [' private/**', 'Remove the stray space'],
  ['*.SQL', 'Write it in the case'],
  ['private/ dump.sql', 'Remove the stray space'],
])('the ignored path %j is reported, as it only nearly matches', async (entry, fix) => {
  const project = repository({ 'private/dump.sql': 'beacon\n', 'old/a.js': '' })
  await project.init()
  const ignoredPaths = ['old', 'node_modules', entry]
  const reported = [expect.stringMatching(/^repo-context.json:\d+: .* nearly matches private\/dump.sql/)]

  expect((await project.configure({ source: { ignoredPaths } }).search('beacon')).warnings).toEqual(reported)
  expect((await project.check()).data.problems[0].fix).toContain(fix)
  expect(
    (await project.configure({ search: { profiles: { default: { ignoredPaths } } } }).search('beacon')).warnings,
  ).toEqual(reported)
})

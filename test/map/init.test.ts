import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { check } from 'prettier'
import { describe, expect, test } from 'vitest'
import { parse } from 'yaml'
import { INVOCATION, run } from '../support/cli.js'
import { MAP_PATH, mapOf, mapped, MONOREPO, monorepo, problemsOf } from '../support/monorepo.js'
import { plainFolder, repository } from '../support/project.js'
import { violations } from '../support/receipts.js'
import { shop } from '../support/shop.js'

const TARBALL = '.github/repo-context.tarball'
const WORKFLOW = '.github/workflows/repo-context.yml'

test.each([
  ['a monorepo', monorepo],
  ['one package', shop],
  ['folders without a manifest', () => repository({ 'src/a.c': 'int a;\n', 'docs/a.md': '# A\n' })],
  ['a folder without git', () => plainFolder(MONOREPO)],
  ['a repository without a commit or a file', repository],
])('what init writes for %s passes, fits the schemas and needs no formatting', async (_, make) => {
  const project = make()

  expect((await project.init()).data).toEqual({ written: ['repo-context.json', MAP_PATH], kept: [] })
  expect(await problemsOf(project, { strict: true })).toEqual([])
  expect((await project.sync()).data.changes).toEqual([])
  expect(violations('map', mapOf(project))).toEqual([])
  expect(violations('config', JSON.parse(project.text('repo-context.json')))).toEqual([])
  expect(await check(project.text(MAP_PATH), { parser: 'json' })).toBe(true)
})

test('the strict check passes on the crossings and cycles of today, and then catches new ones', async () => {
  const part = (name, ...imported) => ({
    [`packages/${name}/package.json`]: { name },
    [`packages/${name}/index.ts`]: imported.map((other) => `import '../${other}/index'\n`).join(''),
  })
  const project = repository({
    'package.json': { workspaces: ['packages/*'] },
    ...part('a', 'b'),
    ...part('b', 'a'),
    ...part('c', 'a'),
  })
  await project.init()
  const codesOf = async () => (await project.check({ strict: true })).data.problems.map(({ code }) => code)

  expect(await codesOf()).toEqual([])
  expect((await project.sync()).data.changes).toEqual([])
  project.write(part('a', 'b', 'c'))
  expect(await codesOf()).toEqual(['undeclared_import'])
  await project.write({ 'packages/a/package.json': { name: 'a', dependencies: { c: '*' } } }).sync()
  expect(await codesOf()).toEqual(['cycle'])
})

test('only what is missing is written, and with nothing missing it is an error', async () => {
  const project = mapped()
  const before = project.text(MAP_PATH)

  expect((await project.init()).data).toEqual({ written: ['repo-context.json'], kept: [MAP_PATH] })
  expect((await project.init()).error.code).toBe('exists')
  expect(project.text(MAP_PATH)).toBe(before)
})

test('--force replaces both, even when they are broken', async () => {
  const project = monorepo({ 'repo-context.json': '{', [MAP_PATH]: '[' })
  expect((await project.init()).status).toBe('invalid')

  expect((await project.init({ force: true })).status).toBe('ok')
  expect(await problemsOf(project)).toEqual([])
})

test('when one file cannot be written, none is', async () => {
  const project = monorepo({ '.github': 'a file\n' })

  expect((await project.init({ ci: 'github' })).error.code).toBe('write_failed')
  expect(project.git('status', '--porcelain')).toBe('')
})

test('neither a link nor the config leads a write where it does not belong', async () => {
  const outside = plainFolder()
  const projects = [
    monorepo().link('docs', outside.root),
    monorepo().configure({ mapPath: '.git/hooks/a.json' }),
    monorepo().configure({ mapPath: '.bashrc' }),
  ]

  for (const project of projects) expect((await project.init()).error.code).toBe('refused')
  expect(readdirSync(outside.root)).toEqual([])
})

describe('--ci github', () => {
  const hasActionlint = spawnSync('actionlint', ['-version']).status === 0
  const dependent = { 'package.json': { name: 'one', devDependencies: { 'repo-context': 'file:vendor/tool.tgz' } } }

  test.skipIf(!hasActionlint).each([
    ['no copy of its own', '.', {}],
    ['npm', '.', dependent],
    ['pnpm', '.', { ...dependent, 'pnpm-lock.yaml': '' }],
    [
      'an odd invocation',
      '.',
      { 'repo-context.json': { schemaVersion: 1, commands: { invocation: `A='b: #\${{ c' ./dev` } } },
    ],
    ['a root in a subfolder', 'a ${{ b: c', { 'a ${{ b: c/main.go': '' }],
  ])('passes actionlint with %s', async (_, root, files) => {
    const project = repository({ 'a.js': '', ...files })
    expect((await project.cliReceipt(['init', '--ci', 'github', '--root', root])).status).toBe('ok')

    expect(readdirSync(project.path('.github/workflows'))).toHaveLength(1)
    expect(spawnSync('actionlint', [], { cwd: project.root, encoding: 'utf8' })).toMatchObject({
      status: 0,
      stdout: '',
    })
  })

  test.skipIf(!hasActionlint)('the recipe of the docs passes actionlint too', () => {
    const [, recipe] = /```yaml\n([^]*?)```/.exec(readFileSync(new URL('../../docs/ci.md', import.meta.url), 'utf8'))

    expect(spawnSync('actionlint', ['-'], { input: recipe, encoding: 'utf8' })).toMatchObject({ status: 0, stdout: '' })
  })

  test('writes the summary, and outputs from which a matrix can be built', async () => {
    const project = monorepo().configure({ commands: { invocation: INVOCATION } })
    await project.init({ ci: 'github' })
    const BASE = project.commit('Map')
    project.commit('Change', { 'packages/billing/src/refund.ts': 'export const none = 0\n' })
    const runner = plainFolder()
    const env = {
      BASE,
      RUNNER_TEMP: runner.root,
      GITHUB_OUTPUT: runner.path('out'),
      GITHUB_STEP_SUMMARY: runner.path('sum'),
    }
    await project.shell(parse(project.text(WORKFLOW)).jobs.map.steps.at(-1).run, { env })
    const { scope, selected, total, jobs } = (await project.tests({ base: BASE })).data

    expect(runner.text('out')).toBe(
      `scope=${scope}\nselected=${selected}\ntotal=${total}\njobs=${JSON.stringify(jobs)}\n`,
    )
    expect(runner.text('sum')).toMatch(/^#[^]*```mermaid[^]*^#[^]*refund/m)
  })

  test('has the whole history, and steps that run with a base and without', async () => {
    const project = monorepo().configure({ commands: { invocation: INVOCATION } })
    await project.init({ ci: 'github' })
    const base = project.commit('Map')
    project.commit('Change', { 'packages/billing/src/refund.ts': 'export const none = 0\n' })
    const { steps } = parse(project.text(WORKFLOW)).jobs.map
    const [checking, listing] = steps.slice(-2).map(({ run }) => run)

    expect(steps[0].with['fetch-depth']).toBe(0)
    expect(await project.shell(checking)).toMatchObject({ code: 0, stdout: expect.stringContaining('passes') })
    expect((await project.shell(listing, { env: { BASE: base } })).stdout).toMatch(
      /^changed: packages\/billing\/src\/refund.ts\n[^]*^scope some/m,
    )
    expect(await project.shell(listing, { env: { BASE: '0'.repeat(40) } })).toEqual({ code: 0, stdout: '', stderr: '' })
  })

  test.each([
    ['no package.json', '.', {}],
    ['a root in a subfolder', 'a/b', {}],
    ['a dependency from the registry', '.', { 'package.json': { devDependencies: { 'repo-context': '^0.1.0' } } }],
    [
      'an invocation by name',
      '.',
      { 'repo-context.json': { schemaVersion: 1, commands: { invocation: 'npx repo-context' } } },
    ],
  ])(
    'with %s, all its steps run in a fresh clone, on the build that wrote it and without npm',
    async (_, root, files) => {
      const project = repository({
        '.gitignore': '*.tgz\n*.tar.gz\n',
        [`${root}/pnpm-workspace.yaml`]: 'packages: [lib]\n',
        [`${root}/pytest.ini`]: '[pytest]\n',
        [`${root}/cart.py`]: 'def total(): pass\n',
        [`${root}/test_cart.py`]: 'import cart\ndef test_total(): pass\n',
        ...files,
      })
      const { data, warnings } = await project.cliReceipt(['init', '--ci', 'github', '--root', root])
      const base = project.commit('Add CI')
      project.commit('Change', { [`${root}/cart.py`]: 'def total(): return 0\n' })
      const clone = project.clone()
      const job = parse(clone.text(`${root}/${data.written.at(-2)}`)).jobs.map
      const [cwd, env] = [
        clone.path(job.defaults?.run['working-directory'] ?? '.'),
        { BASE: base, RUNNER_TEMP: plainFolder().root },
      ]
      const steps = job.steps.flatMap((step) => step.run ?? [])
      let output = ''
      for (const step of steps) {
        const { code, stdout, stderr } = await run('bash', ['-ec', step], { cwd, env })
        expect({ code, stderr }).toEqual({ code: 0, stderr: '' })
        output += stdout
      }

      expect(warnings).toBeUndefined()
      expect(steps.join('\n')).not.toMatch(/npm|npx/)
      expect(output).toMatch(/passes[^]*^changed: cart.py\n[^]*test_cart.py/m)
      expect(clone.git('status', '--porcelain')).toBe('')
    },
  )

  test('is not written unasked, and its build is replaced once that is deleted', async () => {
    const project = monorepo()
    await project.init()
    expect(existsSync(project.path('.github'))).toBe(false)

    expect((await project.init({ ci: 'github' })).data.written).toEqual([WORKFLOW, TARBALL])
    project.commit('Add CI')
    expect((await project.remove(TARBALL).init({ ci: 'github' })).data.written).toEqual([TARBALL])
    expect(project.git('status', '--porcelain')).toBe('')
  })

  test('says when git ignores the build, and when a workflow that is kept fetches by our name', async () => {
    const old = monorepo({ [WORKFLOW]: 'run: npx --yes repo-context@0.1.0 map check\n' })

    expect((await monorepo({ '.gitignore': '*.tarball\n' }).init({ ci: 'github' })).warnings).toEqual([
      expect.stringContaining(`${TARBALL} is ignored by git`),
    ])
    expect((await old.init({ ci: 'github' })).warnings).toEqual([expect.stringContaining('that name is not ours')])
    expect((await old.init({ ci: 'github' })).error.hint).toContain('that name is not ours')
  })
})

test('says when markers fail the check, and when git ignores the map', async () => {
  const { warnings } = await monorepo({ '.gitignore': 'docs\n', 'a.ts': '// @repo-context:domain none\n' }).init()

  expect(warnings).toEqual([
    expect.stringContaining('fails, first at a.ts:1'),
    expect.stringContaining('ignored by git'),
  ])
})

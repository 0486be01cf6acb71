import { chownSync, existsSync, readdirSync, readFileSync, statSync, utimesSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { plainFolder, Project, repository } from '../support/project.js'
import { itemOf, leftOutOf, pathsOf, placesOf, shownOf } from '../support/receipts.js'
import { mcpClient } from '../support/servers.js'
import { SHOP, shop } from '../support/shop.js'

const EDITED_CLOCK = { 'src/clock.ts': 'export function currentTime() {\n  return performance.now()\n}\n' }

describe('what is checked out', () => {
  test('a submodule is searched if it is checked out, and reported if not', async () => {
    const project = repository({ 'main.c': 'int main() {}\n' })
    project.git('submodule', 'add', repository({ 'header.c': 'int parseHeader() {}\n' }).root, 'libs/core')
    project.git('submodule', 'add', repository({ 'extra.c': 'int parseExtra() {}\n' }).root, 'libs/extra')
    project.commit('Add libraries')
    project.git('submodule', 'deinit', '--force', 'libs/extra')
    const answer = await project.context('parseHeader')

    expect(pathsOf(answer)[0]).toBe('libs/core/header.c')
    expect(answer.source.dirty).toBe(false)
    expect(placesOf(await project.search('parseHeader'))).toEqual(['libs/core/header.c:1'])
    expect(leftOutOf(await project.index())).toEqual({ not_checked_out: ['libs/extra'] })

    project.write({ 'libs/core/header.c': 'int parseFooter() {}\n' })
    expect(pathsOf(await project.context('parseFooter'))[0]).toBe('libs/core/header.c')
  })

  test('what a sparse checkout leaves out is neither shown nor a change', async () => {
    const project = repository({ 'a/one.js': 'function sharedName() {}\n', 'b/two.js': 'function sharedName() {}\n' })
    project.git('sparse-checkout', 'set', '--cone', '--sparse-index', 'a')
    const answer = await project.context('sharedName')

    expect(pathsOf(answer)).toEqual(['a/one.js'])
    expect(answer.source.dirty).toBe(false)
    expect(pathsOf(await project.search('sharedName'))).toEqual(['a/one.js'])
    expect(pathsOf(await project.context('', { stage: 'review' }))).toEqual(['a/one.js'])
    expect((await project.impact()).data.changed).toEqual([])
    expect((await project.read('b/two.js')).error.message).toBe('b/two.js is not checked out.')
  })

  test('a repository inside the tree is left out', async () => {
    const project = shop().write({ 'scratch/inner.js': 'function totalPrice() {}\n' })
    project.git('init', '--quiet', 'scratch')

    expect(pathsOf(await project.search('totalPrice'))).not.toContain('scratch/inner.js')
    expect(leftOutOf(await project.index())).toEqual({ nested_repository: ['scratch'] })
  })

  test('a bare repository is not taken for a folder of source', async () => {
    const folder = plainFolder({ 'a.js': 'let bare\n' })
    folder.git('init', '--quiet', '--bare', 'store.git')

    expect((await new Project(folder.path('store.git')).search('bare')).error.message).toContain('is a bare repository')
    expect(pathsOf(await folder.search('bare'))).toEqual(['a.js'])
  })

  test('an edit that git was told to overlook is still seen', async () => {
    const project = shop()
    await project.index()
    project.git('update-index', '--assume-unchanged', 'src/clock.ts')
    project.write({ 'src/clock.ts': 'export function wallClock() {}\n' })

    expect(pathsOf(await project.context('wallClock'))[0]).toBe('src/clock.ts')
  })

  test('each worktree answers from its own files', async () => {
    const project = shop()
    const second = new Project(plainFolder().path('second'))
    project.git('worktree', 'add', '--quiet', second.root)
    second.write({ 'src/only.ts': 'export function onlyInSecond() {}\n' })

    expect(pathsOf(await second.search('onlyInSecond'))).toEqual(['src/only.ts'])
    expect((await project.search('onlyInSecond')).status).toBe('empty')
  })

  test('a root below the top of the work tree sees only its own folder', async () => {
    const project = shop()
    project.commit('Touch both sides', { ...EDITED_CLOCK, 'README.md': '# Changed outside\n' })
    const below = new Project(project.write({ 'notes.md': 'totalPrice\n' }).path('src'))
    const answer = await below.search('totalPrice')

    expect(pathsOf(answer)).toEqual(['cart/price.ts', 'cart/checkout.ts'])
    expect(answer.source.dirty).toBe(false)
    expect((await below.read('git:HEAD', { level: 2 })).data.text).not.toContain('Changed outside')
    expect(itemOf(await below.context('', { stage: 'review' }), 'clock.ts').reasons).toContain('changed_file')
  })
})

describe('history', () => {
  test('a repository without a commit is searched and reviewed', async () => {
    const project = repository().write(SHOP)
    const answer = await project.context('totalPrice')

    expect(pathsOf(answer)[0]).toBe('src/cart/price.ts')
    expect(answer.source).toEqual({ revision: null, dirty: true })
    expect(pathsOf(await project.context('', { stage: 'review' }))).toContain('src/cart/price.ts')
    expect((await project.read('git:HEAD')).error.code).toBe('not_found')
  })

  test('an empty repository gives empty answers', async () => {
    const project = repository()
    const answers = [
      project.context('anything'),
      project.context('', { stage: 'plan' }),
      project.search('a'),
      project.index(),
    ]

    for (const answer of await Promise.all(answers)) expect(answer.status).toBe('empty')
  })

  test('a file in a merge conflict is listed once, as it is on disk', async () => {
    const project = shop()
    project.git('switch', '--quiet', '--create', 'side')
    project.commit('Use one clock', EDITED_CLOCK)
    project.git('switch', '--quiet', 'main')
    project.commit('Use another', { 'src/clock.ts': 'export function currentTime() {\n  return 0\n}\n' })
    expect(() => project.git('merge', 'side')).toThrow()

    expect(placesOf(await project.search('<<<<<<<'))).toEqual(['src/clock.ts:2'])
    expect(shownOf(await project.context('', { stage: 'review' }), 'src/clock.ts')).toContain('=======')
  })

  test('a shallow clone without the merge base is an error that says to fetch more', async () => {
    const origin = shop()
    origin.git('branch', 'feature')
    origin.commit('Move main on', EDITED_CLOCK)
    origin.git('switch', '--quiet', 'feature')
    origin.commit('Add a feature', { 'feature.js': 'let feature\n' })
    const clone = origin.clone('--depth=1', '--no-single-branch')

    for (const command of ['context --stage review', 'impact', 'test affected']) {
      const { code, stdout } = await clone.cli([...command.split(' '), '--base', 'origin/main', '--json'])
      expect(code).toBe(1)
      expect(JSON.parse(stdout)).toMatchObject({
        status: 'error',
        error: { hint: expect.stringContaining('git fetch') },
      })
    }
    expect((await clone.read('git:HEAD')).warnings).toEqual([expect.stringContaining('shallow')])
  })

  test('a partial clone is never made to fetch', async () => {
    const origin = shop()
    origin.commit('Use another clock', EDITED_CLOCK)
    origin.git('config', 'uploadpack.allowFilter', 'true')
    const clone = origin.clone('--filter=blob:none')
    const packs = readdirSync(clone.path('.git/objects/pack'))

    expect(pathsOf(await clone.context('currentTime'))[0]).toBe('src/clock.ts')
    expect((await clone.read('git:HEAD', { level: 2 })).error.hint).toContain('never fetch')
    expect(readdirSync(clone.path('.git/objects/pack'))).toEqual(packs)
  })
})

test('reviewing a commit does not need the past of other files, which a partial clone lacks', async () => {
  const origin = shop()
  const sha = origin.commit('Use another clock', EDITED_CLOCK)
  origin.commit('Reword', { 'README.md': '# Reworded\n' })
  origin.git('config', 'uploadpack.allowFilter', 'true')
  const clone = origin.clone('--filter=blob:none')
  clone.git('show', sha)

  expect(pathsOf(await clone.context('', { commit: sha }))[0]).toBe('src/clock.ts')
})

describe('living with git', () => {
  test("another user's repository is an error with git's reason and remedy", async () => {
    const project = shop()
    // Only root can give a folder away. Git has a switch of its own that stands in for that.
    if (process.getuid?.() === 0) chownSync(project.root, 12345, 12345)
    const env = { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1', SUDO_UID: undefined }
    const { status, error } = await project.cliReceipt(['context', 'totalPrice'], { env })

    expect(status).toBe('error')
    expect(error.message).toContain('dubious ownership')
    expect(error.hint).toContain(`safe.directory ${project.root}`)
  })

  test("queries leave git's index alone, and work while a commit holds its lock", async () => {
    const project = shop()
    const state = () => [readFileSync(project.path('.git/index')), statSync(project.path('.git/index')).ino]
    const before = state()
    utimesSync(project.path('src/clock.ts'), 1, 1)
    const ask = () =>
      Promise.all([
        project.context('currentTime'),
        project.context('', { stage: 'review' }),
        project.impact({ changed: true, paths: ['src/clock.ts'] }),
      ])

    for (const { source } of await ask()) expect(source.dirty).toBe(false)
    expect(state()).toEqual(before)
    expect(existsSync(project.path('.git/index.lock'))).toBe(false)

    project.write({ '.git/index.lock': '' })
    for (const { status } of await ask()) expect(status).toBe('ok')
    expect(existsSync(project.path('.git/index.lock'))).toBe(true)
  })

  test("git's display settings change nothing that is printed", async () => {
    const project = shop()
    project.git('mv', 'src/index.ts', 'src/sérver.ts')
    project.commit('Use another clock', EDITED_CLOCK)
    project.write({ 'src/cart/price.ts': SHOP['src/cart/price.ts'].replace('round', 'floor') })
    const print = async () => [
      (await project.print('context', { stage: 'review' })).output,
      (await project.print('context', { commit: 'HEAD' })).output,
      (await project.print('read', { ref: 'git:HEAD', level: 2 })).output,
    ]
    const before = await print()
    const settings = [
      ...['color.ui=always', 'color.diff=always', 'diff.noprefix=true', 'diff.external=false', 'diff.context=9'],
      ...['diff.mnemonicPrefix=true', 'diff.renames=false', 'diff.algorithm=patience', 'diff.interHunkContext=9'],
      ...['log.decorate=full', 'log.date=relative', 'format.pretty=oneline', 'status.showUntrackedFiles=no'],
      ...['i18n.logOutputEncoding=UTF-16', 'status.branch=true', 'status.short=true'],
    ]
    for (const setting of settings) project.git('config', ...setting.split('='))

    expect(before[2]).toContain('+  return performance.now()')
    expect(await print()).toEqual(before)
  })

  test('no program that the git config names is started', async () => {
    const project = shop({ '.gitattributes': '*.ts filter=spy diff=spy\n' })
    for (const key of ['filter.spy.clean', 'diff.spy.textconv', 'diff.spy.command', 'core.fsmonitor'])
      project.git('config', key, 'touch .git/started; cat')
    project.write(EDITED_CLOCK)

    expect(pathsOf(await project.context('', { stage: 'review' }))[0]).toBe('src/clock.ts')
    expect((await project.read('git:HEAD', { level: 2 })).status).toBe('ok')
    expect(existsSync(project.path('.git/started'))).toBe(false)
  })

  test("a hook's environment does not point a query at another repository", async () => {
    const other = repository({ 'other.js': 'function totalPrice() {}\n' })
    const env = { GIT_DIR: other.path('.git'), GIT_WORK_TREE: other.root, GIT_INDEX_FILE: other.path('.git/index') }

    expect(pathsOf(await shop().cliReceipt(['context', 'totalPrice'], { env }))[0]).toBe('src/cart/price.ts')
  })

  test('processes that refresh the index at once all see an edit, and so does a running server', async () => {
    const project = shop()
    const { call } = await mcpClient(project)
    await call('context_pack', { task: 'currentTime' })
    project.write({ 'src/clock.ts': 'export function wallClock() {\n  return 1\n}\n' })
    const ask = () => project.cliReceipt(['context', 'wallClock'])
    const [indexed, ...answers] = await Promise.all([project.cliReceipt(['index']), ask(), ask(), ask(), ask()])

    expect(indexed.status).toBe('ok')
    for (const answer of [...answers, await ask()]) {
      expect(shownOf(answer, 'src/clock.ts')).toContain('return 1')
      expect(answer.warnings).toBeUndefined()
    }
    expect(await call('context_pack', { task: 'wallClock' })).toContain('return 1')
  })
})

import { createHash } from 'node:crypto'
import { execSync } from 'node:child_process'
import { chmodSync, statSync, utimesSync } from 'node:fs'
import { delimiter } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { plainFolder, Project, repository } from '../support/project.js'
import { pathsOf } from '../support/receipts.js'

const changedIn = async (project) => (await project.tests()).data.changed

test.each(['core.trustctime=false', 'core.checkStat=minimal', 'core.ignoreStat=true'])(
  'with %s, an edit that keeps the size and the time of a file is seen',
  async (setting) => {
    const project = repository({ 'README.md': 'Tools.\n' })
    const edit = (name) => utimesSync(project.write({ 'a.py': `def ${name}(): pass\n` }).path('a.py'), 1.6e9, 1.6e9)
    project.git('config', ...setting.split('='))
    edit('alpha_one')
    project.commit('Add', { 'b.py': '' })
    await project.index()
    expect(await changedIn(project)).toEqual([])
    // Git compares whole seconds.
    await setTimeout(1100)
    edit('zebra_qux')

    expect(pathsOf(await project.context('zebra_qux'))).toEqual(['a.py'])
    expect(await changedIn(project)).toEqual(['a.py'])
    expect(pathsOf(await project.context('', { stage: 'review' }))).toEqual(['a.py'])
  },
)

test.each(['--assume-unchanged', '--skip-worktree'])(
  'a file marked %s is a change only once it is edited',
  async (flag) => {
    const outer = repository({ 'app/a "b".py': 'one\n', 'app/c.py': 'one\n' })
    const project = new Project(outer.path('app'))
    project.git('update-index', flag, 'a "b".py', 'c.py')

    expect(await changedIn(project.write({ 'a "b".py': 'one\n' }))).toEqual([])
    expect(await changedIn(project.write({ 'a "b".py': 'two\n' }))).toEqual(['a "b".py'])
  },
)

describe('a file under a clean filter', () => {
  function filtered(command) {
    const project = repository({ 'a.js': 'let a\n' })
    project.git('config', 'filter.test.clean', command)
    project.commit('Add', { '.gitattributes': '*.txt filter=test\n', 'big.txt': 'hello\n' })
    // As in a fresh clone, git's index is no younger than the file.
    const second = Math.floor(statSync(project.path('big.txt')).mtimeMs / 1000)
    utimesSync(project.path('.git/index'), second, second)
    return project
  }

  test('is no change until it is edited', async () => {
    const project = filtered('tr a-z n-za-m')

    expect(await changedIn(project)).toEqual([])
    expect((await project.search('hello')).source.dirty).toBe(false)
    expect(pathsOf(await project.write({ 'a.js': 'let b\n' }).context('', { stage: 'review' }))).toEqual(['a.js'])
    await setTimeout(20)
    expect(await changedIn(project.write({ 'big.txt': 'jello\n' }))).toEqual(['a.js', 'big.txt'])
  })

  test('is no change while it is what its LFS pointer names, even if it was written again', async () => {
    const digest = createHash('sha256').update('hello\n').digest('hex')
    const pointer = `version https://git-lfs.github.com/spec/v1\\noid sha256:${digest}\\nsize 6\\n`
    const project = filtered(`cat >/dev/null; printf '${pointer}'`)
    await setTimeout(20)

    expect(await changedIn(project.write({ 'big.txt': 'hello\n' }))).toEqual([])
    expect(await changedIn(project.write({ 'big.txt': 'jello\n' }))).toEqual(['big.txt'])
  })
})

test('a git before 2.31 is refused with the version needed, and nothing is written', async () => {
  const git = execSync('command -v git', { encoding: 'utf8' }).trim()
  // Such a git prints back the option that it does not know.
  const tools = plainFolder({
    git: `#!/bin/sh\ncase "$*" in *--path-format*) echo --path-format=absolute;; esac\nexec ${git} "$@"\n`,
  })
  chmodSync(tools.path('git'), 0o755)
  const project = repository({ 'a.js': 'let a\n' })
  const { error } = await project.cliReceipt(['index'], { env: { PATH: tools.root + delimiter + process.env.PATH } })

  expect(error).toMatchObject({ code: 'git_failed', hint: 'Install git 2.31 or later.' })
  expect(project.git('status', '--porcelain', '--ignored')).toBe('')
})

test.each(['index', 'mcp'])('%s refuses a Node without crc32, with the versions that have it', async (command) => {
  const project = repository({ 'old.cjs': "delete require('node:zlib').crc32\n" })
  const { stderr, code } = await project.cli([command], { env: { NODE_OPTIONS: '--require ./old.cjs' } })

  expect([code, stderr]).toEqual([1, expect.stringContaining('22.2 or later')])
})

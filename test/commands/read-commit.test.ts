import { beforeAll, expect, test } from 'vitest'
import { numberedLines, plainFolder, repository } from '../support/project.js'

const count = (n) => `line ${n}`

let project, sha
beforeAll(() => {
  project = repository({ 'a.txt': numberedLines(9, count), 'old.txt': 'moves\n', 'gone.txt': 'goes' })
  project.remove('gone.txt').git('mv', 'old.txt', 'new.txt')
  sha = project.commit('Reword the fifth line (#12)\n\nIt was unclear.', {
    'a.txt': numberedLines(9, count).replace('line 5', '-- five'),
    'logo.png': '\0',
  })
  project.git('tag', '--annotate', '--message', 'First release', 'v1')
  project.commit('Follow up on #12 (#123)')
})

test('level 0 is one line', async () => {
  expect((await project.read(`git:${sha}`, { level: 0 })).data).toEqual({
    kind: 'commit',
    form: 'summary',
    sha,
    text: `${sha.slice(0, 12)} 2024-01-02 Test: Reword the fifth line (#12)`,
    truncated: false,
  })
})

test('level 1 is the message and the stat', async () => {
  const { output } = await project.print('read', { ref: `git:${sha}` })
  expect(output.replaceAll(sha.slice(0, 12), 'SHA')).toMatchInlineSnapshot(`
    "SHA 2024-01-02 Test

    Reword the fifth line (#12)

    It was unclear.

    a.txt (+1 -1)
    gone.txt (+0 -1, deleted)
    logo.png (binary, added)
    new.txt (+0 -0, was old.txt)
    next: repo-context read git:SHA --level 2
    "
  `)
})

test('level 2 is the diff', async () => {
  const { output } = await project.print('read', { ref: `git:${sha}`, level: 2 })
  expect(output.replaceAll(sha.slice(0, 12), 'SHA')).toMatchInlineSnapshot(`
    "\`\`\`diff
    SHA 2024-01-02 Test

    Reword the fifth line (#12)

    It was unclear.

    --- a/a.txt
    +++ b/a.txt
    @@ -2,7 +2,7 @@
     line 2
     line 3
     line 4
    -line 5
    +-- five
     line 6
     line 7
     line 8
    --- a/gone.txt
    +++ /dev/null
    @@ -1,1 +0,0 @@
    -goes
    --- /dev/null
    +++ b/logo.png
    (binary: not shown)
    --- a/old.txt
    +++ b/new.txt
    \`\`\`
    "
  `)
})

test('a short id, a relative name, a tag and a pull request all name the commit', async () => {
  for (const ref of [`git:${sha.slice(0, 7)}`, 'git:HEAD~1', 'git:v1', 'pr:12', 'pr:#12'])
    expect((await project.read(ref)).data.sha, ref).toBe(sha)
})

test.each(['git:0123456789', 'git:nowhere', 'git:HEAD~9', 'git:HEAD~2..HEAD', 'pr:1', 'pr:999'])(
  '%s is not found',
  async (ref) => {
    expect((await project.read(ref)).error).toMatchObject({
      code: 'not_found',
      message: `${ref} names no commit here.`,
    })
  },
)

test('a merged pull request shows what it brought in', async () => {
  const merged = repository({ 'a.txt': 'a\n' })
  merged.git('switch', '--quiet', '--create', 'feature')
  merged.commit('Start on #7', { 'feature.txt': 'feature\n' })
  merged.git('switch', '--quiet', 'main')
  merged.commit('Move on', { 'main.txt': 'main\n' })
  merged.git('merge', '--message', 'Merge pull request #7 from feature', 'feature')

  expect((await merged.read('pr:7')).data.text).toMatch(/from feature\n\nfeature\.txt \(\+1 -0, added\)$/)
})

test('a commit that only mentions the number is given with a warning', async () => {
  const mentioning = repository({ 'a.txt': 'a\n' })
  mentioning.commit('Refs #8 -- Prepare')

  expect((await mentioning.read('pr:8')).warnings).toEqual([expect.stringContaining('mentions it')])
  expect((await project.read('pr:12')).warnings).toBeUndefined()
})

test('a change of mode is named', async () => {
  const scripts = repository({ 'run.sh': 'true\n' })
  scripts.git('update-index', '--chmod=+x', 'run.sh')
  scripts.git('commit', '--message', 'Make it runnable')

  for (const level of [1, 2])
    expect((await scripts.read('git:HEAD', { level })).data.text).toContain('new mode 100755)')
})

test('an empty commit says that it changed nothing', async () => {
  expect((await project.read('git:HEAD', { level: 2 })).data.text).toMatch(/No file under the root changed\.$/)
})

test('the first commit adds every file', async () => {
  expect((await project.read('git:HEAD~2', { level: 2 })).data.text).toContain(
    '--- /dev/null\n+++ b/gone.txt\n@@ -0,0 +1,1 @@\n+goes',
  )
})

test('a huge commit is cut at each level, and says so', async () => {
  const files = Array.from({ length: 300 }, (_, n) => [`data/file-${n}.txt`, numberedLines(60, count)])
  const huge = repository(Object.fromEntries(files))

  for (const [level, most] of [
    [1, 4000],
    [2, 80_000],
  ]) {
    const { text, truncated } = (await huge.read('git:HEAD', { level })).data
    expect(text.length).toBeLessThanOrEqual(most)
    expect(text).toMatch(/… cut; files in all: 300$/)
    expect(truncated).toBe(true)
  }
})

test('a plain folder has no commits', async () => {
  expect((await plainFolder().read('git:HEAD')).error.message).toBe(
    'git:HEAD needs git, and the root is a plain folder.',
  )
})

import { existsSync, readdirSync, statSync } from 'node:fs'
import { expect, test } from 'vitest'
import { githubToken, noise, privateKey } from '../support/fake-secrets.js'
import { idsOf, note } from '../support/notes.js'
import { plainFolder, Project, repository } from '../support/project.js'

const INBOX = '.git/repo-context/inbox'
const shop = () => repository({ 'src/billing/tax.ts': 'export const rate = 19\n' })
const CENTS = { kind: 'convention', title: 'Prices are cents', body: 'Floats drift.', paths: 'src/billing' }

test('a note goes from the inbox into the tree, and only then counts', async () => {
  const project = shop()
  const added = await project.addNote({ ...CENTS, tags: ['money,tax'], confidence: 0.9 })
  const text = project.text(added.data.path)

  expect(added.data).toMatchObject({ ref: 'inbox:prices-are-cents', path: `${INBOX}/prices-are-cents.md` })
  expect(text.replace(/date: \d{4}-\d\d-\d\d/, 'date: today')).toBe(
    '---\nversion: 1\nid: prices-are-cents\nkind: convention\ntitle: Prices are cents\ndate: today\ntags:\n  - money\n  - tax\npaths:\n  - src/billing\nconfidence: 0.9\n---\n\nFloats drift.\n',
  )
  expect(statSync(project.path(added.data.path)).mode & 0o777).toBe(0o600)
  expect(project.git('status', '--porcelain')).toBe('')
  expect((await project.read(added.data.ref)).data.text).toBe(text.trimEnd())
  expect((await project.recall('prices')).data).toMatchObject({ notes: [], hits: [{ ref: added.data.ref }] })
  expect((await project.context('rate')).data.notes).toBeUndefined()

  expect((await project.promote(added.data.ref)).data.path).toBe('docs/knowledge/prices-are-cents.md')
  expect(project.text('docs/knowledge/prices-are-cents.md')).toBe(text)
  expect((await project.notes({ inbox: true })).status).toBe('empty')
  expect(idsOf(await project.recall('prices'))).toEqual(['prices-are-cents'])
  expect((await project.checkNotes({ strict: true })).status).toBe('ok')
})

test.each([
  'No',
  '0012',
  'a: b # c',
  '"quoted" and \'not\'',
  '--- x',
  '* star',
  '価格は整数',
  '!!!',
  'README',
  '../../up',
  'null',
])('the title %s comes back as it was given', async (title) => {
  const project = shop()
  const { data } = await project.addNote({ kind: 'learning', title, body: '---\nid: other\n---', paths: '*.{ts,tsx}' })
  await project.promote(data.id)

  expect((await project.notes()).data.notes).toMatchObject([
    { id: data.id, title, source: 'note', paths: ['*.{ts,tsx}'] },
  ])
})

test('an empty title is refused before standard input is read', async () => {
  const args = ['note', 'add', '--kind', 'learning', '--title', '']

  expect((await shop().cliReceipt(args, { input: Buffer.from([0, 1, 2]) })).error.message).toContain('--title')
})

test('the body comes from standard input, and the printed command promotes it', async () => {
  const project = shop()
  const { data } = await project.cliReceipt(['note', 'add', '--kind', 'incident', '--title', 'Sent twice'], {
    input: 'One.\r\nTwo.\r\n',
  })

  expect((await project.shell(data.promote)).code).toBe(0)
  expect((await project.recall('twice')).data.notes[0].text).toBe('One.\nTwo.')
})

test('twenty processes at once give twenty notes, even with one title', async () => {
  const project = shop()
  const bodies = Array.from({ length: 20 }, (_, at) => `Body ${at}.`)
  const receipts = await Promise.all(
    bodies.map((body) => project.cliReceipt(['note', 'add', '--kind', 'learning', '--title', 'Same', '--body', body])),
  )

  expect(receipts.map(({ data }) => project.text(data.path).trim().split('\n').at(-1))).toEqual(bodies)
  expect(readdirSync(project.path(INBOX))).toHaveLength(20)
})

test('a kill before or after any write of promote leaves the note whole, and a second call finishes', async () => {
  const killer = plainFolder({
    'kill.cjs': `const fs = require('node:fs')
      let left = Number(process.env.KILL_AT)
      for (const name of ['mkdirSync', 'writeFileSync', 'linkSync', 'copyFileSync', 'renameSync', 'rmSync']) {
        const real = fs[name]
        fs[name] = (...args) => {
          const step = () => /knowledge|inbox/.test(args[0]) && left-- === 0 && process.kill(process.pid, 'SIGKILL')
          step()
          const result = real(...args)
          step()
          return result
        }
      }`,
  })
  const seen = new Set()
  for (let step = 0, code = null; code === null; step++) {
    const project = shop()
    const { data } = await project.addNote(CENTS)
    const [text, places] = [project.text(data.path), [data.path, `docs/knowledge/${data.id}.md`]]
    const env = { NODE_OPTIONS: `--require ${killer.path('kill.cjs')}`, KILL_AT: String(step) }
    code = (await project.cli(['note', 'promote', data.id], { env })).code
    const there = places.filter((path) => existsSync(project.path(path)))
    seen.add(there.map((path) => path.split('/')[0]).join())

    expect(new Set(there.map((path) => project.text(path)))).toEqual(new Set([text]))
    if (there.includes(data.path)) expect((await project.promote(data.id)).status).toBe('ok')
    expect(project.git('status', '--porcelain', '-uall')).toBe(`?? ${places[1]}`)
    expect(existsSync(project.path(data.path))).toBe(false)
  }
  expect([...seen]).toEqual(['.git', '.git,docs', 'docs'])
})

test.each([
  ['another note has the id', (project) => project.write(note('prices-are-cents')), 'exists'],
  ['another file has the name', (project) => project.write({ 'docs/knowledge/prices-are-cents.md': 'Mine' }), 'exists'],
  ['git ignores the folder', (project) => project.write({ '.gitignore': 'docs\n' }), 'refused'],
  ['the folder is a file', (project) => project.write({ docs: '' }), 'write_failed'],
  [
    'the note was broken',
    (project) => project.write({ [`${INBOX}/prices-are-cents.md`]: 'No front matter' }),
    'invalid_notes',
  ],
  [
    'a token was pasted in',
    (project) => project.write({ [`${INBOX}/prices-are-cents.md`]: Object.values(note('x', {}, githubToken()))[0] }),
    'invalid_notes',
  ],
])('promote changes nothing when %s', async (_, prepare, code) => {
  const project = shop()
  const { data } = await project.addNote(CENTS)
  prepare(project)
  const state = () => [project.text(data.path), project.git('status', '--porcelain', '-uall', '--ignored')]
  const before = state()

  expect((await project.promote(data.id)).error.code).toBe(code)
  expect(state()).toEqual(before)
})

test('promote follows no link out of the root', async () => {
  const outside = plainFolder()
  const project = shop().link('docs', outside.root)
  const { data } = await project.addNote(CENTS)

  expect((await project.promote(data.id)).error.code).toBe('refused')
  expect(readdirSync(outside.root)).toEqual([])
})

test('drop prints what it deletes, and leaves the tree alone', async () => {
  const project = shop().write(note('kept'))
  const { data } = await project.addNote(CENTS)

  expect((await project.drop('prices-are-cent')).error.message).toContain('Did you mean prices-are-cents?')
  expect((await project.drop('../../../docs/knowledge/kept')).error.code).toBe('not_found')
  expect((await project.drop('kept')).error.message).toContain('docs/knowledge/kept.md')
  expect((await project.drop(data.id)).data.text).toContain('Floats drift.')
  expect(idsOf(await project.notes())).toEqual(['kept'])
})

test('an id is never given twice', async () => {
  const project = shop().write(note('prices-are-cents'))

  expect((await project.addNote(CENTS)).data.id).toBe('prices-are-cents-2')
  expect((await project.addNote({ ...CENTS, id: 'prices-are-cents-2' })).error.code).toBe('exists')
  expect((await project.addNote({ ...CENTS, id: '../up' })).error.code).toBe('usage')
})

test('add warns of what the check would find', async () => {
  const { warnings } = await shop().addNote({ ...CENTS, paths: 'src/biling', supersedes: 'nothing' })

  expect(warnings).toEqual([
    'src/biling matches no file. Did you mean src/billing?',
    'supersedes nothing, which is no note.',
  ])
})

test.each([
  [{ body: `Fine.\nUse ${githubToken()}` }, 'Line 2 of the body'],
  [{ body: privateKey() }, 'Line 2 of the body'],
  [{ body: `Log in with DB_PASSWORD=${noise(12)}7a there.` }, 'Line 1 of the body'],
  [{ body: 'Set `password: "correct-horse"`.' }, 'Line 1 of the body'],
  [{ body: `postgres://app:${noise(10)}@db/shop` }, 'Line 1 of the body'],
  ...['**Password:** VALUE', 'password: `VALUE`', 'API_KEY    = "VALUE"', '-H "Authorization: Bearer VALUE"'].map(
    (form) => [{ body: form.replace('VALUE', `${noise(20)}7a`) }, 'Line 1 of the body'],
  ),
  [{ title: `Rotate ${githubToken()}` }, '--title'],
  [{ tags: githubToken() }, '--tags'],
])('a credential is refused, and is not repeated (%#)', async (fields, place) => {
  const project = shop()
  const { error } = await project.addNote({ ...CENTS, ...fields })

  expect(error).toMatchObject({
    code: 'credential',
    message: `${place} holds what looks like a credential, so the note is not stored.`,
  })
  expect(existsSync(project.path(INBOX))).toBe(false)
})

test.each([
  'The token: expires after 30 minutes.',
  'const token = res.data.oauth2AccessToken;',
  'Token: OAuth2 bearer; access_token: RS256-signed JWT.',
  'password: "required" is the rule, and api_key: "your-api-key-1-here" the example.',
  'secret: op://prod/db1/password, or Secret: arn:aws:secretsmanager:us-east-1:123:secret:db',
  'Use password: ${DB_PASSWORD} in the config.',
  'Write `const token = nextToken` and `login({ password: form.password })`.',
  'password_min_length=12345678a is a setting; so is max_tokens=100000.',
  'Hash with `password = bcrypt2(input)`.',
])('%s is no credential', async (body) => {
  expect((await shop().addNote({ ...CENTS, body })).status).toBe('ok')
})

test('worktrees share the inbox, a root below the top has its own, and cache clean keeps both', async () => {
  const project = shop()
  const other = new Project(plainFolder().path('other'))
  project.git('worktree', 'add', '--quiet', other.root)
  const below = new Project(project.path('src'))
  await other.addNote(CENTS)
  await below.addNote({ kind: 'learning', title: 'Below' })
  await project.clean({ all: true })

  expect(idsOf(await project.notes())).toEqual(['prices-are-cents'])
  expect(idsOf(await below.notes())).toEqual(['below'])
})

test('where the git dir cannot be written, the inbox is a folder that ignores itself, and both are read', async () => {
  const project = shop().write({ '.git/repo-context': 'in the way' })
  const { data } = await project.addNote(CENTS)
  await project.remove('.git/repo-context').addNote({ kind: 'learning', title: 'Later' })

  expect(data.path).toBe('.repo-context/local/inbox/prices-are-cents.md')
  expect(project.git('status', '--porcelain')).toBe('')
  expect(idsOf(await project.notes()).sort()).toEqual(['later', 'prices-are-cents'])
})

test('a plain folder has notes too, under knowledge.path', async () => {
  const project = plainFolder().configure({ knowledge: { path: './notes/' } })
  await project.promote((await project.addNote({ kind: 'decision', title: 'No git' })).data.id)

  expect((await project.notes()).data.notes).toMatchObject([{ path: 'notes/no-git.md' }])
})

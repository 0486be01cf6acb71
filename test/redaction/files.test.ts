import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { isSecretFile } from '../../src/repo/redaction/secret-files.js'
import { plainFolder, Project, repository } from '../support/project.js'
import { leftOutOf, pathsOf } from '../support/receipts.js'
import { everythingPrinted } from './everything-printed.js'

const HIDDEN = 'beacon plainly-hidden-text\n'
const VISIBLE = { 'app.js': 'function beacon() {}\n' }

describe('secret files', () => {
  const secret = [
    ...[
      '.env',
      'api/.env.production',
      '.envrc',
      'prod.env',
      '.ENV',
      'id_rsa',
      '.ssh/id_work',
      'tls/server.key',
      'a.pem',
    ],
    ...[
      'store.p12',
      'release.jks',
      'prod.tfvars',
      'terraform.tfstate',
      'terraform.tfstate.backup',
      '.netrc',
      '.pgpass',
    ],
    ...['.git-credentials', 'home/.aws/credentials', '.docker/config.json', '.kube/config', 'client_secret_1.json'],
    ...['.dev.vars', '.dev.vars.staging', 'env.production', 'app.env.prod', '.flaskenv', '.envs/.local/.django'],
    ...['prod.env.local', 'server.key.bak', 'id_rsa.old', 'prod.tfvars~', 'terraform.tfstate.1700000000.backup'],
  ]

  test.each(secret)('%s is secret', (path) => expect(isSecretFile(path)).toBe(true))

  test.each([
    ...['.env.example', '.env.local.sample', 'example.env', '.env.template', 'terraform.tfvars.example', 'id_rsa.pub'],
    ...[
      'credentials.go',
      'src/secrets.py',
      'src/env.ts',
      '.env.d.ts',
      'vite.env.js',
      'keystore.java',
      'docs/credentials.md',
    ],
    ...['src/api.key.ts', 'docs/process.env.md', 'environment.yml', 'env.example', '.dev.vars.example', 'env.test.ts'],
  ])('%s is not', (path) => expect(isSecretFile(path)).toBe(false))

  test('no command prints one, though it is tracked and has changed', async () => {
    const files = (text) => Object.fromEntries(secret.filter((path) => path !== '.ENV').map((path) => [path, text]))
    const project = repository({ ...VISIBLE, ...files(`old ${HIDDEN}`) })
    project.commit('Rotate', files(HIDDEN))
    const printed = await everythingPrinted(project.write(files(`new ${HIDDEN}`)), '.env', 'beacon')

    expect(printed).toContain('function beacon')
    expect(printed).toContain('+++ b/.env\n(secret file: not shown)')
    expect(printed).not.toContain('plainly-hidden')
    expect((await project.read('.env')).error).toMatchObject({ code: 'refused', message: '.env is a secret file.' })
    expect((await project.index()).data).toMatchObject({
      files: 1,
      leftOut: [{ reason: 'secret', count: secret.length - 1 }],
    })
  })

  test.each([
    ['secrets/db_password.txt', 'plainly-hidden\n'],
    ['.secrets/db', 'plainly-hidden'],
    ['deploy/api_key', '# Rotated monthly\nplainly-hidden\n'],
    ['.vault_pass', 'plainly-hidden in four words\r\n'],
    ['jwt.secret', 'plainly-hidden\n'],
    ['config/production', 'BEACON=plainly-hidden\nexport DB_PASSWORD=tr0ub4dor\n'],
    ['env.eu-west', 'BEACON=plainly-hidden\nAPI_KEY=tr0ub4dor\n'],
  ])('%s is one by what it holds', async (path, text) => {
    const project = repository(VISIBLE)
    project.commit('Add', { [path]: text })

    expect(await everythingPrinted(project, path, 'beacon')).not.toContain('plainly-hidden')
    expect((await project.read(path)).error.message).toBe(`${path} is a secret file.`)
    expect(leftOutOf(await project.index())).toEqual({ secret: [path] })
  })

  test.each([
    ['docs/passwords.txt', 'Passwords\n=========\n\nThey are hashed.\n'],
    ['secrets/README.txt', 'Put one secret in each file.\n'],
    ['secrets/index.ts', "export * from './vault'\n"],
    ['db_password.example', 'changeme\n'],
    ['VERSION', '1.2.3\n'],
    ['versions', 'NODE=22\nGO=1.26\n'],
  ])('%s is none, though it is alike', async (path, text) => {
    expect((await repository({ [path]: text }).read(path)).data.text).toBe(text.trimEnd())
  })

  test('a diff shows none that is deleted or renamed', async () => {
    const project = repository({ '.env': `${HIDDEN}${'A=1\n'.repeat(9)}`, 'old.pem': `key ${HIDDEN}` })
    project.remove('.env').remove('old.pem')
    project.commit('Tidy', { 'settings.txt': 'A=1\n'.repeat(9) })
    const { text } = (await project.read('git:HEAD', { level: 2 })).data

    expect(text).toContain('--- a/.env\n+++ b/settings.txt\n(secret file: not shown)')
    expect(text).not.toContain('plainly-hidden')
  })

  test('a link does not lead to one', async () => {
    const project = repository({ ...VISIBLE, '.env': HIDDEN }).link('settings.txt', '.env')
    project.commit('Link')

    expect(await everythingPrinted(project, 'settings.txt', 'beacon')).not.toContain('plainly-hidden')
  })
})

describe('ignored files', () => {
  const files = { ...VISIBLE, '.gitignore': 'local/\n*.log\n', 'local/notes.js': HIDDEN, 'run.log': HIDDEN }

  test.each([
    ['a repository', repository],
    ['a plain folder', plainFolder],
  ])('no command prints one in %s', async (_, create) => {
    const project = create(files)

    expect(await everythingPrinted(project, 'local/notes.js', 'beacon')).not.toContain('plainly-hidden')
    expect((await project.read('run.log')).error).toMatchObject({
      code: 'refused',
      message: 'run.log is ignored by git.',
    })
    expect((await project.search('beacon', { in: 'local' })).status).toBe('error')
  })

  test('a tracked file is shown though a rule matches it, until git stops tracking it', async () => {
    const project = repository(files)
    project.git('add', '--force', 'run.log')
    expect(pathsOf(await project.search('beacon'))).toContain('run.log')

    project.git('rm', '--cached', 'run.log')
    expect(pathsOf(await project.search('beacon'))).toEqual(['app.js'])
  })

  test("git's own folder is not read", async () => {
    expect((await repository(VISIBLE).read('.git/config')).error.code).toBe('refused')
  })

  test('our own folder is neither indexed nor a change', async () => {
    const answer = await repository(VISIBLE).write({ '.repo-context/usage.jsonl': HIDDEN }).search('beacon')

    expect(pathsOf(answer)).toEqual(['app.js'])
    expect(answer.source.dirty).toBe(false)
  })
})

describe('outside the root', () => {
  test('no path, ref or option leads there', async () => {
    const outer = repository({ 'private.txt': HIDDEN, 'root/app.js': VISIBLE['app.js'] })
    const project = new Project(outer.path('root'))
    const paths = ['../private.txt', 'src/../../private.txt', outer.path('private.txt')]
    const refs = [
      ...paths,
      'file:../private.txt:1',
      `file://${paths[2]}`,
      'ref://file/../private.txt',
      'ref://file/%2E%2E/private.txt',
    ]

    for (const ref of refs) {
      expect((await project.read(ref)).error.code, ref).toBe('refused')
      expect((await project.context('', { focus: ref })).error.code, ref).toBe('refused')
    }
    for (const path of [...paths, '..', '../*.txt'])
      expect((await project.search('beacon', { in: path })).error.code).toBe('refused')
    expect((await project.read('git:HEAD:private.txt')).error.code).toBe('not_found')
    expect(await everythingPrinted(project, 'app.js', 'beacon')).not.toContain('plainly-hidden')
  })

  test('a tracked folder that a link has replaced is not followed', async () => {
    const outside = plainFolder({ 'lib.js': HIDDEN })
    const project = repository({ ...VISIBLE, 'lib/lib.js': 'beacon()\n' })
    await project.index()
    project.remove('lib').link('lib', outside.root)

    expect(await everythingPrinted(project, 'lib/lib.js', 'beacon')).not.toContain('plainly-hidden')
    expect(pathsOf(await project.search('beacon'))).toEqual(['app.js'])
    expect(leftOutOf(await project.index()).symlink).toContain('lib')
  })

  test('a ref that looks like an option is not passed to git as one', async () => {
    const project = repository(VISIBLE)

    expect((await project.read('git:--output=written')).error.code).toBe('not_found')
    expect((await project.context('', { base: '--output=written' })).error.code).toBe('not_found')
    expect(project.git('status', '--porcelain')).toBe('')
  })
})

describe("a notebook's outputs", () => {
  const notebook = (result) => ({
    cells: [
      {
        cell_type: 'code',
        outputs: [{ output_type: 'stream', text: [`beacon ] } plainly-hidden ${result}\n`] }],
        source: ['def beacon():\n', `    return ${result}\n`],
      },
    ],
    nbformat: 4,
  })

  test.each([
    ['as Jupyter saves it', notebook],
    ['on one line', (result) => JSON.stringify(notebook(result))],
  ])('are never printed or found, %s', async (_, save) => {
    const project = repository({ 'study.ipynb': save(1) })
    project.commit('Run again', { 'study.ipynb': save(2) })
    const printed = await everythingPrinted(project, 'study.ipynb', 'beacon')

    expect(printed).toContain('def beacon():')
    expect(printed).not.toContain('plainly-hidden')
    expect((await project.search('plainly')).status).toBe('empty')
    expect((await project.context('plainly')).status).toBe('empty')
  })
})

test("the cache holds none of a file's text", async () => {
  const project = repository({ 'notes.txt': HIDDEN })
  const { location } = (await project.index()).data
  const folder = project.path(location)
  const stored = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'latin1'))

  expect(stored.join('')).toContain('notes.txt')
  expect(stored.join('')).not.toContain('plainly')
})

import { describe, expect, test } from 'vitest'
import {
  CART_TEST,
  PRICE,
  PRICE_TEST,
  reasonOf,
  script,
  selected,
  SEND_TEST,
  spec,
  WORKSPACES,
} from '../support/change.js'
import { plainFolder, repository } from '../support/project.js'

const SEND = 'packages/mail/src/send.ts'
const changedIn = async (project, options) => (await project.impact(options)).data.changed

test('without arguments, the change is what is staged, unstaged or untracked', async () => {
  const project = repository(WORKSPACES)
  expect(await project.tests()).toMatchObject({ status: 'empty', data: { scope: 'none', changed: [] } })

  project.write({ [PRICE]: script('cost') }).git('add', '--all')
  project.write({ [SEND]: script('post'), 'packages/mail/new.test.ts': spec() })

  expect(await changedIn(project)).toEqual([PRICE, 'packages/mail/new.test.ts', SEND])
  expect(await changedIn(project, { changed: true, paths: ['README.md'] })).toHaveLength(4)
  expect((await project.tests()).data.tests[0]).toEqual({ path: 'packages/mail/new.test.ts', reason: 'changed' })
})

test('--base is all since the merge base, also of a branch that only the remote has; --commit is one commit', async () => {
  const origin = repository(WORKSPACES)
  origin.git('switch', '--quiet', '--create', 'feature')
  const sha = origin.commit('Price', { [PRICE]: script('cost') })
  origin.git('switch', '--quiet', 'main')
  origin.commit('Move on', { 'package-lock.json': { moved: true } })
  const project = origin.clone('--branch', 'feature').write({ [SEND]: script('post') })

  expect(await changedIn(project, { base: 'main' })).toEqual([PRICE, SEND])
  expect(await changedIn(project, { commit: sha })).toEqual([PRICE])
})

test('a folder or a glob stands for its files, with or without git', async () => {
  for (const project of [repository(WORKSPACES), plainFolder(WORKSPACES)]) {
    expect(await changedIn(project, { paths: ['packages/mail/src/'] })).toEqual([SEND_TEST, SEND])
    expect(selected(await project.tests({ paths: ['packages/*/src/se*d.ts'] }))).toEqual([SEND_TEST])
  }
})

test.each([
  ['lines', `${PRICE}\r\n\n"gr\\303\\266\\303\\237e.ts"\n`],
  ['NUL', `${PRICE}\0größe.ts\0`],
])('--stdin takes what git prints, ended by %s', async (_, input) => {
  const project = repository({ ...WORKSPACES, 'größe.ts': '\n' })

  expect((await project.cliReceipt(['impact', '--stdin'], { input })).data.changed).toEqual(['größe.ts', PRICE])
})

test('an empty standard input is no change, and says so', async () => {
  const project = repository(WORKSPACES).write({ [PRICE]: '\n' })

  expect(await project.cliReceipt(['test', 'affected', '--stdin'])).toMatchObject({
    data: { scope: 'none' },
    warnings: ['The list of paths is empty.'],
  })
})

describe('a file that is gone', () => {
  test('selects the tests that still lead to it, before and after the commit', async () => {
    const project = repository(WORKSPACES).remove(PRICE)
    expect(selected(await project.tests())).toEqual([CART_TEST, PRICE_TEST])
    expect((await project.impact()).data).toMatchObject({
      deleted: [PRICE],
      files: expect.arrayContaining([expect.objectContaining({ via: PRICE })]),
    })

    project.commit('Remove')
    for (const change of [{ base: 'HEAD~1' }, { commit: 'HEAD' }, { paths: [PRICE] }])
      expect(reasonOf(await project.tests(change), PRICE_TEST)).toBe(`imports ${PRICE}`)
  })

  test('may be one of many that are named', async () => {
    const paths = Array.from({ length: 30 }, (_, at) => `old/${at}.ts`).sort()
    const project = repository({ ...WORKSPACES, ...Object.fromEntries(paths.map((path) => [path, '\n'])) })
    project.remove('old').commit('Remove')

    expect((await project.impact({ paths })).data.deleted).toEqual(paths)
    expect((await project.impact({ paths: [...paths, 'old/never.ts'] })).error.message).toContain('old/never.ts')
  })

  test('is not one that git ignores', async () => {
    const project = repository({ ...WORKSPACES, '.gitignore': 'dist\n' }).write({ 'dist/a.js': '\n' })

    expect((await project.impact({ paths: ['dist/a.js'] })).data).toMatchObject({
      deleted: [],
      unseen: [{ path: 'dist/a.js' }],
    })
  })

  test('is never given to a runner', async () => {
    const { data } = await repository(WORKSPACES).remove(SEND_TEST).tests()

    expect(data).toMatchObject({
      scope: 'none',
      commands: [],
      passedOver: [{ path: SEND_TEST, reason: 'deleted_test' }],
    })
  })

  test('is followed to its new name, with the importers that were left behind', async () => {
    const project = repository(WORKSPACES)
    const sha = project.commit('Price', { [PRICE]: script('cost') })
    project.git('mv', PRICE, 'packages/lib/src/cost.ts')
    project.write({ [PRICE_TEST]: spec('./cost.js') })

    expect((await project.impact()).data.renamed).toEqual([{ from: PRICE, to: 'packages/lib/src/cost.ts' }])
    expect(selected(await project.tests())).toEqual([CART_TEST, PRICE_TEST])
    expect(await changedIn(project, { commit: sha })).toEqual(['packages/lib/src/cost.ts', PRICE])
  })

  test('breaks its package in Java', async () => {
    const project = repository({
      'src/main/java/shop/Price.java': 'package shop;\nclass Price {}\n',
      'src/test/java/shop/CartTest.java': 'package shop;\nclass CartTest {\n  Price price;\n}\n',
      'src/test/java/shop/MailTest.java': 'package shop;\nclass MailTest {}\n',
    })

    expect(selected(await project.remove('src/main/java/shop/Price.java').tests())).toEqual([
      'src/test/java/shop/CartTest.java',
    ])
  })
})

test('a partial clone that lacks the old text still gets its tests', async () => {
  const origin = repository(WORKSPACES)
  origin.commit('Price', { [PRICE]: script('cost') })
  origin.git('config', 'uploadpack.allowFilter', 'true')
  const receipt = await origin.clone('--filter=blob:none').tests({ base: 'HEAD~1' })

  expect(selected(receipt)).toEqual([CART_TEST, PRICE_TEST])
  expect(receipt.warnings).toEqual([expect.stringContaining('changed lines are not used')])
})

test('a submodule that moved to another commit counts as all of its files', async () => {
  const library = repository({ 'price.js': script('price') })
  const project = repository({ 'a.test.js': spec('./lib/price.js'), 'b.test.js': spec() })
  project.git('submodule', 'add', library.root, 'lib')
  project.commit('Add')
  library.commit('Change', { 'price.js': script('cost') })
  project.git('submodule', 'update', '--remote')

  expect(selected(await project.tests())).toContain('a.test.js')
  project.commit('Update')
  expect(selected(await project.tests({ base: 'HEAD~1' }))).toContain('a.test.js')
})

test.each([
  [{ base: 'nowhere' }, 'not_found', '--base nowhere'],
  [{ commit: 'abcdef0' }, 'not_found', '--commit abcdef0'],
  [{ paths: [PRICE, 'packages/lib/src/prize.ts'] }, 'not_found', `Did you mean ${PRICE}?`],
  [{ paths: ['*.nothing'] }, 'not_found', '*.nothing'],
  [{ paths: ['/etc/hostname'] }, 'refused', 'outside the root'],
  [{ base: 'main', commit: 'HEAD' }, 'usage', '--base'],
])('%j is an error with a hint, and no empty selection', async (change, code, part) => {
  const project = repository(WORKSPACES)
  const error = { code, message: expect.stringContaining(part), hint: expect.stringMatching(/\w/) }

  expect(await project.tests(change)).toMatchObject({ status: 'error', error })
  expect(await project.impact(change)).toMatchObject({ status: 'error', error })
})

test('a revision in the place of a path is an error that names the option for it', async () => {
  const project = repository({ 'a.js': '\n' })
  project.git('update-ref', 'refs/remotes/origin/release', 'HEAD')

  for (const word of ['HEAD', 'release'])
    expect((await project.impact({ paths: [word] })).error).toMatchObject({
      code: 'not_found',
      hint: expect.stringContaining(`--base ${word}.`),
    })
})

test('without git, the change has to be named', async () => {
  expect((await plainFolder(WORKSPACES).tests()).error.message).toContain('needs git')
})

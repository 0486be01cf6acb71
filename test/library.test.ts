import { expect, test } from 'vitest'
import { loadRepoContext } from '../src/index.js'
import { PACKAGE, run } from './support/cli.js'
import { plainFolder } from './support/project.js'
import { pathsOf } from './support/receipts.js'
import { shop } from './support/shop.js'

test('the built package exports the commands, and prints nothing itself', async () => {
  const program = `
    import * as library from 'repo-context'
    const repository = library.loadRepoContext(process.argv[1])
    const { data } = await library.searchRepository(repository, 'currentTime', { limit: 1 })
    const { status } = await library.findContext(repository, 'currentTime', { tokenizer: 'o200k' })
    console.log(JSON.stringify([Object.keys(library), data.files[0].path, status]))`
  const user = plainFolder().link('node_modules/repo-context', PACKAGE)
  const { stdout, stderr } = await run(process.execPath, ['--input-type=module', '-e', program, shop().root], {
    cwd: user.root,
  })

  expect(stderr).toBe('')
  expect(JSON.parse(stdout)).toEqual([
    [
      'addNote',
      'agentInstructions',
      'benchAb',
      'benchFalsify',
      'benchHistory',
      'benchScenarios',
      'benchSuite',
      'benchTests',
      'briefRepository',
      'buildIndex',
      'calibrateRepository',
      'checkMap',
      'checkNotes',
      'cleanCache',
      'diagramMap',
      'dropNote',
      'explainWhy',
      'findAffectedTests',
      'findContext',
      'findImpact',
      'findRepositoryReferences',
      'initRepository',
      'inspectDomain',
      'inspectFile',
      'installSkill',
      'listNotes',
      'loadRepoContext',
      'orientRepository',
      'printSkill',
      'promoteNote',
      'readRef',
      'recallNotes',
      'recordFeedback',
      'searchRepository',
      'setupClient',
      'syncMap',
      'traceRepositoryCalls',
      'trustConfig',
      'whereRepositoryConcept',
    ],
    'src/clock.ts',
    'ok',
  ])
})

test('loading a folder that does not exist throws', () => {
  expect(() => loadRepoContext(plainFolder().path('nowhere'))).toThrow(/nowhere does not exist/)
})

test('a root that has gone since is an error receipt', async () => {
  expect((await shop().remove('.').context('totalPrice')).error.code).toBe('not_found')
})

test('null means absent, and digits are a number', async () => {
  expect(pathsOf(await shop().context('totalPrice', { limit: '1', focus: null, budget: undefined }))).toEqual([
    'src/cart/price.ts',
  ])
})

test.each([
  [{ budgt: 5 }, 'Unknown option budgt. Did you mean budget?'],
  [{ budget: 'lots' }, '--budget must be a number, not "lots".'],
  [{ budget: 1.5 }, '--budget must be a whole number, not 1.5.'],
  [{ budget: NaN }, '--budget must be a number, not NaN.'],
  [{ budget: 5n }, '--budget must be a number, not this bigint.'],
  [{ budget: 0 }, '--budget must be at least 1, not 0.'],
  [{ level: 2 }, '--level must be one of 0, 1, not 2.'],
  [{ symbolLimit: -1 }, '--symbol-limit must be at least 1, not -1.'],
  [{ strategy: 'best' }, '--strategy must be one of exact, ranked, map, gated, calibrated, not "best".'],
  [{ tokenizer: 'words' }, '--tokenizer must be one of bytes, o200k, not "words".'],
  [{ in: '' }, '--in must hold something, not "".'],
  [{ in: 7 }, '--in must be a string or be a list, not 7.'],
  [{ focus: ['a\0b'] }, '--focus holds a NUL character.'],
  [{ profile: 'docs' }, '--profile docs is not defined.'],
])('the options %o are a usage error', async (options, message) => {
  expect((await plainFolder().context('totalPrice', options)).error).toMatchObject({ code: 'usage', message })
})

test('calls at the same time do not disturb each other', async () => {
  const project = shop()
  const names = ['totalPrice', 'currentTime', 'clearExpiredSessions', 'startServer']
  const receipts = await Promise.all(names.map((name) => project.context(name)))

  expect(receipts.map((receipt) => pathsOf(receipt)[0])).toEqual([
    'src/cart/price.ts',
    'src/clock.ts',
    'src/auth/session.ts',
    'src/index.ts',
  ])
})

import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { Repository } from '../../src/repo/repository.js'
import { attempt } from '../../src/features/evaluation/shared/attempt.js'
import { caseFor } from '../../src/features/evaluation/shared/cases.js'
import { Revisions } from '../../src/features/evaluation/shared/revisions.js'
import { treeOf } from '../support/files.js'
import { handbook, onListingThePast } from '../support/handbook.js'
import { plainFolder, Project, repository } from '../support/project.js'
import { SHOP, shop } from '../support/shop.js'

const hitRates = ({ data }) => data.strategies.map(({ hitRate }) => hitRate.rate)

test('a word that only the fix introduced cannot find the fix, by its text, its subject or the map', async () => {
  const project = shop()
  const domain = { id: 'quokka', description: 'quokka zebrafish', boundaries: ['src'], landmarks: ['src/clock.ts'] }
  const fix = project.commit('quokka zebrafish', {
    'src/clock.ts': `${SHOP['src/clock.ts']}// quokka zebrafish\n`,
    'docs/architecture/repo-map.json': { version: 1, domains: [domain] },
  })
  const asked = { id: 'a', kind: 'positive', query: 'quokka zebrafish', expectedPaths: ['src/clock.ts'] }
  await project.index()

  const before = await project.history({ commits: 1 })
  expect(hitRates(before)).toEqual([0, 0, 0, 0, 0])
  expect(before.data.misses).toMatchObject([
    { id: fix.slice(0, 12), reason: 'not_discovered', paths: ['src/clock.ts'] },
  ])
  expect(hitRates(await project.withCases([{ ...asked, commit: `${fix}^` }]).suite())).toEqual([0, 0, 0, 0, 0])
  expect(hitRates(await project.withCases([{ ...asked, commit: fix }]).suite())).toEqual([1, 1, 1, 1, 1])
})

test('a past revision gives the bytes that `context` prints in a checkout of it', async () => {
  const project = repository({ ...SHOP, '.env': 'SESSION=expired\n', 'logo.png': Buffer.from([0, 1, 2]) })
  const commits = [
    project.link('linked.ts', 'src/clock.ts').commit('Link the clock'),
    project.move('src/clock.ts', 'src/größe zeit.ts').commit('Rename the current time'),
    project
      .remove('src/auth')
      .commit('Drop expired sessions', { 'src/old.ts': Buffer.from('\ufeff// café currentTime\n', 'utf16le') }),
  ]
  project.write({ 'src/index.ts': 'export const currentTime = "uncommitted expired sessions"\n' }).remove('README.md')
  await project.index()
  const revisions = new Revisions(await Repository.open(project.root))
  const checkout = project.clone()

  for (const commit of [commits[2], commits[0], commits[1]]) {
    checkout.git('checkout', '--quiet', '--detach', commit)
    for (const [task, strategy] of [
      ['currentTime', 'exact'],
      ['clear expired sessions', 'gated'],
      ['parcels by freight', 'ranked'],
    ]) {
      const { output } = await revisions.at(commit, (space) => attempt(space, caseFor('a', task, []), { strategy }))
      expect(output).toBe((await checkout.print('context', { task, strategy }, 'json')).output)
    }
  }
})

test('the work tree and all of git stay as they are, also after an interrupt', async () => {
  const project = handbook(3).write({ 'src/part0.ts': 'edited\n', 'new.ts': 'staged\n' })
  project.git('add', 'new.ts')
  const temporary = plainFolder()
  const state = () => {
    const files = readdirSync(project.path('.git'), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && !entry.parentPath.includes('.git/repo-context'))
      .map((entry) => join(entry.parentPath, entry.name))
    return [treeOf(project), treeOf(temporary), files.map((file) => [file, readFileSync(file, 'latin1')])]
  }
  const before = state()

  const env = { ...onListingThePast('kill -INT $PPID'), TMPDIR: temporary.root }
  expect(await project.cli(['calibrate'], { env })).toEqual({ code: null, stdout: '', stderr: '' })
  expect(state()).toEqual(before)
  expect((await project.history()).data.cases).toBe(3)
  expect(state()).toEqual(before)
})

test('commits become cases with the files that their parents had', async () => {
  const project = repository({ ...SHOP, 'CHANGELOG.md': '', 'logo.png': Buffer.from([0, 1]), '.env': 'A=1\n' })
  const edit = (subject, ...paths) => {
    const changed = (path) =>
      path.endsWith('.png') ? Buffer.from([0, subject.length]) : `${SHOP[path] ?? ''}// ${subject}\n`
    return project.commit(subject, Object.fromEntries(paths.map((path) => [path, changed(path)])))
  }
  const first = edit(
    'fix(auth): expire sessions sooner (#12)',
    'src/auth/session.ts',
    'README.md',
    'CHANGELOG.md',
    'src/new.ts',
  )
  edit('Bump the version to 2', 'src/clock.ts')
  edit('Cleanup', 'src/clock.ts')
  edit('Fixed some minor bugs', 'src/clock.ts')
  edit('Redraw the shop logo', 'logo.png', '.env')
  edit('Add gift wrapping', 'src/wrap.ts', 'README.md')
  const last = edit('Describe freight parcels', 'README.md')

  const { data } = await project.history({ saveSuite: 'bench/suite.json' })

  expect(data).toMatchObject({ cases: 2, passedOver: 5, suite: 'bench/suite.json' })
  expect(JSON.parse(project.text('bench/suite.json')).targets[0].cases).toMatchObject([
    { query: 'Describe freight parcels', expectedPaths: ['README.md'], commit: project.git('rev-parse', `${last}^`) },
    {
      query: 'auth expire sessions sooner',
      expectedPaths: ['src/auth/session.ts'],
      commit: project.git('rev-parse', `${first}^`),
    },
  ])
  expect((await project.suite({}, 'bench/suite.json')).data.strategies).toEqual(data.strategies)
  expect((await project.history({ saveSuite: 'bench/suite.json' })).error.code).toBe('exists')
})

test('in a subfolder, only its own commits and files count', async () => {
  const { data } = await new Project(handbook(2).path('handbook')).history()

  expect(data).toMatchObject({ cases: 2, misses: [] })
  expect((await new Project(handbook(2).path('src')).history()).status).toBe('empty')
})

test('without a past to search, it says why', async () => {
  const origin = handbook(3)
  origin.git('config', 'uploadpack.allowFilter', 'true')
  const partial = origin.clone('--filter=blob:none')

  expect((await plainFolder(SHOP).history()).error.message).toMatch(/needs git/)
  expect((await repository().print('bench history', {})).output).toBe('There is no commit to measure with.\n')
  expect(await origin.clone('--depth=1').history()).toMatchObject({
    status: 'empty',
    warnings: [expect.stringContaining('shallow')],
  })
  // Older versions of git fail on such a file, and newer ones call it missing.
  const lacking = /clone lacks \w+ files of past revisions/
  expect(JSON.stringify(await partial.history())).toMatch(lacking)
  expect((await partial.calibrate()).warnings).toEqual([expect.stringMatching(lacking)])
})

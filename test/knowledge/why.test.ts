import { expect, test } from 'vitest'
import { idsOf, note } from '../support/notes.js'
import { numberedLines, plainFolder, Project, repository } from '../support/project.js'

const subjectsOf = (receipt) => receipt.data.commits.map(({ subject }) => subject)
const FILLER = numberedLines(20, (n) => `const filler${n} = ${n}`)
const source = (tax, other = 'a') => `${FILLER}function tax() {\n  ${tax}\n}\nconst other = '${other}'\n`

/** `tax` is on lines 21 to 23 of a file that was renamed and reformatted. */
function history(folder = '') {
  const project = repository()
  project.commit('Add tax', { [`${folder}old.js`]: source('return 16') })
  project.commit('Raise tax\n\nThe law changed.\n\nSigned-off-by: Test <test@example.com>', {
    [`${folder}old.js`]: source('return 19'),
  })
  project.commit('Change other', { [`${folder}old.js`]: source('return 19', 'b') })
  project.move(`${folder}old.js`, `${folder}src/tax.js`).commit('Move')
  const format = project.commit('Format', { [`${folder}src/tax.js`]: source('return 19;', 'b') })
  project.commit('Ignore it', { '.git-blame-ignore-revs': `# Format\n${format}\n${'0'.repeat(39)}1\nnonsense\n` })
  return project
}

test.each(['src/tax.js:21-23', 'src/tax.js#tax'])(
  '%s is explained across a rename, without the reformatting',
  async (subject) => {
    const { data } = await history().why(subject)

    expect(data).toMatchObject({ about: 'lines', ranges: [{ start: 21, end: 23 }], ignoredCommits: 1 })
    expect(data.commits).toMatchObject([
      { subject: 'Raise tax', body: 'The law changed.', lines: 1 },
      { subject: 'Add tax', lines: 2, first: true },
    ])
  },
)

test("a root below the top, and the user's git config, change nothing", async () => {
  const project = history('app/')
  for (const setting of [
    'diff.renames=false',
    'blame.ignoreRevsFile=missing',
    'log.follow=true',
    'color.ui=always',
    'log.showRoot=false',
  ])
    project.git('config', ...setting.split('='))

  expect(subjectsOf(await new Project(project.path('app')).why('src/tax.js:21-23'))).toEqual(['Raise tax', 'Add tax'])
})

test('lines are those on disk, also after an edit or a staged rename', async () => {
  const project = history()
  project.git('mv', 'src/tax.js', 'src/vat.js')
  project.write({ 'src/vat.js': `// one\n// two\n${source('return 20', 'b')}`, 'new.js': 'x\n' })

  expect(subjectsOf(await project.why('src/vat.js:24'))).toEqual(['Raise tax', 'Add tax'])
  expect(subjectsOf(await project.why('src/vat.js:26'))).toEqual(['Change other', 'Add tax'])
  for (const subject of ['src/vat.js:1-2', 'new.js', 'new.js:1'])
    expect(await project.why(subject)).toMatchObject({
      status: 'empty',
      warnings: [expect.stringContaining('not committed yet')],
    })
})

test('a file, a folder and a deleted file have their commits; a limit keeps the last and the first', async () => {
  const project = history()

  expect(subjectsOf(await project.why('src/tax.js'))).toEqual(['Move', 'Change other', 'Raise tax', 'Add tax'])
  expect(await project.why('src/tax.js', { limit: 2 })).toMatchObject({
    truncated: true,
    data: { omitted: 2, commits: [{ subject: 'Move' }, { subject: 'Add tax' }] },
  })
  expect(subjectsOf(await project.why('src'))).toEqual(['Move'])
  expect((await project.why('old.js')).warnings).toEqual(['old.js is now src/tax.js.'])
  project.remove('src').commit('Drop tax')
  expect(subjectsOf(await project.why('src/tax.js'))[0]).toBe('Drop tax')
})

test('lines that were moved from another file also get the commit that wrote them there', async () => {
  const moved =
    'function calculateValueAddedTax(amountInCents) {\n  return amountInCents * standardRateOfTheCountry\n}\n'
  const project = repository({ 'a.js': FILLER, 'b.js': 'first\n' })
  project.commit('Write it', { 'a.js': FILLER + moved })
  project.commit('Split the file', { 'a.js': FILLER, 'b.js': `first\n${moved}` })
  const { commits, hits } = (await project.why('b.js:2-4')).data

  expect(commits.map(({ subject, lines }) => [subject, lines])).toEqual([['Split the file', undefined]])
  expect(hits).toMatchObject([{ source: 'commit', title: 'Write it' }])
})

test('notes that govern the path come before those that speak of it', async () => {
  const project = history().write({
    ...note('governs', { paths: ['src/*.js'] }),
    ...note('elsewhere', { paths: ['lib'] }, 'About lib/tax.js.'),
    'doc/adr/0001-rates.md': '# Rates\n\nThey live in `tax.js`.\n',
  })

  expect((await project.why('src/tax.js:21')).data.notes).toMatchObject([
    { id: 'governs', reason: 'governs' },
    { id: '0001-rates', reason: 'mentions' },
  ])
  expect(idsOf(await project.why('src'))).toEqual(['governs'])
})

test('a topic is looked for in notes and messages', async () => {
  const receipt = await history()
    .write(note('law', { title: 'Follow the law' }))
    .why('which law')

  expect(receipt.data.about).toBe('topic')
  expect([idsOf(receipt), subjectsOf(receipt)]).toEqual([['law'], ['Raise tax']])
})

test.each([
  ['I/O', undefined],
  ['Node.js', undefined],
  ['process.env', undefined],
  ['/api/users', undefined],
  ['127.0.0.1:8080', undefined],
  ['src/tax.js .git-blame-ignore-revs', 'usage'],
  ['old.js:3', 'not_found'],
  ['error: no tax', undefined],
  ['src/tx.js', 'not_found'],
  ['tax.js', 'not_found'],
  ['src/tax.js:900', 'not_found'],
  ['src/tax.js#vat', 'not_found'],
  ['../outside.js', 'refused'],
  ['.env', 'refused'],
])('%s is a topic, or the error %s', async (subject, code) => {
  const { error, data } = await history().write({ '.env': 'A=1' }).why(subject)

  expect([error?.code, data.about]).toEqual([code, code ? undefined : 'topic'])
})

test('a file in a submodule is asked about there', async () => {
  const project = repository({ 'a.js': '' })
  project.git('submodule', 'add', '--quiet', history().root, 'libs/tax')

  expect((await project.why('libs/tax/src/tax.js:22')).warnings).toEqual([expect.stringContaining('--root libs/tax')])
})

test('a shallow clone, a partial clone and a plain folder say what they lack', async () => {
  const project = history()
  project.git('config', 'uploadpack.allowFilter', 'true')
  const shallow = await project.clone('--depth', '1').why('src/tax.js:22')
  const partial = await project.clone('--filter=blob:none').why('src/tax.js:22')

  expect(shallow.warnings).toEqual([expect.stringContaining('shallow')])
  expect(shallow.data.commits[0].first).toBeUndefined()
  expect([subjectsOf(partial), partial.warnings]).toEqual([['Move'], [expect.stringContaining('whole file')]])
  expect((await plainFolder({ 'a.js': '' }).why('a.js')).warnings).toEqual([expect.stringContaining('no history')])
})

import { expect, test } from 'vitest'
import { githubToken } from '../support/fake-secrets.js'
import { idsOf, note, placedProblemsOf } from '../support/notes.js'
import { repository } from '../support/project.js'

const BAD = 'docs/knowledge/bad.md'
const VERSION_1 =
  '---\nversion: 1\nid: 0012\nkind: decision\ntitle: Use queues\nstatus: accepted\ndate: 2024-03-01\ntags: [jobs, größe]\npaths:\n  - src/**/*.ts\nconfidence: 0.9\nsupersedes: old\n---\n\nThey survive restarts. More.\n'

test.each([
  ['as written', VERSION_1],
  ['with a BOM and CRLF', `\ufeff${VERSION_1.replaceAll('\n', '\r\n')}`],
  ['with CR and no-break spaces', VERSION_1.replaceAll('\n', '\r').replaceAll(' ', '\u00a0')],
  ['as UTF-16', Buffer.from(`\ufeff${VERSION_1}`, 'utf16le')],
  ['as Windows-1252', Buffer.from(VERSION_1, 'latin1')],
  ['after a blank line, with spaces at the ends', `\n${VERSION_1.replaceAll('\n', '  \n')}`],
])('a note of version 1 is read whole %s', async (_, content) => {
  const project = repository({ 'docs/knowledge/a.md': content, 'src/a.ts': '', ...note('old') })

  expect((await project.notes()).data.notes).toEqual([
    {
      id: '0012',
      ref: 'kx:0012',
      kind: 'decision',
      title: 'Use queues',
      source: 'note',
      path: 'docs/knowledge/a.md',
      status: 'accepted',
      active: true,
      date: '2024-03-01',
      tags: ['jobs', 'größe'],
      paths: ['src/**/*.ts'],
      confidence: 0.9,
    },
    expect.objectContaining({ id: 'old', active: false, status: 'superseded', supersededBy: '0012' }),
  ])
  expect((await project.read('kx:0012', { level: 0 })).data.text).toBe(
    'Use queues (decision, accepted): They survive restarts.',
  )
})

test.each([
  ['Only text', 1, 'no front matter'],
  ['---\nid: a\nkind: learning\ntitle: b\n', 1, 'no closing ---'],
  ['---\nid: a\nkind: learning\ntitle: b: c\n---\n', 4, 'not YAML'],
  ['---\nid: a\nid: b\nkind: learning\ntitle: c\n---\n', 3, 'not YAML'],
  ['---\nid: a\nkind: lesson\ntitle: b\n---\n', 3, 'kind must be one of'],
  ['---\nid: a\nkind: learning\n---\n', 1, 'title is missing'],
  ['---\nid: a\nkind: learning\ntitle: b\nconfidence: 80\n---\n', 5, 'confidence must be at most 1'],
  ['---\nid: a\nkind: learning\ntitle: b\npaths:\n  - **/*.ts\n---\n', 6, 'has to be in quotes'],
  ['---\nversion: 2\nid: a\nkind: other\n---\n', 2, 'of version 2'],
  [Buffer.from([1, 0, 0, 0, 2]), 1, 'binary'],
])('a malformed note is a warning with its line, and the others load (%#)', async (content, line, cause) => {
  const project = repository({
    [BAD]: content,
    'a.ts': 'const queue = 1',
    ...note('good', { paths: ['a.ts'] }, 'A queue.'),
  })
  const receipts = [
    await project.notes(),
    await project.recall('queue'),
    await project.why('a.ts'),
    await project.context('queue'),
  ]

  for (const receipt of receipts) expect(idsOf(receipt)).toEqual(['good'])
  for (const { warnings } of [...receipts, await project.brief()])
    expect(warnings).toEqual([expect.stringMatching(`${BAD}:${line}: .*${cause}`)])
  expect((await project.checkNotes()).error).toMatchObject({
    code: 'invalid_notes',
    message: expect.stringContaining(`${BAD}:${line}`),
  })
})

test('the check reports every problem at its line, and exits with 2', async () => {
  const project = repository({
    'src/a.ts': '',
    'docs/knowledge/README.md': '# Our notes\n',
    ...note('a', { paths: ['src', 'lib/**'], supersedes: ['nowhere'] }),
    ...note('b', { id: 'a' }),
    ...note('c', { supersedes: 'd' }),
    ...note('d', { supersedes: 'c' }),
    ...note('e', { status: 'depricated', path: 'src', date: '1/2/2024' }, githubToken()),
    ...note('f', { status: 'deprecated', paths: ['gone'] }),
  })
  const { code, stdout } = await project.cli(['note', 'check', '--format', 'github'])

  expect(
    placedProblemsOf(await project.checkNotes()).map((problem) => problem.slice('docs/knowledge/'.length)),
  ).toEqual([
    'a.md:7 error unmatched_path',
    'a.md:9 error unknown_id',
    'b.md:2 error repeated_id',
    'c.md:5 error cycle',
    'd.md:5 error cycle',
    'e.md:5 warning schema',
    'e.md:6 warning unknown_key',
    'e.md:7 warning schema',
    'e.md:10 warning credential',
  ])
  expect(code).toBe(2)
  expect(stdout).toContain('::error file=docs/knowledge/a.md,line=7,title=unmatched_path::lib/** matches no file.')
})

test('only a note that is or was in force supersedes another', async () => {
  const project = repository({
    ...note('first'),
    ...note('second', { supersedes: 'first' }),
    ...note('third', { supersedes: 'second' }),
    ...note('idea', { supersedes: 'third', status: 'proposed' }),
    ...note('refused', { supersedes: 'third', status: 'rejected' }),
    ...note('aged', { status: 'Deprecated' }),
  })

  expect(idsOf(await project.recall('', { scope: 'full' }))).toEqual(['third', 'idea'])
  expect((await project.read('kx:first')).warnings).toEqual(['This note is superseded by kx:second.'])
})

test('each call sees the notes as they are then', async () => {
  const project = repository({ ...note('a', { title: 'One' }), ...note('b') })
  const titles = async () => (await project.notes()).data.notes.map(({ title }) => title).sort()

  expect(await titles()).toEqual(['One', 'b'])
  for (const title of ['Two', 'Six']) {
    project.write(note('a', { title }))
    expect(await titles()).toEqual([title, 'b'])
  }
  project.remove('docs/knowledge/b.md').git('checkout', 'docs/knowledge/a.md')
  expect(await titles()).toEqual(['One'])
})

test('notes that the config hides are reported', async () => {
  const project = repository(note('a')).configure({ source: { ignoredPaths: ['docs'] } })

  expect((await project.brief()).warnings).toEqual([expect.stringMatching(/knowledge\/a\.md.*source\.ignoredPaths/)])
})

test('a token in a note, a rule file or a commit message is never shown', async () => {
  const token = githubToken()
  const project = repository()
  project.commit(`Deploy with ${token}\n\nAlso ${token}`, {
    'a.ts': 'deploy()\n',
    'AGENTS.md': `Deploy with ${token}.`,
    'docs/adr/0001-deploy.md': `---\nstatus: ${token}\n---\n# Deploy ${token}\n\n${token}`,
    ...note(
      'a',
      { title: `Deploy ${token}`, tags: [token], paths: ['a.ts', token], supersedes: token },
      `Deploy ${token}.`,
    ),
    ...note('b', { kind: token }),
  })
  const requests = [
    ['brief', {}],
    ['recall', { task: 'deploy' }],
    ['recall', { task: 'deploy', level: 0 }],
    ['why', { subject: 'a.ts' }],
    ['why', { subject: 'deploy' }],
    ['note list', {}],
    ['note check', {}],
    ['read', { ref: 'kx:a' }],
    ['context', { task: 'deploy' }],
  ]

  for (const [name, input] of requests) {
    const { output } = await project.print(name, input, 'json')
    expect(output).toContain('[masked]')
    expect(output.toLowerCase()).not.toContain(token.slice(4, 12).toLowerCase())
  }
})

test('a summary loses its markup, but not the signs in code or paths', async () => {
  const project = repository(
    note('a', {}, '**Keep** [`Map<string>`](https://example.com) in app/[id] and `src/**/[a].ts`. More.'),
  )

  expect((await project.read('kx:a', { level: 0 })).data.text).toBe(
    'a (convention, active): Keep `Map<string>` in app/[id] and `src/**/[a].ts`.',
  )
})

test('a literal password in a note is masked', async () => {
  const project = repository(note('a', {}, 'Use DB_PASSWORD=Xk29fjq0 for staging.'))

  for (const [name, input] of [
    ['brief', {}],
    ['recall', { task: 'staging' }],
    ['read', { ref: 'kx:a' }],
  ])
    expect((await project.print(name, input)).output).toContain('Use DB_PASSWORD=[masked] for staging.')
})

test('a note that is only proposed, or no longer holds, is marked wherever it is shown', async () => {
  const project = repository({
    'pay.ts': 'charge(card)',
    ...note('idea', { status: 'proposed', paths: ['pay.ts'] }, 'Card.'),
    ...note('old', { status: 'rejected' }, 'Charge the card twice.'),
  })
  const requests = [
    ['context', { task: 'charge card' }],
    ['why', { subject: 'pay.ts' }],
    ['recall', { task: 'card', level: 0 }],
    ['brief', {}],
  ]

  for (const [name, input] of requests)
    expect((await project.print(name, input)).output).toMatch(/proposed convention|idea \(proposed\)/)
  expect((await project.context('charge card')).warnings).toEqual(['docs/knowledge/old.md is rejected.'])
})

test('context lists the active notes that govern the files it returns, the narrowest first', async () => {
  const project = repository({
    'src/billing/tax.ts': 'export function taxRate() {}\n',
    'src/cart.ts': 'export function addItem() {}\n',
    ...note('all', { paths: ['*.ts'] }),
    ...note('billing', { paths: ['src/billing/'] }),
    ...note('cart', { paths: ['src/cart.ts'] }),
    ...note('retired', { paths: ['src'], status: 'deprecated' }),
  })
  const { receipt, output } = await project.print('context', { task: 'taxRate' })

  expect(idsOf(receipt)).toEqual(['billing', 'all'])
  expect(receipt.evidence).toContain('notes')
  expect(output).toContain('convention: billing [kx:billing]\n')
  expect((await project.context('taxRate', { budget: 200 })).data).toMatchObject({
    notes: [{ id: 'billing' }],
    omittedNotes: 1,
  })
  expect((await project.context('', { focus: 'kx:cart' })).data.items[0].path).toBe('docs/knowledge/cart.md')
})

test('read gives a long note in part, and names a near id', async () => {
  const project = repository(note('queues', {}, 'A line of text.\n'.repeat(400)))

  expect((await project.read('kx:queues')).data).toMatchObject({
    kind: 'note',
    truncated: true,
    more: expect.stringMatching(/read kx:queues --level 2$/),
  })
  expect((await project.read('kx:queues', { level: 2 })).data.text).toBe(
    project.text('docs/knowledge/queues.md').slice(0, -1),
  )
  expect((await project.read('kx:queue')).error.message).toBe('There is no note queue. Did you mean queues?')
})

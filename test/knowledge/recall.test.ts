import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { idsOf, note } from '../support/notes.js'
import { numberedLines, repository } from '../support/project.js'

const refsOf = (receipt) => receipt.data.hits.map(({ ref }) => ref)

const shop = () =>
  repository({
    'src/pay.ts': '',
    'docs/guide.md': '# Guide\n\nWelcome.\n\nRead on.\n\n## Delivery\n\nA webhook is signed.\n\nThat is all.\n',
    ...note(
      'passing',
      { title: 'Logging', confidence: 0.9 },
      'We log each webhook retry as JSON, like all else that we use.',
    ),
    ...note(
      'titled',
      { title: 'Retry webhooks with backoff', kind: 'decision', confidence: 0.5 },
      'Wait longer each time.',
    ),
    ...note('tagged', { title: 'Cents', tags: ['money'], paths: ['src/pay.ts'] }, 'Use integers.'),
    ...note('retired', { title: 'Never retry webhooks', status: 'rejected' }),
  })

test('relevant ranks by the task, and leaves out what shares only a common word', async () => {
  const project = shop()
  const { receipt, output } = await project.print('recall', { task: 'how should we use retrying for a webhook' })

  expect(idsOf(receipt)).toEqual(['titled', 'passing'])
  expect(output).toMatch(
    /^## Retry webhooks with backoff\ndecision, confidence 0.5, kx:titled\n\nWait longer each time.\n[^]*ranked by words\n$/,
  )
  expect(idsOf(await project.recall('money'))).toEqual(['tagged'])
  expect(idsOf(await project.recall('rewrite src/pay.ts'))).toEqual(['tagged'])
  expect(await project.recall('kubernetes ingress')).toMatchObject({ status: 'empty', confidence: 'none' })
})

test('a script without spaces is matched too', async () => {
  const project = shop().write(note('prices', { title: '価格は整数で保存する' }))

  expect(idsOf(await project.recall('価格の保存'))).toEqual(['prices'])
})

test('full takes all active notes, and minimal the five most confident', async () => {
  const project = shop().write({
    ...note('a', { confidence: 1 }),
    ...note('b', { confidence: 0.1 }),
    ...note('c', { confidence: 0.8 }),
  })

  expect(idsOf(await project.recall('', { scope: 'full' }))).toEqual(['a', 'passing', 'c', 'tagged', 'titled', 'b'])
  expect(idsOf(await project.recall('backoff', { scope: 'full' }))).toEqual([
    'titled',
    'a',
    'passing',
    'c',
    'tagged',
    'b',
  ])
  expect(idsOf(await project.recall('backoff', { scope: 'minimal' }))).toEqual([
    'a',
    'passing',
    'c',
    'tagged',
    'titled',
  ])
  expect((await project.recall('')).error.code).toBe('usage')
})

test('level 0 covers notes, doc sections and whole commit messages, with refs that read takes', async () => {
  const project = shop()
  const sha = project.commit('Sign requests\n\nA forged webhook got through.')
  const receipt = await project.recall('webhook', { level: 0 })

  expect(refsOf(receipt)).toEqual(['kx:titled', 'kx:passing', 'docs/guide.md:7-11', `git:${sha.slice(0, 12)}`])
  expect(receipt.data.hits[2]).toMatchObject({ title: 'Delivery', summary: 'A webhook is signed.' })
  for (const ref of refsOf(receipt)) expect((await project.read(ref)).data.text).toMatch(/webhook/i)
})

test('without a note on the task, docs and commits stand in', async () => {
  const project = repository({ 'README.md': '# Tea\n\nOrders expire after a day.\n' })

  expect(await project.recall('when do orders expire')).toMatchObject({
    status: 'ok',
    data: { notes: [], hits: [{ ref: 'README.md:1-3' }] },
  })
})

test('the search of commits follows HEAD, and survives a damaged cache', async () => {
  const project = repository({ 'a.ts': '' })
  const found = async () => (await project.recall('zebra', { level: 0 })).data.hits.map(({ title }) => title).sort()
  project.commit('Old zebra')

  expect(await found()).toEqual(['Old zebra'])
  project.commit('New zebra')
  expect(await found()).toEqual(['New zebra', 'Old zebra'])
  project.git('reset', '--quiet', '--hard', 'HEAD~2')
  expect(await found()).toEqual([])
  project.commit('Other zebra')
  const cache = '.git/repo-context/cache/top/messages'
  project.write({
    [cache]: Buffer.concat([readFileSync(project.path(cache)).subarray(0, -9000), Buffer.alloc(9000, 7)]),
  })
  expect(await found()).toEqual(['Other zebra'])
})

test('a long note is cut with its fence closed, and leaves room for the next', async () => {
  const long = `Retry like this:\n\n\`\`\`js\n${numberedLines(900, (n) => `retry(${n})`)}\`\`\``
  const project = repository({
    ...note('long', { title: 'Retry' }, long),
    ...note('short', { title: 'Retry twice' }, 'First.\n\nSecond.'),
  })
  const { data, next } = await project.recall('retry', { budget: 1000 })

  expect(data.notes).toMatchObject([
    { id: 'long', truncated: true, text: expect.stringMatching(/retry\(\d+\)\n```$/) },
    { id: 'short', text: 'First.\n\nSecond.' },
  ])
  expect(next).toEqual([expect.stringMatching(/read kx:long$/)])
})

test('among hundreds of notes the one with the rare word is first, and the rest are counted', async () => {
  const many = Array.from({ length: 300 }, (_, at) =>
    note(`n${at}`, { title: `Cache rule ${at}` }, at === 150 ? 'Cache eviction.' : 'Cache it.'),
  )
  const project = repository(Object.assign({}, ...many))
  const { data } = await project.recall('cache', { budget: 600 })

  expect(idsOf(await project.recall('cache eviction'))).toEqual(['n150'])
  expect(data.notes.length + data.omitted).toBe(300)
})

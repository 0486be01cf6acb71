import { expect, test, vi } from 'vitest'
import { embeddingsServer } from '../support/embeddings-server.js'
import { githubToken } from '../support/fake-secrets.js'
import { idsOf, note } from '../support/notes.js'
import { repository } from '../support/project.js'

const NOTES = {
  ...note('cents', { title: 'Prices are cents' }),
  ...note('queues', { title: 'Use a queue' }),
  ...note('dark', { title: 'Dark theme' }),
}

async function trusting({ url }, files = {}, settings = {}) {
  const project = repository({ ...NOTES, ...files }).configure({
    knowledge: { embeddings: { url, model: 'small', ...settings } },
  })
  await project.trust()
  return project
}

const many = (count) =>
  Object.assign({}, ...Array.from({ length: count }, (_, at) => note(`n${at}`, {}, `Colour ${at}.`)))

test.each(['', '/v1/', '/v1/embeddings'])(
  'a note is found by its meaning, at the address ending in "%s"',
  async (ending) => {
    const { url } = await embeddingsServer()
    const receipt = await (await trusting({ url: url.replace('/v1', ending) })).recall('money')

    expect([idsOf(receipt), receipt.data.rankedBy, receipt.warnings]).toEqual([['cents'], 'meaning', undefined])
  },
)

test('nothing is sent before the trust, or after a change to the config', async () => {
  const server = await embeddingsServer()
  const project = await trusting(server)
  project.configure({ knowledge: { embeddings: { url: server.url, model: 'other' } } })
  const changed = await project.recall('prices')
  await project.trust({ revoke: true })

  for (const receipt of [changed, await project.recall('prices')])
    expect(receipt).toMatchObject({
      data: { rankedBy: 'words', notes: [{ id: 'cents' }] },
      warnings: [expect.stringContaining('trusted')],
    })
  expect(server.requests).toEqual([])
})

test('only a new text is embedded, and another model starts anew', async () => {
  const server = await embeddingsServer()
  const project = await trusting(server)
  const sentBy = async () => {
    await project.recall('money')
    return server.requests.splice(0).flatMap(({ input }) => input)
  }

  expect(await sentBy()).toHaveLength(4)
  project.move('docs/knowledge/dark.md', 'docs/knowledge/moved.md').write(note('queues', { title: 'Use jobs' }))
  expect(await sentBy()).toEqual(['money', 'Use jobs'])
  expect(await sentBy()).toEqual(['money'])
  await project.configure({ knowledge: { embeddings: { url: server.url, model: 'large' } } }).trust()
  expect(await sentBy()).toHaveLength(4)
})

test.each([
  ['OpenAI', {}],
  ['Gemini', { omitsZero: true }],
  ['llama.cpp', { tooLong: [500, 'input is too large to process. increase the physical batch size'] }],
])('the limits on a batch and on an input are found, with a server that answers as %s does', async (_, manner) => {
  const server = await embeddingsServer({ mostInputs: 5, longestInput: 1500, ...manner })
  const project = await trusting(server, { ...many(40), ...note('long', {}, 'Background work. '.repeat(900)) })

  expect(idsOf(await project.recall('job')).sort()).toEqual(['long', 'queues'])
})

test('our key is sent, but neither the key of OpenAI nor a credential in the text', async () => {
  const server = await embeddingsServer()
  const project = await trusting(server, note('leak', {}, githubToken()))
  vi.stubEnv('OPENAI_API_KEY', 'for-openai')
  await project.recall(`money ${githubToken()}`)
  vi.stubEnv('REPO_CONTEXT_EMBEDDINGS_KEY', 'ours')
  await project.recall('money')

  expect(server.requests.map(({ authorization }) => authorization)).toEqual([undefined, undefined, 'Bearer ours'])
  expect(JSON.stringify(server.requests)).not.toContain(githubToken())
})

test('a busy server is asked once more', async () => {
  const server = await embeddingsServer({ intercept: ({ refuse, count }) => count === 2 && refuse(429, 'Slow down') })

  expect(idsOf(await (await trusting(server)).recall('money'))).toEqual(['cents'])
})

test.each([
  [({ refuse }) => refuse(401, 'Incorrect key: ours-123.'), 'answered 401: Incorrect key: [masked].'],
  [({ refuse }) => refuse(400, 'No such model'), 'answered 400: No such model.'],
  [({ refuse }) => refuse(500, 'Oops'), 'answered 500: Oops.'],
  [({ send }) => send(307, {}, { location: '/elsewhere' }), 'answered 307.'],
  [({ send }) => send(200, { data: [] }), 'did not send a vector for each input.'],
  [
    ({ send, count }) => count === 1 && send(200, { data: [{ index: 0, embedding: [1] }] }),
    'sent vectors of different lengths.',
  ],
  [() => true, 'did not finish within 200 ms.', { timeoutMs: 200 }],
])('when the server fails, words rank, and a warning says why (%#)', async (intercept, cause, settings) => {
  vi.stubEnv('REPO_CONTEXT_EMBEDDINGS_KEY', 'ours-123')
  const receipt = await (await trusting(await embeddingsServer({ intercept }), {}, settings)).recall('prices')

  expect([idsOf(receipt), receipt.data.rankedBy]).toEqual([['cents'], 'words'])
  expect(receipt.warnings).toEqual([`Ranked by words alone: the embeddings server ${cause}`])
})

test('a server that is down is a warning too', async () => {
  const server = await embeddingsServer()
  const project = await trusting(server)
  server.close()

  expect((await project.recall('prices')).warnings).toEqual([
    expect.stringContaining('cannot be reached (ECONNREFUSED)'),
  ])
})

test('what was embedded before a failure is kept', async () => {
  const server = await embeddingsServer({ intercept: ({ refuse, count }) => count === 3 && refuse(403, 'No') })
  const project = await trusting(server, many(37))

  expect((await project.recall('money')).warnings[0]).toContain('Notes still to embed: 8')
  expect(idsOf(await project.recall('money'))).toEqual(['cents'])
  expect(server.requests.at(-1).input).toHaveLength(8)
})

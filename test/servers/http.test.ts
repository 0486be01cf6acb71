import { Validator } from '@seriousme/openapi-schema-validator'
import { expect, test } from 'vitest'
import { Gate } from '../../src/frontends/http/gate.js'
import { note } from '../support/notes.js'
import { numberedLines, plainFolder, repository } from '../support/project.js'
import { pathsOf } from '../support/receipts.js'
import { httpServer, mcpClient, PACK, pathsInText, until } from '../support/servers.js'
import { SHOP, shop } from '../support/shop.js'

const TOKEN = 'a-token-for-this-test'

const titlesOf = ({ body }, kind) => body.items.filter((item) => item.kind === kind).map(({ title }) => title)

const orders = () =>
  repository(
    Object.fromEntries(
      Array.from({ length: 20 }, (_, file) => [
        `src/größe/order${file}.ts`,
        numberedLines(
          12,
          (n) => `export function order${file}x${n}() {\n${numberedLines(n, () => '  ship("order", \'😀\')')}}\n`,
        ),
      ]),
    ),
  )

test('a pack has the shape of the contract, with its defaults', async () => {
  const project = shop(
    note('whole-cents', { title: 'Prices are whole cents', paths: ['src/cart/price.ts'] }, 'Floats drift.'),
  )
  const server = await httpServer(plainFolder(), ['--repo', `shop=${project.root}`])
  const { status, body, bytes } = await server.pack({
    repo_id: 'shop',
    keywords: ['applyDiscount'],
    stage: null,
    focus: null,
    file_limit: 1,
  })
  const extra = { lang: 'typescript', score: expect.any(Number) }

  expect(server.url).toBe(`http://127.0.0.1:${server.port}`)
  expect(status).toBe(200)
  expect(body).toEqual({
    success: true,
    items: [
      {
        kind: 'file',
        title: 'src/cart/price.ts',
        summary: 'export function applyDiscount(cents: number, percent: number) {',
        ref: 'ref://file/src/cart/price.ts#L1-L12',
        extra,
      },
      {
        kind: 'symbol',
        title: 'applyDiscount',
        summary: expect.stringContaining('Math.round'),
        ref: expect.stringMatching(/^ref:\/\/file\/src\/cart\/price.ts#L\d+-L12$/),
        extra,
      },
      {
        kind: 'guideline',
        title: 'convention: Prices are whole cents',
        summary: 'Floats drift.',
        ref: 'ref://file/docs/knowledge/whole-cents.md#L1-L9',
        extra: { lang: 'markdown', score: 0 },
      },
    ],
    budget_used: Math.ceil(bytes / 4),
    budget_limit: 1500,
    stage: 'implement',
    repo_id: 'shop',
    category_counts: { file: 1, symbol: 1 },
    confidence: 'high',
  })
})

test('every pack keeps its budget and limits, and each ref is distinct and reads as its lines', async () => {
  const project = orders().write({
    'a b#c%20.ts': 'function order() {\n  ship()\n}\n',
    'one.ts': 'const order = ship\n',
    'empty.ts': '',
  })
  const server = await httpServer(project)

  for (const request of [
    ...[500, 501, 733, 1500, 10_000].map((budget) => ({ keywords: 'ship an order', budget })),
    { keywords: 'ship an order', budget: 4000, file_limit: 3, symbol_limit: 2 },
    { keywords: 'ship an order', symbol_limit: 0 },
    { keywords: 'ship an order', stage: 'plan', budget: 3000, symbol_limit: 5 },
    { focus: ['a b#c%20.ts', 'one.ts', 'empty.ts'], file_limit: 3 },
    { stage: 'review' },
  ]) {
    const answer = await server.pack(request)
    const { items, budget_used, budget_limit, category_counts } = answer.body
    const scores = items.map(({ extra }) => extra.score)

    expect(budget_used).toBe(Math.ceil(answer.bytes / 4))
    expect(budget_used).toBeLessThanOrEqual(budget_limit)
    expect(category_counts).toEqual({
      file: titlesOf(answer, 'file').length,
      symbol: titlesOf(answer, 'symbol').length,
    })
    expect(category_counts.file).toBeGreaterThan(0)
    expect(category_counts.file).toBeLessThanOrEqual(request.file_limit ?? 8)
    expect(category_counts.symbol).toBeLessThanOrEqual(request.symbol_limit ?? 12)
    expect(new Set(items.map(({ ref }) => ref)).size).toBe(items.length)
    expect(scores).toEqual(scores.toSorted((a, b) => b - a))
    for (const { kind, ref, summary } of items.filter(({ title }) => title !== 'empty.ts')) {
      const { path, ranges, text } = (await server.read({ ref, level: 2 })).body
      const [start, end] = /#L(\d+)-L(\d+)$/.exec(ref).slice(1).map(Number)
      expect(ranges).toEqual([{ start, end }])
      expect(text).toBe(
        project
          .text(path)
          .split('\n')
          .slice(start - 1, end)
          .join('\n'),
      )
      if (kind === 'symbol') expect(request.stage === 'plan' ? text.split('\n')[0] : text).toBe(summary)
    }
  }
})

test('two notes with one id are two guidelines', async () => {
  const twin = (file, title) => note(file, { id: 'cents', title, paths: ['src/cart/price.ts'] })
  const server = await httpServer(shop({ ...twin('a', 'First'), ...twin('b', 'Second') }))
  const answer = await server.pack({ keywords: 'applyDiscount', file_limit: 1 })

  expect(titlesOf(answer, 'guideline').sort()).toEqual(['convention: First', 'convention: Second'])
})

test('of an outline, the symbols that fit the task are the ones kept', async () => {
  const server = await httpServer(shop())

  expect(titlesOf(await server.pack({ keywords: 'applyDiscount', stage: 'plan', symbol_limit: 1 }), 'symbol')).toEqual([
    'applyDiscount',
  ])
})

test('all four front ends give the same ranking, each within the budget', async () => {
  const project = orders()
  const [server, { call }] = await Promise.all([httpServer(project), mcpClient(project)])

  for (const [task, budget, focus] of [
    ['order3x4', 8000],
    ['ship an order', 8000, 'src/größe/order7.ts'],
    ['ship an order', 500],
  ]) {
    const text = await call('context_pack', { task, budget, focus, limit: 8 })
    const flags = ['--budget', String(budget), '--limit', '8', ...(focus ? ['--focus', focus] : [])]
    const whole = pathsOf(await project.context(task, { budget: 50_000, focus, limit: 8 }))
    const rankings = [
      pathsOf(await project.cliReceipt(['context', task, ...flags])),
      pathsOf(await project.context(task, { budget, focus, limit: 8 })),
      pathsInText(text),
      titlesOf(await server.pack({ keywords: task, budget, focus }), 'file'),
    ]

    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(4 * budget)
    for (const paths of rankings) {
      expect(paths[0]).toBe(whole[0])
      expect(paths).toEqual(budget > 500 ? whole : whole.filter((path) => paths.includes(path)))
    }
  }
})

test('a request for nothing, or for what is not here, is an empty pack', async () => {
  const server = await httpServer(shop())

  expect((await server.pack({})).body).toMatchObject({
    items: [],
    warnings: [expect.stringContaining('Send keywords')],
  })
  expect((await server.pack({ keywords: 'kubernetes certificates' })).body).toMatchObject({
    items: [],
    confidence: 'none',
  })
})

test('a long file is read in steps', async () => {
  const server = await httpServer(repository({ 'long.txt': numberedLines(900, (n) => `line ${n}`) }))
  const { body } = await server.read({ ref: 'long.txt', repo_id: '', level: '' })

  expect(body.truncated).toBe(true)
  expect((await server.send(body.more)).body.text).toContain('line 900')
})

test('bad input gets its status and names the cause, and the server lives on', async () => {
  const project = shop({ '.env': 'KEY=1\n' })
  const server = await httpServer(project, [
    '--repo',
    `shop=${project.root}`,
    '--repo',
    `bad=${plainFolder({ 'repo-context.json': '{' }).root}`,
  ])
  const pack = (fields) => server.pack({ repo_id: 'shop', keywords: 'price', ...fields })
  const read = (query) => server.read({ repo_id: 'shop', ...query })
  const post = (body, headers) => server.send(PACK, { method: 'POST', body, headers })
  const large = JSON.stringify({ keywords: 'x'.repeat(2 ** 20) })

  for (const [ask, status, message] of [
    [() => pack({ budget: 499 }), 400, 'budget must be at least 500'],
    [() => pack({ budget: 10_001 }), 400, 'budget must be at most 10000'],
    [() => pack({ budget: 'lots' }), 400, 'budget must be a number'],
    [() => pack({ stage: 'ship' }), 400, 'stage must be one of'],
    [() => pack({ file_limit: 0 }), 400, 'file_limit must be at least 1'],
    [() => pack({ symbol_limit: -1 }), 400, 'symbol_limit must be at least 0'],
    [() => pack({ keywords: { a: 1 } }), 400, 'keywords must be'],
    [() => pack({ focus: 'nowhere.ts' }), 400, 'focus: nowhere.ts does not exist'],
    [() => pack({ focus: '../up' }), 400, 'focus: ../up is outside the root'],
    [() => pack({ filelimit: 1 }), 400, 'Did you mean file_limit?'],
    [() => pack({ repo_id: null }), 400, 'repo_id is missing'],
    [() => pack({ repo_id: ['shop'] }), 400, 'repo_id must be a string'],
    [() => pack({ repo_id: 'constructor' }), 404, 'repo_id constructor is not served'],
    [() => pack({ repo_id: project.root }), 404, 'is not served'],
    [() => pack({ repo_id: 'bad' }), 422, 'repo-context.json'],
    [() => post('{"keywords":'), 400, 'not valid JSON'],
    [() => post(''), 400, 'not valid JSON'],
    [() => post('[]'), 400, 'not a JSON object'],
    [() => post(large), 413, 'over 1 MB'],
    [() => post(large, { 'Transfer-Encoding': 'chunked' }), 413, 'over 1 MB'],
    [() => read({}), 400, 'ref is missing'],
    [() => read({ ref: 'README.md', level: 3 }), 400, 'level must be one of 0, 1, 2'],
    [() => read({ ref: 'README.md', repo_id: 'other' }), 404, 'repo_id other is not served'],
    [() => read({ ref: 'nowhere.ts' }), 404, 'does not exist'],
    [() => read({ ref: 'ref://file/%2e%2e/up' }), 403, 'outside the root'],
    [() => read({ ref: '.env' }), 403, 'is a secret file'],
    [() => server.send(PACK), 405, 'takes POST'],
    [() => server.send('/nowhere'), 404, 'no route /nowhere'],
  ]) {
    const answer = await ask()
    expect([answer.status, answer.body.error.message]).toEqual([status, expect.stringContaining(message)])
  }
  expect((await pack({ budget: '600' })).body.budget_limit).toBe(600)
})

test('a foreign Origin or Host gets 403 on every route', async () => {
  const server = await httpServer(shop())
  const { port } = server
  const statusesWith = async (headers) =>
    [
      ...(await Promise.all(
        ['/health', '/openapi.json', '/api/v1/read?ref=README.md'].map((path) => server.send(path, { headers })),
      )),
      await server.pack({ keywords: 'price' }, headers),
    ].map(({ status }) => status)

  for (const Host of ['shop.example', `127.0.0.1.shop.example:${port}`, `localhost.example:${port}`])
    expect(await statusesWith({ Host })).toEqual([403, 403, 403, 403])
  for (const Origin of ['https://shop.example', `http://shop.example:${port}`, 'http://localhost:1', 'null'])
    expect(await statusesWith({ Origin })).toEqual([403, 403, 403, 403])
  for (const headers of [
    { Host: `localhost:${port}` },
    { Host: `[::1]:${port}` },
    { Origin: `http://localhost:${port}` },
  ])
    expect(await statusesWith(headers)).toEqual([200, 200, 200, 200])
})

test('where there is a token, every request needs it', async () => {
  const server = await httpServer(shop(), [], { REPO_CONTEXT_TOKEN: TOKEN })

  for (const headers of [{}, { Authorization: `Bearer ${TOKEN}x` }, { Authorization: TOKEN }])
    expect(await server.pack({ keywords: 'price' }, headers)).toMatchObject({
      status: 401,
      headers: { 'www-authenticate': 'Bearer' },
    })
  expect((await server.send('/health')).status).toBe(401)
  expect((await server.pack({ keywords: 'price' }, { Authorization: `Bearer ${TOKEN}` })).status).toBe(200)
})

test('beyond loopback any name may reach it, with the token and from no other origin', () => {
  const gate = new Gate('0.0.0.0', TOKEN)
  const headers = { host: 'build.example:8000', authorization: `Bearer ${TOKEN}` }

  expect(gate.refusalOf(headers)).toBeUndefined()
  expect(gate.refusalOf({ host: '127.0.0.1:8000' }).status).toBe(401)
  expect(gate.refusalOf({ ...headers, origin: 'http://shop.example:8000' }).status).toBe(403)
})

test.each([
  [['--host', '0.0.0.0'], {}, 'needs a bearer token'],
  [['--host', '::'], { REPO_CONTEXT_TOKEN: '' }, 'needs a bearer token'],
  [['--host', '0.0.0.0'], { REPO_CONTEXT_TOKEN: 'short' }, '16 or more'],
  [['--port', '70000'], {}, '--port must be at most 65535'],
])('with %j and %j it does not start', async (args, env, message) => {
  expect((await shop().cliReceipt(['serve', '--port', '0', ...args], { env })).error.message).toContain(message)
})

test('it does not start outside a repository, or on a port that is in use', async () => {
  const project = shop()
  const { port } = await httpServer(project)

  expect((await plainFolder(SHOP).cliReceipt(['serve', '--port', '0'])).error.hint).toContain('--root')
  expect((await project.cliReceipt(['serve', '--port', port])).error.message).toContain('it is in use')
})

test('health tells when the index is built, the OpenAPI document is valid, and a signal ends it well', async () => {
  const server = await httpServer(plainFolder(), ['--repo', `shop=${shop().root}`])
  await until(async () => (await server.send('/health')).body.repos[0].indexed)

  expect((await server.send('/health')).body).toMatchObject({ status: 'ok', repos: [{ id: 'shop', indexed: true }] })
  expect(await new Validator().validate((await server.send('/openapi.json')).body)).toEqual({ valid: true })
  expect(await server.stop()).toEqual([0, null])
})

test('clients that edit and ask at the same time each get their own edit back', async () => {
  const project = shop()
  const server = await httpServer(project)
  const work = async (client) => {
    for (let round = 0; round < 4; round++) {
      const source = `function client${client}() {\n  return round${round}\n}`
      project.write({ [`src/client${client}.ts`]: `${source}\n` })
      expect((await server.pack({ keywords: `client${client}` })).body.items[1].summary).toBe(source)
    }
  }

  await Promise.all(Array.from({ length: 8 }, (_, client) => work(client)))
})

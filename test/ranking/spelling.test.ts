import { describe, expect, test } from 'vitest'
import { repository } from '../support/project.js'
import { pathsOf } from '../support/receipts.js'

const project = repository({
  'src/auth/middleware.ts': 'export function authenticateRequest(request) {\n  return request.session\n}\n',
  'src/limits.ts':
    '/** The rate limit of one client. */\nexport function throttle(client) {\n  return client.rate\n}\n',
  'src/hooks.ts': 'export function deliverWebhook(webhook) {\n  return webhook.url\n}\n',
  'src/text.ts': 'export function strip(text) {\n  return text.color.trim()\n}\n',
  'src/login.ts': 'export function login(user) {\n  return user\n}\n',
  'private/ledger.ts': 'export function reconcileLedger() {}\n',
})

describe('context', () => {
  test.each([
    ['authenticateReqeust', 'authenticateReqeust', 'authenticateRequest', 'src/auth/middleware.ts'],
    ['the session midleware', 'midleware', 'middleware', 'src/auth/middleware.ts'],
    ['the colour of a text', 'colour', 'color', 'src/text.ts'],
    ['client ratelimit', 'ratelimit', 'rate limit', 'src/limits.ts'],
    ['deliver a web hook', 'web hook', 'Webhook', 'src/hooks.ts'],
  ])('repairs "%s", and says so', async (task, from, to, path) => {
    const { receipt, output } = await project.print('context', { task })

    expect(pathsOf(receipt)[0]).toBe(path)
    expect(receipt.data.repaired).toEqual([{ from, to }])
    expect(receipt.data.unknownWords).toBeUndefined()
    expect(output).toContain(`Read "${from}" as "${to}".`)
  })

  test('joins a word with its particle', async () => {
    expect(pathsOf(await project.context('where does a user log in'))[0]).toBe('src/login.ts')
  })

  test.each(['stripe payments', 'violin throatle lessons', 'rates for clientors', 'the text in a strap'])(
    'finds no typo in "%s"',
    async (task) => {
      const { data } = await project.context(task, { strategy: 'ranked' })

      expect(data.repaired).toBeUndefined()
    },
  )

  test('repairs nothing in a literal search, from files out of scope, or beside a secret', async () => {
    const token = `ghp_${'aB3dE6gH9'.repeat(4)}`
    const receipts = [
      await project.context('authenticateReqeust', { strategy: 'exact' }),
      await project.context('reconcileLegder', { in: ['src'] }),
      await project.context(`session midleware ${token}`),
    ]

    expect(receipts.map(({ data }) => data.repaired)).toEqual([undefined, undefined, undefined])
  })

  test.each(['throttle()', '`throttle`', 'deliverWebhook', 'throttle'])(
    'is never empty for a task that names %s',
    async (name) => {
      const receipt = await project.context(`quarterly kubernetes ingress certificates break ${name} on tuesdays`)

      expect(pathsOf(receipt)[0]).toMatch(/limits|hooks/)
    },
  )
})

test('an everyday word names a function in a few words, and not in a sentence on something else', async () => {
  expect(pathsOf(await project.context('strip quarterly certificates'))).toEqual(['src/text.ts'])
  expect((await project.context('a comic strip on quarterly kubernetes certificates')).status).toBe('empty')
})

test('where repairs a name, and goes on with the right one', async () => {
  const { data, next } = await project.where('deliverWebhok')

  expect(data.matches[0]).toMatchObject({ kind: 'definition', id: 'deliverWebhook' })
  expect(data.repaired).toEqual([{ from: 'deliverWebhok', to: 'deliverWebhook' }])
  expect(next.join()).not.toContain('Webhok')
})

test('search stays literal, and offers the repaired text only where that matches', async () => {
  const { receipt, output } = await project.print('search', { text: 'deliverWebhok' })

  expect(receipt).toMatchObject({ status: 'empty', data: { total: 0, didYouMean: 'deliverWebhook' } })
  expect(output).toContain('Did you mean "deliverWebhook"?')
  expect(receipt.next).toEqual(['repo-context search deliverWebhook'])
  expect((await project.search('deliverWebhok(nothing)')).data.didYouMean).toBeUndefined()
  expect((await project.search('deliverWebhok', { regex: true })).data.didYouMean).toBeUndefined()
})

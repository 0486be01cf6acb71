import { expect, test } from 'vitest'
import { termsOf, wholeTerm } from '../../src/code/index/terms/terms.js'
import { parseTask } from '../../src/ranking/task/task.js'

test('an identifier gives its parts and its whole, however it is spelled', () => {
  expect(termsOf('refreshSessions')).toEqual(['refresh', 'session', wholeTerm('refresh_session')])
  expect(termsOf('HTTPServer')).toEqual(['http', 'server', wholeTerm('http-server')])
  expect(termsOf('注文を確定')).toEqual(['注文', '文を', 'を確', '確定'])
  expect(termsOf('Größe')).toEqual(termsOf('größe'.normalize('NFD')))
})

test.each([
  ['refreshSession', ['refreshSession']],
  ['Session.refresh()', ['Session', 'refresh']],
  ['Cart::total', ['Cart', 'total']],
  ['Cart#empty?', ['Cart', 'empty?']],
  ['refresh the session', undefined],
])('%s as an identifier', (text, identifier) => {
  expect(parseTask(text).identifier).toEqual(identifier)
})

test.each([
  ['Python', 'File "/srv/app/main.py", line 3, in run\nFile "/srv/app/cart.py", line 12, in total', '/srv/app/cart.py'],
  ['Node', 'at Cart.total (C:\\app\\cart.js:12:5)\nat run (C:\\app\\main.js:3:1)', 'C:/app/cart.js'],
  ['Java', 'at shop.Cart.total(Cart.java:12)\nat shop.Main.run(Main.java:3)', 'shop/Cart.java'],
  ['Ruby', "lib/cart.rb:12:in `total'\nfrom lib/main.rb:3:in `run'", 'lib/cart.rb'],
])('the innermost frame of a %s trace comes first', (_, trace, path) => {
  const { frames } = parseTask(`It crashes\n${trace}`)

  expect(frames).toMatchObject([
    { path, line: 12, function: 'total' },
    { line: 3, function: 'run' },
  ])
})

test.each([
  'See [this](https://example.com/shop/blob/main/src/cart.ts#L40-L44).',
  'See src/cart.ts#L40.',
  'See src/cart.ts:40-44',
  'See (src/cart.ts:40:7)',
  'src/cart.ts(40,7) fails',
])('"%s" names a file and a line', (text) => {
  expect(parseTask(text).places).toEqual([{ path: expect.stringMatching(/src\/cart\.ts$/), line: 40 }])
})

test('an issue template and a version report add no terms, and pasted code is kept apart from prose', () => {
  const { terms } = parseTask(
    'Totals\n<!-- Please describe thoroughly -->\n### Reproduction\nnumpy: 1.2.3\nThe discount is lost.\n```\ncart.checkout()\n```',
  )

  expect([...terms.keys()].sort()).toEqual(termsOf('cart checkout discount lost total'))
  expect(terms.get('discount')).toMatchObject({ title: 0, prose: 1, code: 0 })
  expect(terms.get('checkout')).toMatchObject({ title: 0, prose: 0, code: 1 })
})

test.each([
  ['tests for the cart', ['test']],
  ['Where is checkout tested?', ['test']],
  ['update the install docs', ['docs']],
  ['document the proxy option', ['docs']],
  ['eslint config', ['config']],
  ['how the test runner finds files', []],
  ['config loading order', []],
])('"%s" asks for %j', (text, roles) => {
  expect([...parseTask(text).asks]).toEqual(roles)
})

test.each([
  ['one paragraph', (text) => text],
  ['a paragraph below a title', (text) => `It crashes\n${text}`],
  ['a heading', (text) => `It crashes\n### ${text}`],
  ['a code block on one line', (text) => `It crashes\n\`\`\`${text}\`\`\``],
])('the last word of %s counts, after thousands of others', (_, written) => {
  const words = Array.from({ length: 3000 }, (_, at) => `word${at}x`).join(' ')
  const { terms, names } = parseTask(written(`${words} resolve_envvar_value`))

  expect(terms.has(wholeTerm('resolve_envvar_value'))).toBe(true)
  expect(names.has('resolve_envvar_value')).toBe(true)
})

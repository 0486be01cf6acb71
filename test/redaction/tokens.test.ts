import { generateKeyPairSync } from 'node:crypto'
import { lintSource } from '@secretlint/core'
import { creator } from '@secretlint/secretlint-rule-preset-recommend'
import { describe, expect, test } from 'vitest'
import { maskText } from '../../src/repo/redaction/mask.js'
import { githubToken, noise, privateKey } from '../support/fake-secrets.js'
import { repository } from '../support/project.js'
import { everythingPrinted } from './everything-printed.js'

async function secretlintFindings(content) {
  const config = {
    rules: [
      {
        id: 'preset',
        rule: creator,
        rules: [{ id: '@secretlint/secretlint-rule-aws', options: { enableIDScanRule: true } }],
      },
    ],
  }
  const { messages } = await lintSource({
    source: { filePath: 'output.txt', content, contentType: 'text' },
    options: { config },
  })
  // In an address it takes the mask itself for a password.
  return messages.map(({ message }) => message).filter((message) => !message.includes('[masked]'))
}

const openAiMark = btoa('OpenAI')

/** Each is the text before the secret part, that part, and the text after it. */
const KNOWN_TO_SECRETLINT = {
  'AWS key id': ['AKIA', noise(16).toUpperCase()],
  'AWS secret key': ['AWS_SECRET_ACCESS_KEY=', noise(40)],
  'GitHub token': ['ghp_', noise(36)],
  'GitHub fine-grained token': ['github_pat_', noise(82)],
  'npm token': ['npm_', noise(36, 'npm')],
  'Slack token': ['xoxb-', `1234567890-${noise(24)}`],
  'Slack legacy token': ['xoxo-', `1234567890-${noise(25)}`],
  'Slack webhook': ['https://hooks.slack.com/services/', `T${noise(8)}/B${noise(9)}/${noise(24)}`],
  'OpenAI key': ['sk-', `${noise(20)}${openAiMark}${noise(20, 'end')}`],
  'OpenAI project key': ['sk-proj-', `${noise(58)}${openAiMark}${noise(58, 'end')}`],
  'Anthropic key': ['sk-ant-api03-', `${noise(93)}AA`],
  'Linear key': ['lin_api_', noise(40, 'linear')],
  'SendGrid key': ['SG.', `${noise(22)}.${noise(43)}`],
  'Shopify token': ['shpat_', noise(32)],
  '1Password token': ['ops_', btoa(JSON.stringify({ secretKey: noise(90) }))],
  'password in a web address': ['https://deploy:', noise(14), '@build.internal.test/job'],
  'password in a Postgres address': ['postgres://shop:', noise(15), '@db.internal.test/shop'],
  'password in a MongoDB address': ['mongodb+srv://shop:', noise(17), '@db.internal.test/shop'],
}

const OTHERS = {
  'GitLab token': ['glpat-', noise(20, 'gitlab')],
  'Stripe key': ['sk_live_', noise(24, 'stripe')],
  'Google key': ['AIza', noise(35)],
  'Hugging Face token': ['hf_', noise(34)],
  'JSON web token': [`eyJ${noise(17, 'head')}.eyJ`, `${noise(30)}.${noise(43, 'signature')}`],
  'Azure storage key': ['AccountKey=', noise(86), '=='],
  'token as the user of an address': ['https://', `7${noise(31, 'user')}`, '@git.internal.test/shop'],
  'signed address': ['https://shop.blob.test/a?sv=2024&sig=', noise(44, 'sig')],
  'password without a user': ['redis://:', noise(18), '@cache:6379'],
  'password with an at sign': ['amqp://shop:p@', noise(19), '@queue:5672'],
}

const ALL = { ...KNOWN_TO_SECRETLINT, ...OTHERS }

describe('token shapes', () => {
  test.each(Object.entries(KNOWN_TO_SECRETLINT))(
    'secretlint finds a fake %s before masking and not after',
    async (_, parts) => {
      const line = `use("${parts.join('')}")`

      expect(await secretlintFindings(line)).not.toEqual([])
      expect(await secretlintFindings(maskText(line))).toEqual([])
    },
  )

  test.each(Object.entries(ALL))('a %s is masked wherever it stands', (_, parts) => {
    for (const before of ['', 'Bearer ', '-', '${TOKEN:-', '"first\\n', 'TOKEN_', 'key%3D', '鍵'])
      expect(maskText(before + parts.join('')), before).not.toContain(parts[1].slice(-12))
  })

  test.each([
    'class="task-list-item-checkbox-with-a-very-long-name"',
    `disk-${'a'.repeat(40)}`,
    'npm_config_registry npm_package_version',
    'postgres://user:${DB_PASSWORD}@db/shop',
    'https://user:password@example.com',
    'http://localhost:8080/@scope/name',
    'https://example.com:8443?mail=someone@example.com',
    `sha512-${noise(86)}==`,
    `if (text.startsWith('-----BEGIN RSA ${'PRIVATE'} KEY-----')) return parsePrivateKeyFromText(text)`,
  ])('%s is left as it is', (text) => {
    expect(maskText(text)).toBe(text)
  })
})

test('no command prints a token', async () => {
  const lines = Object.values(ALL).map((parts) => `  connect("${parts.join('')}")\n`)
  const project = repository({ 'src/client.js': `function connectAll() {\n${lines.join('')}}\n` })
  const printed = await everythingPrinted(project, 'src/client.js', 'connect')

  expect(printed).toContain('connect("[masked]")')
  expect(await secretlintFindings(printed)).toEqual([])
  expect(Object.values(ALL).filter((parts) => printed.includes(parts[1].slice(-12)))).toEqual([])
})

test('a token is masked in the removed lines of a diff and in a commit message', async () => {
  const project = repository({ 'deploy.sh': `login ${githubToken('old')}\n` })
  project.commit(`Revoke ${githubToken('old')}`, { 'deploy.sh': 'login "$TOKEN"\n' })

  expect((await project.read('git:HEAD', { level: 0 })).data.text).toMatch(/Revoke \[masked\]$/)
  expect((await project.read('git:HEAD', { level: 2 })).data.text).toContain('-login [masked]\n+login "$TOKEN"')
})

test('a token is masked before a long line is clipped', async () => {
  const lines = [130, 145, 470, 485].map((length) => `padding = "${'x '.repeat(length / 2)}${githubToken()}"\n`)
  const printed = await everythingPrinted(repository({ 'long.py': lines.join('') }), 'long.py', 'padding')

  expect(printed).toContain('[clipped]')
  expect(printed).not.toContain('ghp_')
})

test('a token that the user passes is not repeated in a suggestion or an error', async () => {
  const project = repository({ 'a.js': 'let a\n' })
  const token = githubToken()
  const receipts = [await project.search(token), await project.context(token), await project.read(token)]
  receipts.push(await project.configure({ adapters: `run --key ${token} and more` }).index())

  expect(JSON.stringify(receipts)).not.toContain(token.slice(0, 12))
})

describe('a private key in another form', () => {
  const exported = (type, options, as) => generateKeyPairSync(type, options).privateKey.export(as)
  const der = (...args) => exported(args[0], args[1], { type: args[2], format: 'der' }).toString('base64')
  const wrapped = (text) => text.replace(/.{76}/g, '$&\n  ')

  test.each([
    ['PEM in base64', btoa(privateKey())],
    ['PEM in base64, wrapped', wrapped(btoa(privateKey()))],
    ...['', ' ', '  '].map((pad) => ['an account file in base64', btoa(pad + JSON.stringify({ k: privateKey() }))]),
    ['PKCS #1', der('rsa', { modulusLength: 1024 }, 'pkcs1')],
    ['PKCS #8', wrapped(der('rsa', { modulusLength: 1024 }, 'pkcs8'))],
    ['an EC key', der('ec', { namedCurve: 'P-256' }, 'pkcs8')],
    ['SEC 1', der('ec', { namedCurve: 'P-256' }, 'sec1')],
    ['Ed25519', der('ed25519', {}, 'pkcs8')],
  ])('%s is masked under any name', (_, key) => {
    expect(maskText(`blob: ${key}\nnext: shown\n`)).toMatch(/^blob:(?:\s+\[masked\])+\s+next: shown\n$/)
  })

  test('a JSON web key keeps only its public half', () => {
    const key = exported('ec', { namedCurve: 'P-256' }, { format: 'jwk' })

    expect(JSON.parse(maskText(JSON.stringify(key)))).toEqual({ ...key, d: '[masked]' })
  })

  test('a public key stays', () => {
    const pem = generateKeyPairSync('rsa', { modulusLength: 1024 }).publicKey.export({ type: 'spki', format: 'pem' })

    expect(maskText(`${pem}blob: ${btoa(pem)}`)).toBe(`${pem}blob: ${btoa(pem)}`)
  })
})

describe('a private key in a source file', () => {
  const key = privateKey()
  const body = key.trim().split('\n').slice(1, -1)
  const leaked = (text) => body.filter((line) => line.length > 16 && text.includes(line))

  test.each([
    ['a block', 'keys.py', `SIGNING = """\n${key}"""\n`],
    ['one line of JSON', 'account.json', JSON.stringify({ signing: key })],
    ['joined strings', 'Keys.java', `String signing =\n${key.replace(/.+/g, '  "$&\\n" +')}"";\n`],
  ])('is masked when it is written as %s', async (_, path, content) => {
    const printed = await everythingPrinted(repository({ [path]: content }), path, 'signing')

    expect(printed).toContain('[masked]')
    expect(leaked(printed)).toEqual([])
  })

  test('is masked in a range or a hunk that lacks its first line', async () => {
    const project = repository({ 'keys.py': `SIGNING = """\n${key}"""\n` })
    project.commit('Change the key', { 'keys.py': project.text('keys.py').replace(body[8], noise(64)) })
    const { text } = (await project.read('git:HEAD', { level: 2 })).data

    expect((await project.read('keys.py:6-7')).data.text).toBe('[masked]\n[masked]')
    expect(text).toContain('-[masked]\n+[masked]')
    expect(leaked(text)).toEqual([])
  })
})

import { delimiter } from 'node:path'
import { expect, test } from 'vitest'
import { invocationOf } from '../../src/frontends/cli/invocation.js'
import { BIN, INVOCATION } from '../support/cli.js'
import { numberedLines, plainFolder, Project, repository } from '../support/project.js'
import { shop } from '../support/shop.js'

/** Pastes each suggested command into a shell, and returns what they print. */
async function follow(folder, args, options) {
  const { next, data } = await folder.cliReceipt(args, options)
  const commands = next ?? [data.more]
  expect(commands.length).toBeGreaterThan(0)
  const outputs = []
  for (const command of commands) {
    const { stdout, stderr, code } = await folder.shell(command, options)
    expect({ command, code, stderr }).toEqual({ command, code: 0, stderr: '' })
    outputs.push(stdout)
  }
  return outputs.join('')
}

test.each([
  ['context', 'applyDiscount'],
  ['context', "kubernetes won't $(rotate) certificates"],
  ['search', 'Discount'],
  ['search', "it's * nowhere"],
  ['read', 'git:HEAD'],
])('what `%s %s` suggests runs as printed', async (...args) => {
  expect(await follow(shop(), args)).not.toBe('')
})

test.each(["app/(shop)/[id]/it's $HOME.ts", '-v.ts', 'git:HEAD.ts', 'c#.ts'])(
  'a suggestion reaches the file %s',
  async (path) => {
    const project = repository({
      [path]: `function oddlyPlaced() {\n${numberedLines(300, (n) => `  count(${n}, ${n})`)}}\n`,
    })

    expect(await follow(project, ['context', 'oddlyPlaced'])).toContain('count(1, 1)')
    expect(await follow(project, ['search', 'oddlyPlaced'])).toContain('count(1, 1)')
    expect(await follow(project, ['read', `file:${path}`])).toContain('count(300, 300)')
  },
)

test('a suggestion runs from a subfolder, and from outside with --root', async () => {
  const project = shop()

  expect(await follow(new Project(project.path('test')), ['search', 'currentTime'])).toContain('Date.now()')
  expect(await follow(plainFolder(), ['search', 'currentTime', '--root', project.root])).toContain('Date.now()')
})

test('commands.invocation spells every suggestion', async () => {
  const project = shop({ 'dev.sh': `exec ${INVOCATION} "$@"\n` }).configure({ commands: { invocation: 'sh dev.sh' } })

  expect((await project.cliReceipt(['search', 'currentTime'])).next).toEqual(['sh dev.sh read src/clock.ts:1-3'])
  expect(await follow(project, ['context', 'currentTime'])).toContain('Date.now()')
})

test('an installed copy is called by its name', async () => {
  const env = { PATH: plainFolder().link('repo-context', BIN).root + delimiter + process.env.PATH }
  expect((await shop().cliReceipt(['search', 'currentTime'], { env })).next).toEqual([
    'repo-context read src/clock.ts:1-3',
  ])
})

test('a copy that npx started is called through npx', () => {
  const script = plainFolder().link('node_modules/.bin/repo-context', BIN).path('node_modules/.bin/repo-context')

  expect(invocationOf(script, { npm_command: 'exec' })).toBe('npx --no-install repo-context')
  expect(invocationOf(script, { npm_command: 'exec', npm_config_package: '/tmp/my copy.tgz' })).toBe(
    "npx --yes --package '/tmp/my copy.tgz' repo-context",
  )
})

test('no suggested command fetches a package by our name', async () => {
  const cached = plainFolder().link('_npx/1/node_modules/.bin/repo-context', BIN)
  const script = cached.path('_npx/1/node_modules/.bin/repo-context')

  expect(invocationOf(script, { npm_command: 'exec' })).toBe(`node ${script}`)
  expect(invocationOf(script, { npm_command: 'exec', npm_config_package: 'repo-context@1' })).toBe(
    'npx --no-install repo-context',
  )
  for (const invocation of [
    'npx repo-context',
    'npx -y repo-context@latest',
    'pnpm dlx repo-context',
    'bunx repo-context',
  ]) {
    const project = shop().configure({ commands: { invocation } })
    expect((await project.print('search', { text: 'currentTime' })).receipt.next).toEqual([
      'npx --no-install repo-context read src/clock.ts:1-3',
    ])
    expect((await project.print('skill print', {})).output).toContain('\nnpx --no-install repo-context orient')
  }
})

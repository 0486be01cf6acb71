import { existsSync } from 'node:fs'
import { expect, test, vi } from 'vitest'
import { githubToken } from '../support/fake-secrets.js'
import { note, sectionOf } from '../support/notes.js'
import { repository } from '../support/project.js'

const adapter = (name, script, more) => ({
  name,
  command: [process.execPath, '-e', script],
  ops: ['brief', 'search', 'read'],
  owns: [name],
  ...more,
})

const ECHO = `const fs = require('fs')
  const text = fs.readFileSync(0, 'utf8').trim()
  fs.appendFileSync('.git/ran', text)
  console.log(JSON.stringify({ text, hits: [{ ref: 'echo:1', title: text }] }))`

const withAdapters = (...adapters) => repository({ 'a.ts': '', ...note('cents') }).configure({ adapters })
const askAll = async (project) => [
  await project.brief(),
  await project.recall('tea', { level: 0 }),
  await project.why('tea'),
  await project.read('echo:1'),
]

test('nothing runs until the user trusts this config at this root', async () => {
  const project = withAdapters(adapter('echo', ECHO))
  project.commit('Configure')
  const ran = async (asked) => {
    const receipts = await askAll(asked)
    const hasRun = existsSync(asked.path('.git/ran'))
    if (hasRun) asked.remove('.git/ran')
    else {
      expect(receipts.pop().error.code).toBe('untrusted')
      for (const { warnings } of receipts) expect(warnings).toEqual([expect.stringContaining('Adapters are off')])
    }
    return hasRun
  }

  expect((await project.trust({ show: true })).data).toMatchObject({ trusted: false, adapters: [{ name: 'echo' }] })
  expect(await ran(project)).toBe(false)
  expect((await project.trust()).data.trusted).toBe(true)
  expect(project.git('status', '--porcelain')).toBe('')
  expect(await ran(project)).toBe(true)
  expect(await ran(project.clone())).toBe(false)
  project.configure({ adapters: [adapter('echo', `${ECHO};`)] })
  expect(await ran(project)).toBe(false)
  expect((await project.brief()).warnings[0]).toContain('has changed since')
  await project.trust()
  await project.trust({ revoke: true })
  expect(await ran(project)).toBe(false)
})

test('each op gets its request, without credentials, and only if the adapter offers it', async () => {
  const project = withAdapters(adapter('echo', ECHO), adapter('mute', 'process.exit(9)', { ops: [] }))
  await project.trust()
  const common = { version: 1, root: project.root }
  const brief = await project.brief({ focus: 'a.ts' })
  await project.remove('.git/ran').why(`tea ${githubToken()}`)

  expect(JSON.parse(project.text('.git/ran'))).toEqual({ ...common, op: 'search', query: 'tea [masked]', limit: 8 })
  expect(JSON.parse(sectionOf(brief, 'echo').lines[0])).toEqual({
    ...common,
    op: 'brief',
    focus: ['a.ts'],
    budget: 466,
  })
  expect(brief.warnings).toBeUndefined()
  expect(JSON.parse((await project.read('echo:1', { level: 2 })).data.text)).toEqual({
    ...common,
    op: 'read',
    ref: 'echo:1',
    level: 2,
  })
  expect((await project.read('mute:1')).error.code).toBe('usage')
})

test.each([
  [
    'hangs',
    'process.on("SIGTERM", () => {}); setInterval(() => {}, 1000)',
    'gave no answer within 300 ms',
    { timeoutMs: 300 },
  ],
  ['crashes', 'throw new Error("no tracker")', 'exited with code 1: Error: no tracker'],
  [
    'floods',
    'const fs = require("fs"); for (;;) try { fs.writeSync(1, "x".repeat(65536)) } catch {}',
    'printed more than 1048576 bytes',
  ],
  ['prints no JSON', 'console.log("hello")', 'did not print one JSON object'],
  ['prints another form', 'console.log("[]")', 'must be an object'],
  ['refuses', `console.log(JSON.stringify({ error: "bad key ${githubToken()}" }))`, 'says: bad key [masked]'],
  ['is missing', '', 'could not be started (ENOENT)', { command: ['./no-such-program'] }],
])('an adapter that %s costs only its own section', async (_, script, cause, more) => {
  const project = withAdapters(adapter('bad', script, more), adapter('echo', ECHO, { timeoutMs: 60_000 }))
  await project.trust()
  const [brief, why] = [await project.cliReceipt(['brief']), await project.why('tea')]

  expect(brief.data.sections.map(({ kind }) => kind)).toEqual(['notes', 'modules', 'adapter', 'state'])
  expect(why.data.hits).toMatchObject([{ adapter: 'echo' }])
  for (const { warnings } of [brief, why]) expect(warnings).toEqual([expect.stringContaining(cause)])
  expect((await project.read('bad:1')).error).toMatchObject({
    code: 'adapter_failed',
    message: expect.stringContaining(cause),
  })
})

test('an adapter may own any scheme but ours', async () => {
  const project = withAdapters(adapter('echo', ECHO, { owns: ['JIRA', 'j:', 'kx'] }))
  await project.trust()

  for (const [ref, kind] of [
    ['JIRA:1', 'adapter'],
    ['j:1', 'adapter'],
    ['kx:cents', 'note'],
  ])
    expect((await project.read(ref)).data.kind).toBe(kind)
})

test('what a stopped adapter started is stopped too', async () => {
  const script = `const child = require('child_process').spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], { stdio: 'inherit' })
    require('fs').writeFileSync('.git/pid', String(child.pid))
    process.stdout.write('x'.repeat(2 ** 21))`
  const project = withAdapters(adapter('bad', script))
  await project.trust()
  await project.brief()

  await vi.waitFor(
    async () => expect((await project.shell(`ps -o stat= -p ${project.text('.git/pid')}`)).stdout).toMatch(/^Z|^$/),
    20_000,
  )
})

test('a wordy adapter gets at most a third of the budget, and cannot steer a terminal', async () => {
  const project = withAdapters(
    adapter('wordy', `console.log(JSON.stringify({ text: "# Top\\n" + "- \\x1b[2J ticket\\n".repeat(5000) }))`),
  )
  await project.trust()
  const { output } = await project.print('brief', {})
  const section = output.slice(output.indexOf('## wordy'), output.indexOf('## State'))

  expect(section).toMatch(/^## wordy\n### Top\n- ␛\[2J ticket\n[^]*… [\d,]+ more lines\n/)
  expect(Buffer.byteLength(section) / 4).toBeGreaterThan(1400 / 4)
  expect(Buffer.byteLength(section) / 4).toBeLessThanOrEqual(1400 / 3)
})

test('an adapter that runs out of time is stopped with its children and theirs', async () => {
  const command = ['sh', '-c', 'sh -c "sleep 600 & echo \\$! >.git/pid; wait" & wait']
  const project = withAdapters({ name: 'slow', command, ops: ['brief'], timeoutMs: 1500 })
  await project.trust()

  expect((await project.brief()).warnings).toContainEqual(expect.stringContaining('no answer within 1500 ms'))
  await vi.waitFor(
    async () => expect((await project.shell(`ps -o stat= -p ${project.text('.git/pid')}`)).stdout).toMatch(/^Z|^$/),
    20_000,
  )
})

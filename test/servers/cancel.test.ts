import { execSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, existsSync } from 'node:fs'
import { delimiter } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { cancellable } from '../../src/util/async.js'
import { Repository } from '../../src/repo/repository.js'
import { Session } from '../../src/code/session.js'
import { BIN } from '../support/cli.js'
import { plainFolder, repository } from '../support/project.js'
import { httpServer, mcpClient } from '../support/servers.js'

const WAIT = { timeout: 60_000 }

/** A git whose first call of the subcommand starts a child that hangs. */
function slowGit(subcommand) {
  const tools = plainFolder()
  const [note, git] = [tools.path('pid'), execSync('command -v git', { encoding: 'utf8' }).trim()]
  const hang = `[ -e ${note} ] || { sleep 600 & echo $! >${note}.new; mv ${note}.new ${note}; wait; }`
  chmodSync(
    tools
      .write({ git: `#!/bin/sh\ncase " $* " in *" ${subcommand} "*) ${hang};; esac\nexec ${git} "$@"\n` })
      .path('git'),
    0o755,
  )
  return { env: { PATH: tools.root + delimiter + process.env.PATH }, ...watched(tools) }
}

function watched(folder) {
  const isRunning = () =>
    /^[^Z]/.test(execSync(`ps -o stat= -p ${folder.text('pid').trim()} || true`, { encoding: 'utf8' }))
  return {
    started: () => vi.waitUntil(() => existsSync(folder.path('pid')) && isRunning(), WAIT),
    ended: () => vi.waitFor(() => expect(isRunning()).toBe(false), WAIT),
  }
}

test('a cancelled MCP call ends the processes that work for it, and the server goes on', async () => {
  const git = slowGit('blame')
  const { client, call } = await mcpClient(repository({ 'a.js': 'let first\n' }), [], { env: git.env })
  const cancel = new AbortController()
  const answer = client.callTool({ name: 'why', arguments: { subject: 'a.js:1' } }, { signal: cancel.signal })
  await git.started()
  cancel.abort()

  await expect(answer).rejects.toThrow()
  await git.ended()
  expect(await call('why', { subject: 'a.js:1' })).toContain('Start')
})

test('a cancelled MCP call ends an adapter', async () => {
  const command = ['sh', '-c', 'echo $$ >.git/new; mv .git/new pid; exec sleep 600']
  const project = repository({}).configure({ adapters: [{ name: 't', command, ops: ['brief'], timeoutMs: 600_000 }] })
  await project.trust()
  const { client } = await mcpClient(project)
  const cancel = new AbortController()
  client.callTool({ name: 'brief', arguments: {} }, { signal: cancel.signal }).catch(() => undefined)
  await watched(project).started()
  cancel.abort()

  await watched(project).ended()
})

test.each([
  ['closes its end', (server) => server.stdin.end()],
  ['signals the server', (server) => server.kill('SIGTERM')],
])('when the client %s, the server ends, and so does all that it started', async (_, leave) => {
  const git = slowGit('status')
  const cwd = repository({ 'a.js': 'let first\n' }).root
  const server = spawn(process.execPath, [BIN, 'mcp'], { cwd, env: { ...process.env, ...git.env } })
  onTestFinished(() => void server.kill('SIGKILL'))
  await git.started()
  leave(server)

  await once(server, 'exit')
  await git.ended()
})

test('an HTTP client that goes away ends its processes', async () => {
  const git = slowGit('diff-tree')
  const { url } = await httpServer(repository({ 'a.js': 'let first\n' }), [], git.env)
  const cancel = new AbortController()
  fetch(`${url}/api/v1/read?ref=git:HEAD&level=2`, { signal: cancel.signal }).catch(() => undefined)
  await git.started()
  cancel.abort()

  await git.ended()
})

test('a build of the index stops part of the way when its call is cancelled', async () => {
  const project = repository(Object.fromEntries(Array.from({ length: 300 }, (_, at) => [`${at}.js`, 'let a\n'])))
  const opened = await Repository.open(project.root)
  const cancel = new AbortController()
  let read = 0
  const build = cancellable(cancel.signal, () =>
    new Session(project.root).read(opened, (tree) => tree.indexed(), { onProgress: () => (read++, cancel.abort()) }),
  )

  await expect(build).rejects.toThrow('aborted')
  expect(read).toBeLessThan(100)
  expect((await project.index()).data.files).toBe(300)
})

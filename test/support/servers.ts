import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { request } from 'node:http'
import { createInterface } from 'node:readline'
import { setTimeout } from 'node:timers/promises'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { Ajv2020 } from 'ajv/dist/2020.js'
import { expect, onTestFinished } from 'vitest'
import { openApiDocument } from '../../src/frontends/http/openapi.js'
import { BIN } from './cli.js'
import { checked } from './receipts.js'

export const PACK = '/api/v1/code-graph/context-pack'

/** The official client, connected to a process of its own. Anything but protocol on its output fails the test. */
export async function mcpClient(folder, args = [], { env, argv = [process.execPath, BIN, 'mcp'], options } = {}) {
  const client = new Client({ name: 'test', version: '1' }, options)
  const faults = []
  client.onerror = (error) => faults.push(error.message)
  const [command, ...own] = argv
  await client.connect(
    new StdioClientTransport({ command, args: [...own, ...args], cwd: folder.root, env: { ...process.env, ...env } }),
  )
  onTestFinished(async () => {
    await client.close()
    expect(faults).toEqual([])
  })
  const answer = async (name, given, isError) => {
    const result = await client.callTool({ name, arguments: given })
    expect({ isError: result.isError ?? false, structured: result.structuredContent }, result.content[0].text).toEqual({
      isError,
    })
    return result.content[0].text
  }
  return {
    client,
    call: (name, given) => answer(name, given, false),
    refused: (name, given) => answer(name, given, true),
  }
}

const ajv = new Ajv2020({ strict: false }).addSchema(JSON.parse(JSON.stringify(openApiDocument(true))), 'api')

/** `serve` on a free port. Every response of a route is held to the OpenAPI document. */
export async function httpServer(folder, args = [], env = {}) {
  const child = spawn(process.execPath, [BIN, 'serve', '--port', '0', '--json', ...args], {
    cwd: folder.root,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const ended = once(child, 'exit')
  onTestFinished(() => (child.kill(), ended))
  const [line] = await once(createInterface(child.stdout), 'line')
  const { data } = checked(JSON.parse(line))
  const { port } = new URL(data.url)
  const send = async (path, { method = 'GET', headers, body } = {}) => {
    const [response] = await once(
      request({ host: '127.0.0.1', port, path, method, headers, agent: false }).end(body),
      'response',
    )
    const bytes = Buffer.concat(await response.toArray())
    const answer = {
      status: response.statusCode,
      headers: response.headers,
      bytes: bytes.length,
      body: JSON.parse(bytes),
    }
    const route = path.split('?')[0]
    if (route.startsWith('/api/') && answer.status !== 405) {
      const pointer = [
        'paths',
        route,
        method.toLowerCase(),
        'responses',
        answer.status,
        'content',
        'application/json',
        'schema',
      ]
      const validate = ajv.getSchema(`api#/${pointer.map((part) => String(part).replaceAll('/', '~1')).join('/')}`)
      expect(validate(answer.body) || validate.errors).toBe(true)
    }
    return answer
  }
  return {
    ...data,
    port,
    send,
    stop: () => (child.kill(), ended),
    pack: (body, headers) => send(PACK, { method: 'POST', headers, body: JSON.stringify(body) }),
    read: (query) => send(`/api/v1/read?${new URLSearchParams(query)}`),
  }
}

/** The test's own timeout ends a wait in vain. */
export async function until(holds) {
  while (!(await holds())) await setTimeout(20)
}

/** The files of a context pack's text, in order. */
export function pathsInText(text) {
  return [...text.matchAll(/^(\S+?)(?::\d+(?:-\d+)?)? {2}.*\[[a-z, ]+\]$/gm)].map(([, path]) => path)
}

import { once } from 'node:events'
import { createServer, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { RepoContextError } from '../../output/errors.js'
import { messageOf, systemCodeOf } from '../../util/errors.js'
import type { Registry } from '../serving/registry.js'
import { getRequestListener } from './framework.js'
import { addressOf, Gate } from './gate.js'
import { responseOfError } from './responses.js'
import { routesOf } from './routes.js'

interface Place {
  host: string
  port: number
  token: string | undefined
}

export async function listen(
  registry: Registry,
  { host, port, token }: Place,
): Promise<{ server: Server; url: string }> {
  const listener = getRequestListener(routesOf(registry, new Gate(host, token)).fetch, {
    // The embeddings client uses the same classes.
    overrideGlobalObjects: false,
    errorHandler: (error) =>
      responseOfError(
        new RepoContextError(
          'usage',
          `The request is malformed: ${messageOf(error)}.`,
          'Check its URL and its Host header.',
        ),
      ),
  })
  const server = createServer((request, response) => void listener(request, response))
  try {
    await once(server.listen(port, addressOf(host)), 'listening')
  } catch (error) {
    const cause = systemCodeOf(error) === 'EADDRINUSE' ? 'it is in use' : messageOf(error)
    throw new RepoContextError(
      'usage',
      `--port ${port} cannot be opened on ${host}: ${cause}.`,
      'Pass another, or --port 0 for a free one.',
    )
  }
  void registry.indexAll()
  const { address, family, port: taken } = server.address() as AddressInfo
  return { server, url: `http://${family === 'IPv6' ? `[${address}]` : address}:${taken}` }
}

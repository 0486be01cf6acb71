import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'

const MEANINGS = [/money|price|cent/gi, /job|queue|background/gi, /colour|theme/gi]

/** Follows OpenAI's API on loopback. `intercept` may answer a request itself, by returning true. */
export async function embeddingsServer({
  mostInputs = 2048,
  longestInput = 30_000,
  tooLong = [400, 'Too many tokens'],
  omitsZero,
  intercept,
} = {}) {
  const requests = []
  const server = createServer(async (request, response) => {
    const body = await json(request)
    const send = (status, content, headers) => Boolean(response.writeHead(status, headers).end(JSON.stringify(content)))
    const refuse = (status, message) => send(status, { error: { message, type: 'invalid_request_error' } })
    requests.push({ ...body, authorization: request.headers.authorization })
    if (intercept?.({ send, refuse, count: requests.length })) return
    if (request.method !== 'POST' || request.url !== '/v1/embeddings') return refuse(404, 'Unknown URL')
    if (!body.model || body.encoding_format !== 'float' || body.input.includes('')) return refuse(400, 'Invalid input')
    if (body.input.length > mostInputs) return refuse(413, 'Too many inputs')
    if (body.input.some(({ length }) => length > longestInput)) return refuse(...tooLong)
    const vectorOf = (text) => [...MEANINGS.map((words) => text.match(words)?.length ?? 0), 0.1]
    // The API promises no order.
    send(200, {
      data: body.input
        .map((text, index) => ({ index: omitsZero ? index || undefined : index, embedding: vectorOf(text) }))
        .reverse(),
    })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const close = () => server.close().closeAllConnections()
  onTestFinished(close)
  return { url: `http://127.0.0.1:${server.address().port}/v1`, requests, close }
}

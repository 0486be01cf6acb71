import { setTimeout } from 'node:timers/promises'
import * as z from 'zod/mini'
import type { Config } from '../../../repo/config/schema.js'
import { maskText } from '../../../repo/redaction/mask.js'
import { MASK } from '../../../repo/redaction/spans.js'
import { currentSignal, stopIfCancelled } from '../../../util/async.js'
import { sumOf } from '../../../util/collections.js'
import { messageOf } from '../../../util/errors.js'
import { jsonOrUndefined, stringOf, tableAt } from '../../../util/loose-values.js'
import { head, shortened } from '../../../util/text.js'

export type Endpoint = NonNullable<NonNullable<Config['knowledge']>['embeddings']>

/** Its message continues a sentence that starts with "the server". */
export class EmbeddingError extends Error {}

const USUAL_TIMEOUT_MS = 10_000
const MOST_REPLY_BYTES = 64 * 1024 * 1024
const RETRY_MS = 250

/** A token is at least a byte, so these stay under OpenAI's 8,192 tokens an input and 300,000 a request. */
const MOST_INPUT_BYTES = 8000
const MOST_INPUTS = 32
const SHORTEST_INPUT = 200

/** What servers answer to too many inputs, or to one that is too long. */
const TOO_MUCH = [400, 413, 422]
/** llama.cpp answers 500 to it, and only its words tell that from a crash. */
const SAYS_TOO_MUCH = /too (?:large|long|many)|batch size|context (?:length|size)/i

/** Gemini leaves out an index of 0. */
const replySchema = z.object({
  data: z.array(z.object({ index: z._default(z.int(), 0), embedding: z.array(z.number()) })),
})

/** An OpenAI-compatible `/v1/embeddings`. One time limit covers all that is asked of an instance. */
export class EmbeddingClient {
  private batchSize = MOST_INPUTS
  private readonly milliseconds: number
  /** Held here, as a signal that is only part of another may be collected before it fires. */
  private readonly timeout: AbortSignal
  private readonly signal: AbortSignal

  constructor(private readonly endpoint: Endpoint) {
    this.milliseconds = endpoint.timeoutMs ?? USUAL_TIMEOUT_MS
    this.timeout = AbortSignal.timeout(this.milliseconds)
    this.signal = AbortSignal.any([this.timeout, currentSignal() ?? this.timeout])
  }

  /** Hands over each vector as it comes, so that a failure loses none. Other servers have other limits, which are found by halving. */
  async embed<Item>(
    items: readonly Item[],
    textOf: (item: Item) => string,
    take: (item: Item, vector: Float32Array) => void,
  ): Promise<void> {
    for (let done = 0, length = MOST_INPUT_BYTES; done < items.length;) {
      const batch = items.slice(done, done + this.batchSize)
      const texts = batch.map((item) => head(leadingBytes(textOf(item)), length))
      const reply = await this.post(texts)
      if (Array.isArray(reply)) {
        batch.forEach((item, at) => take(item, reply[at]!))
        done += batch.length
      } else if (batch.length > 1) this.batchSize = batch.length >> 1
      else if ((length = texts[0]!.length >> 1) < SHORTEST_INPUT) throw new EmbeddingError(reply.tooMuch)
    }
  }

  private async post(input: string[], mayRetry = true): Promise<Float32Array[] | { tooMuch: string }> {
    const { status, text, retryAfter } = await this.exchange(input)
    if (status === 200) return vectorsIn(text, input.length)
    const reason = `answered ${status}${this.reasonIn(text)}`
    if (TOO_MUCH.includes(status) || (status === 500 && SAYS_TOO_MUCH.test(text))) return { tooMuch: reason }
    if (!mayRetry || (status !== 429 && status < 500)) throw new EmbeddingError(reason)
    await setTimeout(Math.min(retryAfter * 1000 || RETRY_MS, this.milliseconds), undefined, {
      signal: this.signal,
    }).catch(() => {
      throw new EmbeddingError(reason)
    })
    return this.post(input, false)
  }

  private async exchange(input: string[]): Promise<{ status: number; text: string; retryAfter: number }> {
    const url = this.url()
    const key = keyFor(url)
    try {
      const response = await fetch(url, {
        method: 'POST',
        headers: { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) },
        body: JSON.stringify({ model: this.endpoint.model, input, encoding_format: 'float' }),
        // Only this address was trusted.
        redirect: 'manual',
        signal: this.signal,
      })
      const chunks: Uint8Array[] = []
      let bytes = 0
      for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
        if ((bytes += chunk.length) > MOST_REPLY_BYTES) throw new EmbeddingError('sent too long a reply')
        chunks.push(chunk)
      }
      const retryAfter = Number(response.headers.get('retry-after'))
      return { status: response.status, text: Buffer.concat(chunks).toString(), retryAfter }
    } catch (error) {
      if (error instanceof EmbeddingError) throw error
      stopIfCancelled()
      if (this.timeout.aborted) throw new EmbeddingError(`did not finish within ${this.milliseconds} ms`)
      const cause = tableAt(error, 'cause')
      throw new EmbeddingError(
        `cannot be reached (${this.shown(stringOf(cause.code) ?? stringOf(cause.message) ?? messageOf(error))})`,
      )
    }
  }

  /** The config may give the server, its `/v1`, or the whole address. */
  private url(): URL {
    const url = URL.canParse(this.endpoint.url) ? new URL(this.endpoint.url) : undefined
    if (!url || !/^https?:$/.test(url.protocol))
      throw new EmbeddingError('has no http or https address in knowledge.embeddings.url')
    const path = url.pathname.replace(/\/$/, '') || '/v1'
    url.pathname = path.endsWith('/embeddings') ? path : `${path}/embeddings`
    return url
  }

  private reasonIn(text: string): string {
    const reply = tableAt(jsonOrUndefined(text))
    const reason = stringOf(tableAt(reply, 'error').message) ?? stringOf(reply.error) ?? stringOf(reply.message)
    return reason ? `: ${this.shown(reason)}` : ''
  }

  private shown(text: string): string {
    const key = keyFor(this.url())
    return shortened(maskText(key ? text.replaceAll(key, MASK) : text), 120)
      .toWellFormed()
      .replace(/\.$/, '')
  }
}

/** OpenAI's key goes to OpenAI alone. */
function keyFor({ origin }: URL): string | undefined {
  const { REPO_CONTEXT_EMBEDDINGS_KEY, OPENAI_API_KEY } = process.env
  return stringOf(REPO_CONTEXT_EMBEDDINGS_KEY) ?? (origin === 'https://api.openai.com' ? OPENAI_API_KEY : undefined)
}

function leadingBytes(text: string): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(MOST_INPUT_BYTES)).read)
}

function vectorsIn(text: string, count: number): Float32Array[] {
  const byIndex = new Map(
    replySchema.safeParse(jsonOrUndefined(text)).data?.data.map(({ index, embedding }) => [index, embedding]),
  )
  return Array.from({ length: count }, (_, index) => {
    const vector = byIndex.get(index)
    if (!vector?.length) throw new EmbeddingError('did not send a vector for each input')
    const length = Math.sqrt(sumOf(vector, (value) => value * value)) || 1
    return Float32Array.from(vector, (value) => value / length)
  })
}

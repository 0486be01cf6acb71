import { timingSafeEqual } from 'node:crypto'
import { BlockList, isIP } from 'node:net'
import { TOKEN_VARIABLE } from '../../commands/serve/command.js'
import { RepoContextError } from '../../output/errors.js'
import { digestOf } from '../../util/digest.js'

const SHORTEST_TOKEN = 16

const LOOPBACK = new BlockList()
LOOPBACK.addSubnet('127.0.0.0', 8)
LOOPBACK.addAddress('::1', 'ipv6')

export interface Refusal {
  status: 401 | 403
  error: RepoContextError
}

/** Decides who may ask. A web page can reach loopback too, by its own origin or by a name that it points here. */
export class Gate {
  private readonly isLocal: boolean

  constructor(
    host: string,
    private readonly token: string | undefined,
  ) {
    this.isLocal = isLoopback(host)
    const hint = `Set ${TOKEN_VARIABLE} to a random text, such as the output of \`openssl rand -hex 16\`.`
    if (token === undefined && !this.isLocal)
      throw new RepoContextError('usage', `--host ${host} is not loopback, so it needs a bearer token.`, hint)
    if (token !== undefined && (token.length < SHORTEST_TOKEN || /[^!-~]/.test(token)))
      throw new RepoContextError(
        'usage',
        `The token must be ${SHORTEST_TOKEN} or more ASCII characters, without spaces.`,
        hint,
      )
  }

  get needsToken(): boolean {
    return this.token !== undefined
  }

  refusalOf({ host = '', origin, authorization }: Partial<Record<string, string>>): Refusal | undefined {
    const asked = URL.parse(`http://${host}`)
    // Beyond loopback we cannot know our names, and there the token keeps a page out.
    if (!asked || (this.isLocal && !isLoopback(asked.hostname)))
      return refusal(403, 'The Host header does not name this server.', 'Use the address that `serve` printed.')
    if (origin !== undefined && !isSamePlace(URL.parse(origin), asked))
      return refusal(403, 'The Origin header is foreign.', 'Call it from a program, not from a web page.')
    const given = /^Bearer +(\S+)$/i.exec(authorization ?? '')?.[1] ?? ''
    if (this.token !== undefined && !isSameSecret(given, this.token))
      return refusal(401, 'The bearer token is missing or wrong.', 'Send the header Authorization: Bearer TOKEN.')
    return undefined
  }
}

/** An IPv6 address without the brackets that it has in a URL. */
export function addressOf(host: string): string {
  return host.replace(/^\[(.*)\]$/, '$1')
}

function isLoopback(host: string): boolean {
  const address = addressOf(host)
  return host === 'localhost' || (isIP(address) > 0 && LOOPBACK.check(address, isIP(address) === 6 ? 'ipv6' : 'ipv4'))
}

function isSamePlace(origin: URL | null, asked: URL): boolean {
  if (origin?.port !== asked.port) return false
  return origin.hostname === asked.hostname || (isLoopback(origin.hostname) && isLoopback(asked.hostname))
}

/** Digests have one length, so the time taken tells nothing. */
function isSameSecret(a: string, b: string): boolean {
  return timingSafeEqual(Buffer.from(digestOf(a)), Buffer.from(digestOf(b)))
}

function refusal(status: Refusal['status'], message: string, hint: string): Refusal {
  return { status, error: new RepoContextError('refused', message, hint) }
}

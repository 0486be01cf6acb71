import * as z from 'zod/mini'
import { mcpDefinition } from '../mcp/command.js'
import type { CommandDefinition } from '../shared/command.js'
import { option, text, wholeNumber } from '../shared/options.js'

export const TOKEN_VARIABLE = 'REPO_CONTEXT_TOKEN'

/** What `serve` prints once it listens. */
export interface ServeData {
  url: string
  repos: { id: string; root: string }[]
}

export const serveDefinition = {
  name: 'serve',
  summary: 'serve context packs and refs over HTTP, on loopback',
  examples: ['serve', 'serve --port 0 --json --repo web=../web --repo api=../api'],
  input: z.object({
    port: option(z._default(wholeNumber(0, 65_535), 8000), { usage: '--port <n>', description: '0 takes a free one' }),
    host: option(z._default(text, '127.0.0.1'), {
      usage: '--host <address>',
      description: `where to listen; beyond loopback it needs a bearer token in ${TOKEN_VARIABLE}`,
    }),
    ...mcpDefinition.input.shape,
  }),
} satisfies CommandDefinition

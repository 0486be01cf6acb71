import * as z from 'zod/mini'
import type { CommandDefinition } from '../shared/command.js'
import { option, text } from '../shared/options.js'

export const mcpDefinition = {
  name: 'mcp',
  summary: 'serve the commands to an agent as MCP tools, over standard input and output',
  examples: ['mcp', 'mcp --repo web=../web --repo api=../api'],
  input: z.object({
    repo: option(z._default(z.array(text), []), {
      usage: '--repo <id=path>',
      description: 'serve this folder as a repo_id; repeatable. Without it, the root is served',
      repeatable: true,
    }),
  }),
} satisfies CommandDefinition

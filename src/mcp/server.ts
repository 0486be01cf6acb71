import { finished } from 'node:stream/promises'
import manifest from '../../package.json' with { type: 'json' }
import type { Registry } from '../serving/served.js'
import { callTool } from './call.js'
import { McpServer, serveStdio, type StandardSchemaWithJSON } from './sdk.js'
import { TOOLS } from './tool.js'

/** Some clients show the model only this and the tools' names, until it asks for more. */
const INSTRUCTIONS =
  'Finds code in this repository, current to the last edit. Before you grep or open files, call context_pack with the ' +
  'task. After an edit, call impact and test_affected. A "next:" line is a call worth making.'

/** Serves until the client closes its end. */
export async function serveMcp(registry: Registry): Promise<void> {
  const connection = serveStdio(() => serverOf(registry), {
    onerror: ({ message }) => process.stderr.write(`${manifest.name}: ${message}\n`),
  })
  void registry.indexAll()
  await finished(process.stdin).catch(() => undefined)
  await connection.close()
}

function serverOf(registry: Registry): McpServer {
  const server = new McpServer(
    { name: manifest.name, version: manifest.version },
    { instructions: instructionsFor(registry) },
  )
  for (const tool of TOOLS) {
    const { description, adds, taskAliases } = tool.use
    const repoId = registry.all.length > 1 || taskAliases ? ({ type: 'string' } as const) : undefined
    server.registerTool(
      tool.name,
      {
        description,
        inputSchema: unchecked(tool.inputSchema(repoId)),
        annotations: adds
          ? { readOnlyHint: false, destructiveHint: false, openWorldHint: false }
          : { readOnlyHint: true },
      },
      (given, { mcpReq }) => callTool(registry, tool, given, mcpReq.signal),
    )
  }
  return server
}

function instructionsFor({ ids, usual }: Registry): string {
  if (ids.length < 2) return INSTRUCTIONS
  return `${INSTRUCTIONS} Pass repo_id: ${ids.map((id) => (id === usual?.id ? `${id} (default)` : id)).join(', ')}.`
}

/** The SDK lists the schema and passes the arguments on as they are: the command checks them, as for every door. */
function unchecked(schema: Record<string, unknown>): StandardSchemaWithJSON<Record<string, unknown>> {
  return {
    '~standard': {
      version: 1,
      vendor: manifest.name,
      validate: (value) => ({ value: value as Record<string, unknown> }),
      jsonSchema: { input: () => schema, output: () => schema },
    },
  }
}

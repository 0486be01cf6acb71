// The build makes this a file of its own, so that no other command pays to load it.
export { McpServer, type StandardSchemaWithJSON } from '@modelcontextprotocol/server'
export { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio'

import { spawn } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from 'vscode-jsonrpc/node.js'
import { memoised } from '../../../src/util/collections.js'
import { OUTSIDE } from './oracle.js'

export interface Position {
  line: number
  character: number
}

export interface ServerSymbol {
  name: string
  kind: number
  range: { start: Position; end: Position }
  selectionRange: { start: Position }
  children?: ServerSymbol[]
}

export interface LanguageServer {
  linesOf: (path: string) => string[]
  symbolsIn: (path: string) => Promise<ServerSymbol[]>
  /** The places that `definition` or `declaration` gives for a position. */
  placesAt: (request: string, path: string, position: Position) => Promise<string[]>
  close: () => void
}

/** Starts a server. `waits` is for one that says when it has loaded the project. */
export async function startServer(
  root: string,
  paths: readonly string[],
  [program, ...args]: string[],
  initializationOptions: object,
  waits = false,
): Promise<LanguageServer> {
  const server = spawn(program!, args, { cwd: root, stdio: ['pipe', 'pipe', 'ignore'] })
  const connection = createMessageConnection(
    new StreamMessageReader(server.stdout),
    new StreamMessageWriter(server.stdin),
  )
  const loaded = new Promise((resolve) =>
    connection.onNotification(
      'experimental/serverStatus',
      ({ quiescent }: { quiescent: boolean }) => quiescent && resolve(true),
    ),
  )
  connection.onRequest((method) => (method === 'workspace/configuration' && program === 'dart' ? [{}, {}] : null))
  connection.listen()
  const rootUri = pathToFileURL(root).href
  const capabilities = {
    textDocument: { documentSymbol: { hierarchicalDocumentSymbolSupport: true } },
    experimental: { serverStatusNotification: true },
  }
  await connection.sendRequest('initialize', {
    processId: process.pid,
    rootUri,
    workspaceFolders: [{ uri: rootUri, name: 'root' }],
    capabilities,
    initializationOptions,
  })
  await connection.sendNotification('initialized', {})
  await connection.sendNotification('workspace/didChangeConfiguration', { settings: {} })
  if (waits) await loaded
  const own = new Set(paths)
  const documentOf = (path: string): { textDocument: object } => ({
    textDocument: { uri: pathToFileURL(join(root, path)).href },
  })
  return {
    linesOf: memoised((path) => readFileSync(join(root, path), 'utf8').split('\n')),
    async symbolsIn(path) {
      const { textDocument } = documentOf(path)
      const text = readFileSync(join(root, path), 'utf8')
      await connection.sendNotification('textDocument/didOpen', {
        textDocument: { ...textDocument, languageId: program === 'dart' ? program : '', version: 1, text },
      })
      const symbols = await connection.sendRequest<ServerSymbol[] | null>('textDocument/documentSymbol', {
        textDocument,
      })
      // These answer only for open files.
      if (program !== 'clangd' && program !== 'dart')
        await connection.sendNotification('textDocument/didClose', { textDocument })
      return symbols ?? []
    },
    async placesAt(request, path, position) {
      // Pyright fails on some positions, which then count as not resolved.
      const found = await connection
        .sendRequest<{ uri: string; range: { start: Position } }[] | null>(`textDocument/${request}`, {
          ...documentOf(path),
          position,
        })
        .catch(() => null)
      return [found ?? []].flat().map(({ uri, range }) => {
        const target = relative(root, fileURLToPath(uri))
        return own.has(target) ? `${target}:${range.start.line + 1}` : OUTSIDE
      })
    },
    close: () => server.kill(),
  }
}

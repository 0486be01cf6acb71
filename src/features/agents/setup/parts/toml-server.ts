import { isDeepStrictEqual } from 'node:util'
import { stringify } from 'smol-toml'
import { ManifestError, parseToml } from '../../../../languages/shared/manifest-text.js'
import { PROGRAM_NAME } from '../../../../repo/location/installed.js'
import { tableAt, type Table } from '../../../../util/loose-values.js'
import { inLineEndsOf, malformed, withBlock, withoutBlock, type SetupPart } from './part.js'
import { serverIn } from './server.js'

const HEADER = `[mcp_servers.${PROGRAM_NAME}]`

/** The first line of our table, or of one below it. */
const TABLE = /(?<=^\ufeff?)[ \t]*\[ *mcp_servers *\. *(["']?)repo-context\1 *(?:\.[^\]\n]{0,200})?\].*(?:\r?\n)?/m
const COMMAND_OR_ARGS = /^[ \t]*(?:command *=|args *= *\[(?:[^[\]"'#]|#.*$|"(?:[^"\\]|\\.)*"|'[^']*')*\]).*(?:\r?\n)?/gm

/** A table of Codex's config. No library edits TOML in place, so lines are cut, and the result is parsed to check it. */
export function tomlServer(path: string, argv: readonly string[]): SetupPart {
  const [command, ...args] = argv
  const lines = stringify({ command, args })
  const checked = (before: string, after: string): string => {
    const others = (text: string): unknown => {
      const config = configIn(path, text)
      return { ...config, mcp_servers: { ...tableAt(config, 'mcp_servers'), [PROGRAM_NAME]: undefined } }
    }
    const expected = others(before)
    try {
      if (isDeepStrictEqual(others(after), expected)) return after
    } catch {
      // Our own text is wrong there, which is no news to give as the file's fault.
    }
    throw malformed(path, `mcp_servers is not written as tables such as ${HEADER}`)
  }
  const entryIn = (text: string): unknown => tableAt(configIn(path, text), 'mcp_servers')[PROGRAM_NAME]
  return {
    ...serverIn(path, argv, entryIn),
    put(text) {
      const own = this.stateIn(text) === 'stale' ? tableIn(text) : undefined
      if (!own) return checked(text, withBlock(withoutTables(text), `${HEADER}\n${lines}`))
      const rest = text.slice(own.body, own.end).replace(COMMAND_OR_ARGS, '')
      return checked(text, text.slice(0, own.body) + inLineEndsOf(text, lines) + rest + text.slice(own.end))
    },
    drop: (text) => checked(text, withoutTables(text)),
  }
}

function configIn(path: string, text: string): Table {
  try {
    return parseToml(path, text.replace(/^\ufeff/, ''))
  } catch (error) {
    throw error instanceof ManifestError ? malformed(`${path}:${error.line}`, error.message) : error
  }
}

function withoutTables(text: string): string {
  const table = tableIn(text)
  return table ? withoutTables(withoutBlock(text, table.start, table.end)) : text
}

/** The comments and blank lines at its end are taken to belong to what follows. */
function tableIn(text: string): { start: number; body: number; end: number } | undefined {
  const header = TABLE.exec(text)
  if (!header) return undefined
  const body = header.index + header[0].length
  let [at, end] = [body, body]
  for (const line of text.slice(body).split(/(?<=\n)/)) {
    if (/^\s*\[/.test(line)) break
    at += line.length
    if (!/^\s*(?:#|$)/.test(line)) end = at
  }
  return { start: header.index, body, end }
}

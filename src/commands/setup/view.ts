import { isChange, type ClientName, type SetupData, type SetupStep } from '../../agents/setup/data.js'
import type { Outcome } from '../../receipt/receipt.js'
import type { Viewing } from '../command.js'
import { oneLine, type Style } from '../style.js'
import type { SetupInput } from './command.js'

const PARTS: Record<SetupStep['part'], string> = {
  server: 'MCP server',
  skill: 'skill',
  hook: 'session hook',
  rules: 'rule lines',
}

/** What is left for the user to do. */
const THEN: Record<ClientName, string> = {
  claude: 'Start Claude Code here, and approve the server when it asks.',
  codex: 'Start Codex here. It reads these files once you trust the project.',
  cursor: 'Open the project in Cursor, and turn the server on in its MCP settings.',
}

export function view({ data }: Outcome<SetupData>, style: Style, { input }: Viewing<SetupInput>): string {
  const lines = data.files.map(({ action, path, part, detail }) => {
    const what = `${input.remove && action === 'update' ? 'without the ' : ''}${PARTS[part]}${detail ? `: ${oneLine(detail)}` : ''}`
    return `${action.padEnd(9)} ${style.place(path)}  ${style.colors.dim(what)}`
  })
  const closing = !data.files.some(isChange)
    ? `Nothing to ${input.remove ? 'remove' : 'change'}.`
    : input.dryRun
      ? 'Nothing was written. Run it without --dry-run to do this.'
      : input.remove
        ? 'Removed.'
        : THEN[data.client]
  return [...lines, closing].join('\n')
}

import { PROGRAM_NAME } from '../../../../repo/location/installed.js'
import { edited, pruned, settingsIn, tableIn } from './json-file.js'
import type { SetupPart } from './part.js'
import { serverIn } from './server.js'

const AT = ['mcpServers', PROGRAM_NAME]

/** An entry of `mcpServers`. What the user has added to it, such as `env`, stays. */
export function jsonServer(path: string, argv: readonly string[]): SetupPart {
  const [command, ...args] = argv
  const entryIn = (text: string): unknown =>
    tableIn(path, 'mcpServers', settingsIn(path, text).mcpServers)[PROGRAM_NAME]
  return {
    ...serverIn(path, argv, entryIn),
    put(text) {
      const isOurs = this.stateIn(text) === 'stale'
      return edited(text, (editor) => {
        if (isOurs) for (const [key, value] of Object.entries({ command, args })) editor.set([...AT, key], value)
        else editor.set(AT, { type: 'stdio', command, args })
      })
    },
    drop: (text) => pruned(text, AT),
  }
}

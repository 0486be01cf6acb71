import { COMMAND_LINE } from '../../commands/all.js'
import { completionDefinition, type CompletionData } from '../../commands/completion/command.js'
import type { Answer } from '../../commands/execute.js'
import { parseInput } from '../../commands/options.js'
import type { Style } from '../../commands/style.js'
import { jsonLine, seal, type Outcome } from '../../receipt/receipt.js'
import { completionScript } from './script.js'

/** It opens no repository: a shell may ask as it starts, in any folder and beside any config. */
export function completionAnswer(input: object, style: Style | undefined): Answer<Outcome<CompletionData>> {
  const { shell } = parseInput(completionDefinition.input, input)
  const script = completionScript(shell, COMMAND_LINE)
  const receipt = seal(completionDefinition.name, { status: 'ok' as const, data: { shell, script } })
  return { receipt, output: style ? script : jsonLine(receipt), aside: '' }
}

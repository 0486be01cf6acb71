import { COMMAND_LINE } from '../../../commands/all.js'
import { completionDefinition, type CompletionData } from '../../../commands/completion/command.js'
import type { Answer } from '../../../commands/execute.js'
import type { CommandDefinition } from '../../../commands/shared/command.js'
import { parseInput } from '../../../commands/shared/options.js'
import type { Style } from '../../../commands/shared/style.js'
import { jsonLine, seal, type Outcome } from '../../../output/receipt.js'
import { GLOBAL_FLAGS } from '../arguments/parameters.js'
import { bashScript } from './bash.js'
import { fishScript } from './fish.js'
import { isFlag, levelsOf } from './levels.js'
import { zshScript } from './zsh.js'

/** It opens no repository: a shell may ask as it starts, in any folder and beside any config. */
export function completionAnswer(input: object, style: Style | undefined): Answer<Outcome<CompletionData>> {
  const { shell } = parseInput(completionDefinition.input, input)
  const script = completionScript(shell, COMMAND_LINE)
  const receipt = seal(completionDefinition.name, { status: 'ok' as const, data: { shell, script } })
  return { receipt, output: style ? script : jsonLine(receipt), aside: '' }
}

const WRITERS = { bash: bashScript, zsh: zshScript, fish: fishScript }

/** The script holds all that it offers, so pressing Tab never waits for Node. */
export function completionScript(shell: keyof typeof WRITERS, definitions: readonly CommandDefinition[]): string {
  return WRITERS[shell](levelsOf(definitions), GLOBAL_FLAGS.filter(isFlag))
}

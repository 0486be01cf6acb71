import type { Definition } from '../../commands/command.js'
import { GLOBAL_FLAGS } from '../parameters.js'
import { bashScript } from './bash.js'
import { fishScript } from './fish.js'
import { isFlag, levelsOf } from './levels.js'
import { zshScript } from './zsh.js'

const WRITERS = { bash: bashScript, zsh: zshScript, fish: fishScript }

/** The script holds all that it offers, so pressing Tab never waits for Node. */
export function completionScript(shell: keyof typeof WRITERS, definitions: readonly Definition[]): string {
  return WRITERS[shell](levelsOf(definitions), GLOBAL_FLAGS.filter(isFlag))
}

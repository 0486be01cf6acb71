import { skillText } from '../../skill.js'
import { stateOfText, type Part } from '../part.js'

/** The skill is a whole file. */
export function skillFile(path: string, invocation: string): Part {
  return {
    kind: 'skill',
    path,
    stateIn: (text) => stateOfText(text, invocation, skillText, /^(.*) orient$/m),
    put: () => skillText(invocation),
    drop: () => '',
  }
}
